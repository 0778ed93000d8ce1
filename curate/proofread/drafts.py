"""Tests what a model has drafted, before it is recorded."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from curate.analysis.context import Context
from curate.engine.policy.gaps import Gap
from curate.engine.run.analysis import formulas_under
from curate.model.patterns import lazy
from curate.model.proofreading import Draft
from curate.proofread.reply import Reply, content
from curate.proofread.request import Manifest

_MOST_ADDED, _LONGEST_REASON = 3000, 300
# What a note would hide or obey, or an app would fetch.
_ACTIVE = lazy(r"(?i)<!--|%%|\{/\*|curate:|(?:\w+:)?//[^\s)>\]]+|!\[|\[sound:|<[a-z]+\s[^<>]*=|<(?:script|style)\b")


class _Drafted(Struct):
    task: str | int
    text: str | None = None
    declined: str | None = None


class _Drafts(Struct):
    drafts: list[Any]


def drafts_in(
    reply: Reply, manifest: Manifest, gaps: Mapping[str, Gap], context: Context
) -> Iterator[tuple[Gap, Draft]]:
    """`gaps` are today's, by their keys. One that fails a test is recorded as declined, so that it is paid for once."""
    for given in content(reply, manifest, _Drafts).drafts:
        try:
            drafted = msgspec.convert(given, _Drafted)
        except msgspec.ValidationError:
            continue
        gap, text = gaps.get(manifest.asked.get(str(drafted.task), "")), (drafted.text or "").strip()
        if gap and (text or drafted.declined):
            reason = " ".join((drafted.declined or _objection(text, gap, context)).split())[:_LONGEST_REASON]
            yield gap, Draft(gap.key, "" if reason else text, reason)


def _objection(text: str, gap: Gap, context: Context) -> str:
    own = "\n".join(note.entry.body.text for note in gap.notes)
    if len(text) > len(own) + _MOST_ADDED or not "".join(text.split()).isprintable():
        return "its draft was too long, or not plain text"
    if any(found not in own for found in _ACTIVE.findall(text)):
        return "its draft had a link, a picture, a comment or HTML that the notes do not"
    formulas = formulas_under(gap.notes[0].term, text, context)
    faulty = next((each for each in formulas if each.status in ("wrong", "malformed") and each.text not in own), None)
    return f"curate found a fault in its draft: {faulty.reason}" if faulty else ""
