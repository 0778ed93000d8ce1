"""Works out the writes that merge, drop or extend an entry. Where something would be lost, `CurateError` says what."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from curate.edit import removal
from curate.edit.combine import additions, combined, disagree
from curate.edit.links import Links
from curate.edit.proof import Edit, Editor, reading
from curate.edit.saved import Saved
from curate.edit.writes import Write
from curate.engine.collection import Collection
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.text.words import words

# Ids and schedules work only at the end of their card, so new text goes before them.
_TRAILER = re.compile(r"(?:\s*<!--(?:(?!-->).)*-->|\s+\^[\w-]+)+\s*\Z")
_ENDS_BLOCK = re.compile(r"(?:```|~~~|\$\$|\|)\Z")
_STARTS_BLOCK = re.compile(r"[-*+] |\d+[.)] |```|~~~|\$\$|[|>]")
# Relative addresses, footnotes and reference links mean something only in their own file.
_LOCAL = re.compile(r"\]\((?!<?\w+:)|\[\^|\]\[|\[\[#|\bsrc=[\"'](?!\w+:)")
_SYNTAX = frozenset("q a question answer front back term definition card".split())


def merge(collection: Collection, kept: Note, gone: Note) -> list[Write]:
    """In the order in which to make them: the entry is removed last."""
    if disagree(kept.entry, gone.entry):
        raise CurateError("the two answers may disagree")
    edits = _removal(collection, kept, gone)
    fields = combined([kept.entry, gone.entry])[1]
    if lost := [name for name in gone.entry.fields if fields[name] != kept.entry.fields.get(name)]:
        raise CurateError(f"the {' and '.join(lost)} of {_where(collection, gone)} cannot be carried over")
    added = addition(kept, gone)
    if kept.path != gone.path and _LOCAL.search(added):
        raise CurateError("a relative link or a footnote would not work from the other file")
    said = {*words(f"{_source(collection, kept)} {added}"), *_SYNTAX}
    source = re.sub(r"^\W*\d+[.)]", "", _source(collection, gone))
    if unread := [word for word in words(source) if word not in said]:
        raise CurateError(f"“{unread[0]}” at {_where(collection, gone)} is outside the answer, and would be lost")
    if not added:
        return _writes(collection, edits, gone.path)
    return _first_exact(collection, kept, added, edits, gone.path)


def addition(kept: Note, gone: Note) -> str:
    """The sentences that only `gone` has, and its term if that is another."""
    text = "".join(additions([kept.entry, gone.entry]))
    if words(gone.term) == words(kept.term):
        return text
    alias = f"Also asked as “{gone.term}”" if gone.term.endswith("?") else f"Also called “{gone.term}”."
    return f"{text}{_joints(text, alias)[0]}{alias}" if text else alias


def drop(collection: Collection, kept: Note, gone: Note) -> list[Write]:
    return _writes(collection, _removal(collection, kept, gone), gone.path)


def fill(collection: Collection, note: Note, text: str, replacing: bool) -> list[Write]:
    """Adds the text to a stub, or puts it in place of the stub's own."""
    body = note.entry.body
    if body.text and replacing:
        written = _in_kind(collection, note, text)
        return _writes(collection, [(note.path, Edit(note.number, body.span(), written))])
    if body.text:
        return _first_exact(collection, note, text, [], "")
    editor = _editor(collection, note.path)
    source, at = editor.saved.text, removal.lines(editor.analysis, note.number).end
    intended = [reading(each.entry) for each in editor.analysis.notes]
    intended[note.number] = (note.term.split(), text.split())
    for joint in (
        ("\n\n", "\n") if removal.heading_at(editor.analysis, note.entry.span.start) else (" ", "", "\n", "\n\n")
    ):
        trial = source[:at] + _in_kind(collection, note, joint + text) + source[at:]
        read = [reading(each)[: 2 if n == note.number else None] for n, each in enumerate(editor.entries(trial) or ())]
        if read == intended:
            return [Write.of(editor.saved, trial)]
    raise _inexact(note.path)


