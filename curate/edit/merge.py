"""Plans that merge or drop an entry. Where something would be lost, `CurateError` says what."""

import re
from collections.abc import Iterator

from curate.edit import removal
from curate.edit.combine import additions, combined, difference
from curate.edit.export.html_field import patched
from curate.edit.export.original import with_answers
from curate.edit.proof import Edit
from curate.edit.rewrite import says
from curate.edit.workbench import Plan, Way, Workbench
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.readers.anki.note import note_field
from curate.readers.anki.sides import sides
from curate.readers.html import field
from curate.text.words import words

# Ids and schedules work only at the end of their card, so new text goes before them.
_TRAILER = re.compile(r"(?:\s*<!--(?:(?!-->).)*-->|\s+\^[\w-]+)+\s*\Z")
_ENDS_BLOCK = re.compile(r"(?:```|~~~|\$\$|\|)\Z")
_STARTS_BLOCK = re.compile(r"[-*+] |\d+[.)] |```|~~~|\$\$|[|>]")
# Relative addresses, footnotes and reference links mean something only in their own file.
_LOCAL = re.compile(r"\]\((?!<?\w+:)|\[\^|\]\[|\[\[#|\bsrc=[\"'](?!\w+:)")
LABELS = frozenset("q a question answer front back term definition card".split())
NUMBERING = r"^\W*\d+[.)]"
# These say where a note of a package is, and nothing of its subject.
_WHEREABOUTS = ("guid", "deck")


def merge(bench: Workbench, kept: Note, gone: Note) -> Plan:
    if where := difference(kept.entry, gone.entry):
        raise CurateError(f"the two answers may disagree: {where}")
    return merge_anyway(bench, kept, gone)


def merge_anyway(bench: Workbench, kept: Note, gone: Note) -> Plan:
    added = addition(bench, kept, gone)
    dropping = absorbed(bench, kept, gone, added, carried=("tags",) if kept.format == gone.format == "anki" else ())
    if kept.format == "anki":
        return [[*((kept.path, edit) for edit in _into_package(bench, kept, gone, added)), *dropping]]
    return [[(kept.path, edit), *dropping] for edit in appendings(kept, added)] if added else [dropping]


def absorbed(bench: Workbench, kept: Note, gone: Note, added: str, carried: tuple[str, ...] = ()) -> Way:
    """The edits that remove `gone`, if nothing is lost once `kept` has the `added` text and the `carried` fields."""
    dropping, where = drop(bench, gone, kept), _where(bench, gone)
    if lost := [name for name in lost_fields(kept, gone) if name not in carried]:
        raise CurateError(f"the {' and '.join(lost)} of {where} cannot be carried over")
    if kept.path != gone.path and _LOCAL.search(added):
        raise CurateError("a relative link or a footnote would not work from the other file")
    said = {*words(f"{_source(bench, kept)} {added} {gone.term}"), *LABELS}
    source = "" if gone.format == "anki" else re.sub(NUMBERING, "", _source(bench, gone))
    if unread := [word for word in words(source) if word not in said]:
        raise CurateError(f"“{unread[0]}” at {where} is outside the answer, and would be lost")
    return dropping


def lost_fields(kept: Note, gone: Note) -> list[str]:
    """The names of the fields in which `gone` has a value that `kept` lacks."""
    fields = combined([kept.entry, gone.entry])[1]
    names = (name for name in gone.entry.fields if gone.format != "anki" or name not in _WHEREABOUTS)
    return [name for name in names if fields[name] != kept.entry.fields.get(name)]


def addition(bench: Workbench, kept: Note, gone: Note) -> str:
    """The sentences that only `gone` has, and its term."""
    return followed_by("".join(additions([kept.entry, gone.entry])), alias(bench, kept, gone))


def alias(bench: Workbench, kept: Note, gone: Note) -> str:
    """A sentence with the term of `gone`, unless the other term holds it. A typo makes no other name."""

    def is_held(term: str) -> bool:
        return f" {' '.join(words(term))} " in f" {' '.join(words(kept.term))} "

    if is_held(gone.term) or is_held(corrected_term(bench, gone)):
        return ""
    return f"Also asked as “{gone.term}”" if gone.term.endswith("?") else f"Also called “{gone.term}”."


