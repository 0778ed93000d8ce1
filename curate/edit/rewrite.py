"""Plans that give an entry new words, or mark it as a draft."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from msgspec.structs import replace
from rapidfuzz.distance import Postfix, Prefix

from curate.edit import removal
from curate.edit.proof import Edit
from curate.edit.workbench import Plan, Way, Workbench
from curate.model.entry import Entry
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.passage import Change, Passage, Span
from curate.readers.anki.sides import sides
from curate.readers.table import SEPARATORS

_HEADED = ("markdown", "org", "rst")
_DRAFT = " (draft)"
# Org honours a planning line and a drawer only straight under their heading.
_ORG_METADATA = re.compile(
    r"(?i)(?:\r?\n[ \t]*(?:(?:SCHEDULED|DEADLINE|CLOSED):[^\r\n]*|:\w+:[ \t]*\r?\n(?:[^*\n].*\n)*?[ \t]*:END:))+"
)
_EMPTY_CELL = re.compile(r"\|(?=[ \t]*\|)")
_NULL = re.compile(r":\s*(null)\b")
_WORD = re.compile(r"\S+")


def says(term: str, body: str) -> Callable[[Entry], bool]:
    return lambda entry: (entry.term.text.split(), entry.body.text.split()) == (term.split(), body.split())


def with_links(bench: Workbench, note: Note, edit: Edit) -> Way:
    return [(note.path, edit), *bench.links.renamed(note, edit)]


def reworded(bench: Workbench, note: Note, passage: Passage, part: Span, text: str) -> Plan:
    """Puts the text in place of a part of the term or the answer. Only the words that differ are touched."""
    if not passage.text:
        return _answered(bench, note, text) if passage is note.entry.body else []
    old, whole = passage.text[slice(*part)], passage.text[: part.start] + text + passage.text[part.end :]
    changes = [(part.start + start, part.start + end, new) for start, end, new in _differences(old, text)]
    narrow = [(passage.span(start, end), new) for start, end, new in changes]
    # One character may be written as several, as `<` is in HTML.
    wide = [(Span(passage.offset(start), passage.offset(end)), new) for start, end, new in changes]
    # A cell may need quotes around all of it.
    is_verbatim = bench.editor(note.path).saved.text[slice(*passage.span())] == passage.text
    return [
        [pair for span, new in way for pair in with_links(bench, note, Edit(note.number, span, new))]
        for way in (narrow, wide, *[[(passage.span(), whole)]] * is_verbatim)
        if changes
    ]


def with_answer(bench: Workbench, note: Note, text: str) -> Plan:
    """Puts the text in place of the whole answer."""
    body = note.entry.body
    return reworded(bench, note, body, Span(0, len(body.text)), text)


def _differences(old: str, new: str) -> Iterator[Change]:
    """The changes from `old` to `new`. Each replaces at least one character, as only that has a place in the file."""
    ours, theirs = ([Span(0, 0), *(Span(*word.span()) for word in _WORD.finditer(text))] for text in (old, new))
    steps = SequenceMatcher(None, old.split(), new.split(), autojunk=False).get_opcodes()
    for _, first, last, new_first, new_last in (step for step in steps if step[0] != "equal"):
        # From the end of the word before to the start of the word after.
        start, end = ours[first].end, ours[last + 1].start if last + 1 < len(ours) else len(old)
        text = new[theirs[new_first].end : theirs[new_last + 1].start if new_last + 1 < len(theirs) else None]
        if start == end:
            start, end = (start - 1, end) if start else (0, 1)
            text = old[start] + text if first else text + old[start]
        head = Prefix.similarity(old[start : end - 1], text)
        tail = Postfix.similarity(old[start + head + 1 : end], text[head:])
        yield start + head, end - tail, text[head : len(text) - tail]


def _answered(bench: Workbench, note: Note, text: str) -> Plan:
    """A plan that writes a missing answer. It has no sure place, so several are tried."""
    analysis, original = bench.collection.analyses[note.path], note.entry.anki
    source, end, body = analysis.document.text, removal.lines(analysis, note.number).end, note.entry.body.offset(0)
    if (package := bench.package(note)) and original:
        back = sides(original).back
        places = [(package.field(note.number, back).start, "")] if back < len(original.fields) else []
    elif removal.heading_at(analysis, end):
        if note.format == "org" and (metadata := _ORG_METADATA.match(source, end)):
            end = metadata.end()
        places = [(end, "\n\n"), (end, "\n")]
    elif note.format in (*_HEADED, "text", "pairs"):
        space = "" if source[end - 1 : end] == " " else " "
        places = [(end, joint) for joint in (space, "\n", "\n\n")]
        # An empty cell of a table; a callout.
        if cell := _EMPTY_CELL.search(source, note.entry.term.span().end, end):
            places = [(cell.end(), " ")]
        elif removal.source(analysis, note.number).startswith(">"):
            places = [(end, "\n> ")]
    else:
        places = [(body, ""), (body, " "), (body + 1, ""), (end, SEPARATORS.get(note.format, " "))]
        places += [(end, f"\n{' ' * indent}definition: ") for indent in (2, 4, 6) if note.format == "yaml"]
    spans = [(Span(at, at), joint) for at, joint in places]
    if note.format in ("json", "yaml") and (null := _NULL.search(source, note.entry.term.span().end)):
        spans.append((Span(*null.span(1)), ""))
    intent = says(note.term, text)
    return [[(note.path, Edit(note.number, span, joint + text, "", intent))] for span, joint in spans]


def drafted(bench: Workbench, note: Note) -> Plan:
    """A plan that marks a draft: by a tag in a package, by a status under a heading, and elsewhere in the term."""

    def is_draft(entry: Entry) -> bool:
        term, body = (part.text.replace(_DRAFT, "") for part in (entry.term, entry.body))
        return replace(note, entry=entry).is_draft and says(term, body)(note.entry)

    if package := bench.package(note):
        return [[(note.path, Edit(note.number, package.after_tags(note.number), "draft", "", is_draft))]]
    analysis, plan = bench.collection.analyses[note.path], []
    is_headed = removal.heading_at(analysis, note.entry.span.start) or not note.entry.is_titled
    if note.format in _HEADED and is_headed and not removal.has_history(analysis, note.number):
        end, gap = removal.lines(analysis, note.number).end, "\n\n" if note.entry.body.text else "\n"
        plan.append([(note.path, Edit(note.number, Span(end, end), f"{gap}Status: draft", "", is_draft))])
    start, end = note.entry.term.span(max(0, len(note.term) - 1))
    # Before a closing bracket, the mark would become a part of a link.
    if note.term and note.entry.is_titled and not analysis.document.text.startswith("]", end):
        with suppress(CurateError):
            plan.append(
                with_links(bench, note, Edit(note.number, Span(start, end), note.term[-1] + _DRAFT, "", is_draft))
            )
    return plan
