"""Plans that write a model's draft into the notes, marked as such, and that take the mark off again."""

from contextlib import suppress
from functools import partial

from curate.edit import merge, removal, rewrite
from curate.edit.combine import missing_from
from curate.edit.workbench import Plan, Workbench
from curate.engine.policy.gaps import Gap
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.proofreading import DRAFT_MARK, unmarked
from curate.readers.comments import comments
from curate.text import lexicon
from curate.text.words import words

_STRAY = lazy(r"(?:[a-z]|[.…?_—–-]+)(?!\S)")
# Comments, tags and ids, which are no part of an answer.
_ASIDES = lazy(r"(?s)(?:\s*+(?:<!--.*?-->|%%.*?%%|[#^][\w/-]++))*+\s*")
# HTML in a field of Anki, but for a line break.
_FORMATTING = lazy(r"(?i)<(?!/?(?:br|div|p)\b)[a-z]|\[sound:")


def accepted(bench: Workbench, gap: Gap) -> Plan:
    if not gap.is_merge:
        return [way for text in _layouts(gap.draft) for way in _answering(bench, gap, _marked(text))]
    if any(comments(note.entry.body) for note in gap.notes):
        raise CurateError("an entry holds a comment, which the draft lacks")
    if any(_FORMATTING.search(field) for note in gap.notes if note.entry.anki for field in note.entry.anki.fields):
        raise CurateError("an entry has formatting, which the draft lacks")
    refusal = CurateError("the file would not read as intended afterwards")
    for kept in sorted(gap.notes, key=partial(merge.demerits, bench)):
        try:
            return _merging(bench, gap, kept)
        except CurateError as error:
            refusal = error
    raise refusal


def lost(gap: Gap) -> list[str]:
    """The author's sentences that a merged text lacks. An answer is added to them, and loses none."""
    written = [note.entry.body for note in gap.notes if gap.is_merge and note.entry.body.text[_placeholder(note) :]]
    return missing_from(gap.draft, written)


def confirmed(bench: Workbench, note: Note) -> Plan:
    return rewrite.with_answer(bench, note, unmarked(note.entry.body.text))


def _answering(bench: Workbench, gap: Gap, text: str) -> Plan:
    """Only a placeholder is written over. Whatever else the author wrote stays, and the draft follows their words."""
    (note,) = gap.notes
    body = note.entry.body
    end = len(merge.without_trailer(body.text)) if gap.finding.rule == "stub/house" else _placeholder(note)
    if not _ASIDES.fullmatch(body.text, end) or any(comment.start < end for comment in comments(body)):
        return [[(note.path, edit)] for edit in merge.appendings(note, text)]
    rest = body.text[end:]
    return rewrite.with_answer(bench, note, text + " " * bool(rest[:1].strip()) + rest)


def _placeholder(note: Note) -> int:
    """Where the `tbd`, `to be added` or `…` that opens a stub ends."""
    text = note.entry.body.text
    found = lexicon.pattern("stubs.placeholders").match(text) or _STRAY.match(text)
    return len(text) - len(text[found.end() :].lstrip(".")) if found and note.is_stub else 0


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
            ways = rewrite.with_answer(bench, kept, text if is_own else _marked(text))
            plan += [[*way, *dropping] for way in ways]
    return plan


def _layouts(text: str) -> list[str]:
    """In many formats, a blank line or any line break would start another card."""
    lines = [line for line in text.splitlines() if line.strip()]
    return list(dict.fromkeys([text, "\n".join(lines), " ".join(lines)]))


def _marked(text: str) -> str:
    return merge.followed_by(unmarked(text), DRAFT_MARK)
