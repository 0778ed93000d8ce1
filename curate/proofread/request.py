"""A passage as it is put to a model, and what must be known of it to read the reply."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from curate.analysis.proofreading.pieces import Piece, digest_of, place_names
from curate.proofread.passages import LONGEST_RELATED, Selection
from curate.rules.registry import RULES

_LONGEST_PLACE = 200
# No tokenizer in use joins two of these into one token.
_LEAST_TOKEN = re.compile(r"[\u2e80-\u9fff]{1,4}|[^\W\d_\u2e80-\u9fff]{1,12}|\d{1,3}")
_MOST_BYTES_PER_TOKEN = 5

# Each names a file of instructions.
Job = Literal["reading", "drafting"]


class Manifest(Struct, frozen=True):
    """What a request asked, with none of its text.

    `asked` and `context` have the digests of the pieces by their labels. `doubts` have, by label, the digest of a piece
    and the identity of its finding. A server that counts fewer than `fewest_tokens` has cut the prompt. For drafting,
    `asked` has the key of each gap.
    """

    id: str
    asked: dict[str, str]
    context: dict[str, str]
    doubts: dict[str, tuple[str, str]]
    fewest_tokens: int
    job: Job = "reading"


class Request(NamedTuple):
    manifest: Manifest
    text: str
    asked: list[Piece]

    @property
    def size(self) -> int:
        return len(f"{instructions(self.manifest.job)}{self.text}".encode())

    def body(self, model: str) -> dict[str, Any]:
        """For the chat completions of OpenAI's API. It sets no temperature or length, which some models refuse."""
        told = instructions(self.manifest.job)
        messages = [{"role": "system", "content": told}, {"role": "user", "content": self.text}]
        return {"model": model, "messages": messages, "response_format": {"type": "json_object"}}


@cache
def instructions(job: Job) -> str:
    return files(__package__).joinpath(f"data/{job}.txt").read_text("utf-8")


def request(selection: Selection) -> Request:
    pieces = [*selection.shown, *selection.related]
    labels = {id(piece): str(number) for number, piece in enumerate(pieces, 1)}
    asked = {labels[id(piece)]: piece.digest for piece in selection.asked}
    context = {label: piece.digest for piece in pieces if (label := labels[id(piece)]) not in asked}
    doubts, listed = {}, defaultdict(list)
    for number, doubt in enumerate(selection.doubts, 1):
        sides = [labels[id(piece)] for piece in doubt.pieces]
        doubts[f"d{number}"] = next(asked[side] for side in sides if side in asked), doubt.identity
        listed[doubt.rule].append(f"d{number}: “{doubt.quote}” in {' against '.join(sides)}")
    findings = ["\n".join([RULES[rule].summary, *lines]) for rule, lines in listed.items()]
    parts = [*_entries(selection, labels, asked), *(["⟦doubts⟧", *findings] if findings else [])]
    return sealed("reading", "\n\n".join(parts), selection.asked, asked, context, doubts)


def sealed(
    job: Job,
    text: str,
    pieces: list[Piece],
    asked: dict[str, str],
    context: dict[str, str] | None = None,
    doubts: dict[str, tuple[str, str]] | None = None,
) -> Request:
    text = text.encode(errors="replace").decode()
    whole = instructions(job) + text
    fewest = min(len(_LEAST_TOKEN.findall(whole)), len(whole.encode()) // _MOST_BYTES_PER_TOKEN)
    return Request(Manifest(f"curate-{digest_of(text)}", asked, context or {}, doubts or {}, fewest, job), text, pieces)


def _entries(selection: Selection, labels: dict[int, str], asked: dict[str, str]) -> Iterator[str]:
    """Each entry, after its place if that is not the place of the one before."""
    last = None
    for at, piece in enumerate((*selection.shown, *selection.related)):
        label, text, entry = labels[id(piece)], piece.text, piece.note.entry
        if "\n" in piece.term.text:
            text = f"{piece.term.text}\n⟦answer⟧{text[len(piece.term.text) :]}"
        if at >= len(selection.shown) and len(text) > LONGEST_RELATED:
            text = f"{text[:LONGEST_RELATED]} […]"
        opening = ""
        if (place := (piece.note.path, entry.parents)) != last:
            opening, last = f"⟦in {' › '.join(place_names(*place))[-_LONGEST_PLACE:]}⟧\n", place
        tag = f"⟦{label}⟧" if label in asked else f"⟦{label} context⟧"
        yield opening + tag + (" " if piece.term.text else "\n") + text