def replace(collection: Collection, path: str, edit: Edit) -> list[Write]:
    links = Links(collection).renamed(collection.analyses[path].notes[edit.entry], edit)
    return _writes(collection, [(path, edit), *links])


def _removal(collection: Collection, kept: Note, gone: Note) -> list[tuple[str, Edit]]:
    analysis, where = collection.analyses[gone.path], _where(collection, gone)
    after = analysis.document.text[removal.lines(analysis, gone.number).end :].lstrip()[:20]
    if removal.HISTORY.search(_source(collection, gone)) or removal.HISTORY.match(after):
        raise CurateError(f"{where} has an id or a review history")
    if removal.ANCHOR.search(_source(collection, gone)):
        raise CurateError(f"{where} holds a footnote or a link target that other text may use")
    if gone.entry.has_children:
        raise CurateError(f"{where} has entries under it")
    if len(analysis.notes) == 1:
        raise CurateError(f"{where} is all of its file, which may be linked to")
    if not (span := removal.removable(analysis, gone.number)):
        raise CurateError(f"{where} does not have its lines to itself")
    return [(gone.path, Edit(gone.number, span, None)), *Links(collection).redirected(gone, kept)]


def _first_exact(
    collection: Collection, note: Note, added: str, others: list[tuple[str, Edit]], last: str
) -> list[Write]:
    """Formats differ in what may part two paragraphs of an answer, so each way is tried."""
    refusal = _inexact(note.path)
    for edit in _appendings(collection, note, added):
        try:
            return _writes(collection, [(note.path, edit), *others], last)
        except CurateError as error:
            refusal = error
    raise refusal


def _appendings(collection: Collection, note: Note, added: str) -> Iterator[Edit]:
    body = note.entry.body
    own = _TRAILER.sub("", body.text)
    joints = _joints(own, added) if own else []
    # Outside Markdown, a blank line would look like the start of another card.
    if collection.analyses[note.path].document.format != "markdown":
        joints.sort(key=lambda joint: joint == "\n\n")
    for joint in joints:
        span = body.span(len(own) - 1, len(own))
        yield Edit(note.number, span, own[-1] + _in_kind(collection, note, joint + added))


def _joints(before: str, after: str) -> list[str]:
    if _ENDS_BLOCK.search(before) or _STARTS_BLOCK.match(after):
        return ["\n\n", "\n"]
    if "\n" not in before and before.endswith(tuple(".!?")):
        return [" ", "\n\n", "\n"]
    return ["\n\n", "\n", ". " if before[-1].isalnum() else " "]


def _writes(collection: Collection, edits: Iterable[tuple[str, Edit]], last: str = "") -> list[Write]:
    by_path = defaultdict(list)
    for path, edit in edits:
        by_path[path].append(edit)
    writes = []
    for path in sorted(by_path, key=lambda path: path == last):
        editor = _editor(collection, path)
        text, made = editor.apply(by_path[path])
        if len(made) < len(by_path[path]):
            raise _inexact(path)
        writes.append(Write.of(editor.saved, text))
    return writes


def _editor(collection: Collection, path: str) -> Editor:
    document = collection.analyses[path].document
    if document.format == "anki":
        raise CurateError(f"{path} is an Anki package, which can be changed only in Anki")
    return Editor(collection, Saved.read(document))


def _in_kind(collection: Collection, note: Note, text: str) -> str:
    """With the line endings of the note's file."""
    ending = re.search(r"\r\n?|\n", collection.analyses[note.path].document.text)
    return re.sub(r"\r\n?|\n", ending[0] if ending else "\n", text)


def _source(collection: Collection, note: Note) -> str:
    analysis = collection.analyses[note.path]
    return analysis.document.text[slice(*removal.lines(analysis, note.number))]


def _where(collection: Collection, note: Note) -> str:
    return f"{note.path}:{collection.analyses[note.path].document.line(note.entry.span.start)}"


def _inexact(path: str) -> CurateError:
    return CurateError(f"{path} would not read as intended afterwards")