def followed_by(text: str, remark: str) -> str:
    """The remark goes on the text's last line, unless that ends a block."""
    if not text or not remark:
        return text or remark
    is_open = text[-1].isalnum() and not remark.startswith("(")
    return text + ("\n\n" if _ENDS_BLOCK.search(text) else ". " if is_open else " ") + remark


def demerits(bench: Workbench, note: Note) -> tuple[int, ...]:
    """Of several entries to merge, the one with the fewest is kept."""
    return note.is_stub, -bench.reviews(note), corrected_term(bench, note) != note.term


def corrected_term(bench: Workbench, note: Note) -> str:
    """The term without the typos that were found in it."""
    term, place = note.entry.term, (note.path, note.number)
    own = (each for each in bench.collection.findings if (each.location.path, each.entry) == place)
    text = term.text
    # From the last, so that the places of the others hold.
    for fix in reversed([each.fix for each in own if each.fix and each.family == "spelling"]):
        if part := term.part(fix.span):
            text = text[: part.start] + fix.replacement + text[part.end :]
    return text


def drop(bench: Workbench, gone: Note, kept: Note | None = None) -> Way:
    """The edits that remove an entry. Links to it are led to the one that is `kept` in its place."""
    if package := bench.package(gone):
        return [(gone.path, Edit(gone.number, package.after_tags(gone.number), None))]
    analysis, where = bench.collection.analyses[gone.path], _where(bench, gone)
    if removal.has_history(analysis, gone.number):
        raise CurateError(f"{where} has an id or a review history")
    if removal.ANCHOR.search(_source(bench, gone)):
        raise CurateError(f"{where} holds a footnote or a link target that other text may use")
    if gone.entry.has_children:
        raise CurateError(f"{where} has entries under it")
    if len(analysis.notes) == 1:
        raise CurateError(f"{where} is all of its file, which may be linked to")
    if not (span := removal.removable(analysis, gone.number)):
        raise CurateError(f"{where} does not have its lines to itself")
    if kept is None or kept.format == "anki":
        bench.links.must_be_unused(gone)
        return [(gone.path, Edit(gone.number, span, None))]
    return [(gone.path, Edit(gone.number, span, None)), *bench.links.redirected(gone, kept)]


def _into_package(bench: Workbench, kept: Note, gone: Note, added: str) -> Iterator[Edit]:
    """The edits that add an answer and tags to a note of a package. What is added keeps its HTML."""
    package, own, both = bench.package(kept), kept.entry.anki, with_answers([kept.entry, gone.entry])
    assert package and own and both
    back = sides(own).back
    if added and back == len(own.fields):
        raise CurateError(f"{_where(bench, kept)} has no field for an answer")
    if added:
        shown = f"{field(note_field(own.fields[back]), is_html=True).text}\n{added}".strip()
        intent = says(kept.term, f"{kept.entry.body.text} {added}")
        yield Edit(kept.number, package.field(kept.number, back), patched(both.fields[back], shown, False), "", intent)
    theirs = gone.entry.anki.tags if gone.entry.anki else None
    if tags := [tag for tag in theirs or () if tag not in (own.tags or ())]:
        yield Edit(kept.number, package.after_tags(kept.number), " ".join(tags), "", lambda new: "tags" in new.fields)


def without_trailer(text: str) -> str:
    return _TRAILER.sub("", text)


def appendings(note: Note, added: str) -> Iterator[Edit]:
    """Alternative edits that append the text, as formats differ in what may part two paragraphs."""
    body = note.entry.body
    own = without_trailer(body.text)
    joints = _joints(own, added) if own else []
    # Outside Markdown, a blank line would look like the start of another card.
    if note.format != "markdown":
        joints.sort(key=lambda joint: joint == "\n\n")
    for joint in joints:
        yield Edit(note.number, body.span(len(own) - 1, len(own)), own[-1] + joint + added)


def _joints(before: str, after: str) -> list[str]:
    if _ENDS_BLOCK.search(before) or _STARTS_BLOCK.match(after):
        return ["\n\n", "\n"]
    if "\n" not in before and before.endswith(tuple(".!?")):
        return [" ", "\n\n", "\n"]
    return ["\n\n", "\n", ". " if before[-1].isalnum() else " "]


def _source(bench: Workbench, note: Note) -> str:
    return removal.source(bench.collection.analyses[note.path], note.number)


def _where(bench: Workbench, note: Note) -> str:
    return bench.collection.analyses[note.path].document.locate(note.entry.span).name
