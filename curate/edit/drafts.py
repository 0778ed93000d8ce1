"""Plans that write a model's draft into the notes, marked as such, and that take the mark off again."""

from contextlib import suppress
from functools import partial

from curate.edit import merge, removal, rewrite
from curate.edit.combine import missing_from
from curate.edit.workbench import Plan, Workbench
from curate.engine.policy.gaps import Gap
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.proofreading import DRAFT_MARK, unmarked
from curate.readers.comments import comments
from curate.text.words import words

_PLACEHOLDERS = ("stub/placeholder", "stub/repeats-term")
_LONGEST_PLACEHOLDER = 3


def accepted(bench: Workbench, gap: Gap) -> Plan:
    if not gap.is_merge:
        return [way for text in _layouts(gap.draft) for way in _answering(bench, gap, _marked(text))]
    if any(comments(note.entry.body) for note in gap.notes):
        raise CurateError("an entry holds a comment, which the draft lacks")
    refusal = CurateError("the file would not read as intended afterwards")
    for kept in sorted(gap.notes, key=partial(merge.demerits, bench)):
        try:
            return _merging(bench, gap, kept)
        except CurateError as error:
            refusal = error
    raise refusal


def lost(gap: Gap) -> list[str]:
    """The author's words that a merged text lacks. An answer is added to them, and loses none."""
    written = (note for note in gap.notes if gap.is_merge and not _is_placeholder(note))
    return list(dict.fromkeys(word for note in written for word in missing_from(gap.draft, note.entry.body)))


def confirmed(bench: Workbench, note: Note) -> Plan:
    body = note.entry.body
    return rewrite.reworded(bench, note, body, Span(0, len(body.text)), unmarked(body.text))


def _answering(bench: Workbench, gap: Gap, text: str) -> Plan:
    """Only a bare placeholder is written over. Whatever else the author wrote stays, and the draft follows it."""
    (note,), rule = gap.notes, gap.finding.rule
    body = note.entry.body
    is_bare = rule == "stub/house" or (rule in _PLACEHOLDERS and _is_placeholder(note))
    if not body.text or (is_bare and not comments(body) and not removal.HISTORY.search(body.text)):
        return rewrite.reworded(bench, note, body, Span(0, len(body.text)), text)
    return [[(note.path, edit)] for edit in merge.appendings(note, text)]


def _merging(bench: Workbench, gap: Gap, kept: Note) -> Plan:
    others, body = [note for note in gap.notes if note is not kept], kept.entry.body
    if removal.HISTORY.search(body.text):
        raise CurateError("an entry holds an id, which the draft lacks")
    dropping = [pair for gone in others for pair in merge.absorbed(bench, kept, gone, gone.entry.body.text)]
    names = " ".join(dict.fromkeys(filter(None, (merge.alias(bench, kept, gone) for gone in others))))
    is_own = any(words(gap.draft) == words(note.entry.body.text) for note in gap.notes)
    plan = []
    for text in _layouts(gap.draft):
        text = merge.followed_by(text, names)
        if is_own and text.split() == body.text.split():
            return [dropping]
        with suppress(CurateError):
            ways = rewrite.reworded(bench, kept, body, Span(0, len(body.text)), text if is_own else _marked(text))
            plan += [[*way, *dropping] for way in ways]
    return plan


def _is_placeholder(note: Note) -> bool:
    return note.is_stub and len(words(note.entry.body.text)) <= _LONGEST_PLACEHOLDER


def _layouts(text: str) -> list[str]:
    """In many formats, a blank line or any line break would start another card."""
    lines = [line for line in text.splitlines() if line.strip()]
    return list(dict.fromkeys([text, "\n".join(lines), " ".join(lines)]))


def _marked(text: str) -> str:
    return merge.followed_by(unmarked(text), DRAFT_MARK)
