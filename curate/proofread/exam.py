"""A page of our own with known mistakes, which tells a model that can proofread from one that only seems to."""

from functools import cache
from importlib.resources import files

import rtoml

from curate.analysis.proofreading.pieces import pieces
from curate.model.entry import Entry
from curate.model.note import Note
from curate.model.passage import Passage
from curate.model.wording import counted
from curate.proofread.claims import Claims
from curate.proofread.passages import Selection
from curate.proofread.reply import Answer
from curate.proofread.request import Request, request

_MAY_MISS = 1


@cache
def _entries() -> list[dict[str, str]]:
    return list(rtoml.loads(files(__package__).joinpath("data/exam.toml").read_text("utf-8"))["entries"])


@cache
def paper() -> Request:
    shown = []
    for number, each in enumerate(_entries()):
        term, body = (Passage.of(each[side], 0, len(each[side])) for side in ("term", "text"))
        shown += pieces(Note("revision.md", number, Entry(term, body), term.text, "", ()))
    return request(Selection(shown, shown))


def failings(answer: Answer) -> list[str]:
    """What the answer fails on; nothing if it passes."""
    claims = Claims(answer, paper().manifest, {piece.digest: piece for piece in paper().asked})
    accused = {label for label, found in claims.by_label.items() if any(claim.sure for claim in found)}
    wrong = {label for label, entry in zip(paper().manifest.asked, _entries(), strict=True) if entry.get("wrong")}
    found = []
    if len(wrong - accused) > _MAY_MISS:
        found.append(f"it found {len(wrong & accused)} of {len(wrong)} mistakes")
    if accused - wrong:
        found.append(f"it was sure of a mistake in {counted(len(accused - wrong), 'correct entry')}")
    if claims.lost:
        found.append(f"it made {counted(claims.lost, 'claim')} with an invented quote, or in another form")
    return found
