"""One finding as the page shows it: in its entry, beside the right formula, or beside the other entry."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from curate.engine.collection import Collection
from curate.engine.policy.reviewed import is_paired
from curate.maths.syntax.macros import Macros, defined_in
from curate.model.bugs import Bug, contained
from curate.model.finding import Finding, Location, Related
from curate.model.formula import Checked
from curate.model.note import Note
from curate.model.passage import Passage, Span
from curate.output.ranking import formula_at, is_badly_typed
from curate.readers.comments import text_without_comments, without_comments
from curate.render.faces import faces
from curate.render.passage import tex_of
from curate.report.page import markup
from curate.report.page.excerpts import differences
from curate.report.page.mathml import contrasted, typeset

_MOST_SIDES = 2
_LONGEST_TERM = 300
_KIND = "marked entries"
_Place = tuple[int, int, int, int, int]
_Drawn = dict[str, list[str]]


class Details:
    """`paths` numbers the files. A bug in showing something costs only its rendering."""

    def __init__(self, collection: Collection, paths: Mapping[str, int]) -> None:
        self._collection, self._paths = collection, paths
        analyses = collection.analyses
        self._macros: Callable[[str], Macros] = cache(
            lambda path: defined_in(analyses[path].document.text) if path in analyses else {}
        )
        keys, store = [analyses.cache_keys[path] for path in paths], collection.cache
        # For each file's cache key, its entries as they are shown with a place marked.
        self._drawn = store.recall(_KIND, keys, dict[_Place, _Drawn]) if store else {}
        self._new: dict[str, str] = {}

    def keep(self) -> None:
        """Stores what was drawn, for the next report."""
        if (store := self._collection.cache) and self._new and not self._collection.bugs:
            store.remember(_KIND, {key: self._drawn[key] for key in self._new}, self._new)

    def line(self, text: str, path: str, code_is_maths: bool = False) -> markup.Rich:
        return markup.line(text_without_comments(text), self._macros(path), code_is_maths=code_is_maths)

    def term(self, note: Note) -> markup.Rich:
        """The term, shortened if it is long, but never inside a formula."""
        term = without_comments(note.entry.term)
        end = next((each.start for each in term.regions if each.start < _LONGEST_TERM < each.end), 0) or _LONGEST_TERM
        return self.line(term.text[:end] + "…" * (len(term.text) > end), note.path)

    def text(self, note: Note) -> str:
        """The whole answer, as HTML."""
        document, entry = self._collection.analyses[note.path].document, note.entry
        try:
            sides = (entry.body,) if entry.kind == "cloze" else faces(entry, document)[1:]
            return "".join(markup.whole(side, self._macros(note.path)) for side in sides if side.text)
        except Exception as error:
            self._collection.record_bug(Bug("show an entry", contained(error), note.path, document.line(entry.span[0])))
            return ""

    def formula(self, checked: Checked, note: Note, is_unread: bool) -> str | None:
        """The formula as MathML. All of it is shown if the claim was cut from it wrongly, as inside a bracket."""
        macros = self._macros(note.path)
        try:
            passage, part = _within(note, checked.span)
            around = (each.inner for each in passage.of_kind("maths") if part and each.start <= part.start < each.end)
            texts = (checked.text, *(passage.text[slice(*inner)] for inner in around))[:: -1 if is_unread else 1]
            return next(filter(None, (typeset(tex_of(text), checked.latex, macros) for text in texts)), None)
        except Exception as error:
            line = self._collection.analyses[note.path].document.line(checked.span.start)
            self._collection.record_bug(Bug("typeset a formula", contained(error), note.path, line))
            return None

    def place(self, location: Location) -> dict[str, Any]:
        return {
            "file": self._paths.get(location.path, location.path),
            "line": location.line,
            "locator": location.locator,
        }

    def finding(self, finding: Finding) -> dict[str, Any]:
        path, note, checked = finding.location.path, self._note(finding), formula_at(finding, self._collection)
        # The message on a badly typed formula quotes what was typed.
        is_mistyped = is_badly_typed(finding)
        shown = {
            "rule": finding.rule,
            "severity": finding.severity,
            "message": self.line(finding.message, path, not is_mistyped),
            "term": self.term(note) if note else "",
            **self.place(finding.location),
            "evidence": [self.line(each, path, not is_mistyped) for each in finding.evidence],
            "help": self.line(finding.help, path),
        }
        try:
            if note and is_paired(finding):
                shown |= self._sides(finding)
            elif note:
                shown |= self._entry(note, finding.location) | self._correction(checked, note)
        except Exception as error:
            self._collection.record_bug(Bug("show an entry", contained(error), path, finding.location.line))
        if "sides" not in shown and "entry" not in shown:
            shown["typed"] = _typed(finding.location)
        return shown

    def _note(self, at: Finding | Related) -> Note | None:
        return self._collection.analyses[at.location.path].notes[at.entry] if at.entry >= 0 else None

    def _entry(self, note: Note, place: Location) -> _Drawn:
        key = self._collection.analyses.cache_keys[note.path]
        drawn = self._drawn.setdefault(key, {})
        at = note.number, place.line, place.column, place.end_line, place.end_column
        if at not in drawn:
            drawn[at], self._new[key] = self._draw(note, place), note.path
        return drawn[at]

    def _draw(self, note: Note, place: Location) -> _Drawn:
        """The entry's title and text, with the place marked."""
        document = self._collection.analyses[note.path].document
        entry, macros, (passage, part) = note.entry, self._macros(note.path), _within(note, document.span(place))
        if part is None and entry.body.text:
            return {}
        front, back = (entry.term, entry.body) if entry.kind == "cloze" else faces(entry, document)[:2]
        pairs = ((entry.term, front), (entry.body, back))
        marked = (_carried(part, side, face) if part and side is passage else (face, []) for side, face in pairs)
        title, text = (markup.excerpt(side, macros, marks) for side, marks in marked)
        return {"entry": ["" if entry.kind == "cloze" else title, text]}

    def _correction(self, checked: Checked | None, note: Note) -> dict[str, Any]:
        if checked is None or checked.status != "wrong" or not checked.expected:
            return {}
        passage, part = _within(note, checked.blame)
        texts = (passage.text[slice(*part)] if part else "", checked.expected)
        wrong, right = (typeset(tex_of(text), checked.latex, self._macros(note.path)) for text in texts)
        if not wrong or not right:
            return {}
        return {"correction": [contrasted(wrong, right), contrasted(right, wrong)], "isLatex": checked.latex}

    def _sides(self, finding: Finding) -> dict[str, Any]:
        """Two entries, and the places of the rest."""
        places: list[Finding | Related] = [finding, *finding.related]
        notes = [note for each in places[:_MOST_SIDES] if (note := self._note(each))]
        sides = []
        for at, note, other in zip(places, notes, reversed(notes), strict=False):
            body = note.entry.body
            marked = body.part(self._collection.analyses[note.path].document.span(at.location))
            is_pointed = marked and finding.family == "conflict" and marked != (0, len(body.text))
            marks = [marked] if marked and is_pointed else differences(body.text, other.entry.body.text)
            text = markup.excerpt(body, self._macros(note.path), marks)
            label = self.line(at.label if isinstance(at, Related) else "", note.path)
            sides.append({"term": self.term(note), "label": label, "html": text, **self.place(at.location)})
        others = [{"term": self.term(note), **self.place(at.location)} for at in places[2:] if (note := self._note(at))]
        is_same = len({" ".join(note.entry.body.text.split()) for note in notes}) == 1
        return {"sides": sides, "others": others, "isSame": is_same}


def _within(note: Note, span: Span) -> tuple[Passage, Span | None]:
    """The answer or the term, whichever holds a span of the file, and where."""
    body, term = note.entry.body, note.entry.term
    return (body, part) if (part := body.part(span)) else (term, term.part(span))


def _carried(part: Span, plain: Passage, face: Passage) -> tuple[Passage, list[Span]]:
    """The side to show, and the mark in it: `face` if it has the marked words as often as `plain`, else `plain`."""
    words = plain.text[slice(*part)]
    pieces = face.text.split(words) if words else []
    if len(pieces) != plain.text.count(words) + 1:
        return plain, [part]
    start = len(words.join(pieces[: plain.text.count(words, 0, part.start) + 1]))
    return face, [Span(start, start + len(words))]


def _typed(place: Location) -> list[str]:
    """The source text before, at and after the fault."""
    start = place.column - place.excerpt_column
    end = place.end_column - place.excerpt_column if place.end_line == place.line else len(place.excerpt)
    return [place.excerpt[:start], place.excerpt[start:end], place.excerpt[end:]]
