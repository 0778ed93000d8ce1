"""Gathers findings of one kind, so that one decision settles them all."""

import textwrap
from collections import defaultdict
from typing import NamedTuple

from curate.edit import drafts
from curate.edit.review import confirming, hidden
from curate.edit.review.choices import answer_elsewhere, blamed, described, is_unwritten, location, spare_copies
from curate.edit.workbench import Workbench
from curate.model.finding import Finding
from curate.packs.answers import answer


class ListKind(NamedTuple):
    """`actions` pair a key of a single finding's choices with what it is called for many."""

    title: str
    actions: tuple[tuple[str, str], ...]

    @property
    def is_shown_whole(self) -> bool:
        """Whether its rows must be read in full before they are decided."""
        return any(action in self.actions for action in (_DELETE, _ACCEPT, _CONFIRM))


_FINE, _DRAFT, _DELETE = ("f", "they are fine"), ("r", "mark as drafts"), ("x", "delete")
_ACCEPT, _CONFIRM = ("a", "accept the drafts"), ("c", "confirm")
_DRAFTED = ListKind("drafts are waiting", (_ACCEPT,))
_UNCONFIRMED = ListKind("entries are not confirmed", (_CONFIRM,))
_IN_PACKS = ListKind("stubs have an answer in a pack", (("p", "use the packs' answers"), _DRAFT, _DELETE, _FINE))
_TYPOS = ListKind("words may be misspelt", (("a", "correct"), ("w", "add the words")))
_ANSWERED = ListKind("stubs are answered elsewhere", (_DELETE, _DRAFT, _FINE))
_UNWRITTEN = ListKind("entries have no answer", (_DRAFT, _DELETE, _FINE))
_UNFINISHED = ListKind("entries look unfinished", (_DRAFT, _FINE))
_COPIES = ListKind("entries have exact copies", (("b", "keep the better of each"), _FINE))


class Listed(NamedTuple):
    """A finding in a list. `context` is the text before the `subject`, and after it.

    It `is_doubtful` if a person must look at it first: its fix is unsafe, or it is a stub that holds other text.
    """

    finding: Finding
    subject: str
    remark: str = ""
    context: tuple[str, str] = ("", "")
    is_doubtful: bool = False


class Decision(NamedTuple):
    """Findings to be decided together. With no `likeness` there is one, which is asked on its own."""

    likeness: ListKind | None
    items: list[Listed]


def decisions(bench: Workbench, findings: list[Finding]) -> list[Decision]:
    """The findings in groups, each where its first finding stood."""
    groups: dict[ListKind | str, list[Listed]] = defaultdict(list)
    for finding in findings:
        likeness, item = _sorted(bench, finding)
        groups[likeness or finding.fingerprint].append(item)
    return [Decision(key if isinstance(key, ListKind) and items[1:] else None, items) for key, items in groups.items()]


def _sorted(bench: Workbench, finding: Finding) -> tuple[ListKind | None, Listed]:
    collection, fix = bench.collection, finding.fix
    plain = Listed(finding, finding.term, finding.message, is_doubtful=bool(fix and not fix.safe))
    if finding.rule == confirming.RULE:
        return _UNCONFIRMED, plain._replace(remark=blamed(collection, finding)[0].entry.body.text)
    if gap := bench.drafts.get(finding.fingerprint):
        subject = " + ".join(note.term for note in gap.notes)
        return _DRAFTED, Listed(finding, subject, described(gap), is_doubtful=bool(drafts.lost(gap)))
    if fix and (fix.safe or finding.family == "spelling"):
        text, (start, end) = collection.analyses[finding.location.path].document.text, fix.span
        before, after = text[max(0, start - 40) : start].rpartition("\n")[2], text[end : end + 40].partition("\n")[0]
        others = ListKind(f"findings of {finding.rule} have a correction", (("a", "correct"), _FINE))
        item = Listed(finding, text[start:end], f"→ {fix.replacement}", (before, after), not fix.safe)
        return _TYPOS if finding.rule == "spelling/typo" else others, item
    if finding.family == "stub":
        note = blamed(collection, finding)[0]
        if not is_unwritten(finding, note):
            return _UNFINISHED, plain._replace(remark=finding.message.removeprefix(f"“{finding.term}” "))
        twin, more = answer_elsewhere(collection, note), hidden.beside(collection, note)
        known = answer(collection.context.library, note.concept)
        said = f"see {twin.term}: {textwrap.shorten(twin.entry.body.text, 60, placeholder='…')}" if twin else known
        remark = " · ".join(filter(None, (note.entry.body.text, more, hidden.tags(note), said)))
        item = Listed(finding, note.term, remark, is_doubtful=bool(more) or hidden.has_comment(note))
        return _ANSWERED if twin else _IN_PACKS if known else _UNWRITTEN, item
    if finding.rule == "duplicate/exact":
        spare, kept = spare_copies(bench, finding)
        return _COPIES if spare else None, plain._replace(remark=f"keeps {location(collection, kept).name}")
    if finding.family in ("schema", "link", "config"):
        return ListKind(f"findings of {finding.rule}", (_FINE,)), plain
    return None, plain
