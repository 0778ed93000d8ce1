"""Makes an entry from named or ordered fields: a table's row, a data file's record, an Anki note."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.html import field, without_gaps
from curate.readers.names import USUAL_NAMES, Names, plain
from curate.readers.regions import labelled
from curate.text import lexicon

_CLOZE = re.compile(r"\{\{(?:c\d+(?:,\d+)*::|cloze )")
_BRACE = re.compile(r"[{}]|::")
_LONGEST_CLOZE = 5000


class _Cloze(NamedTuple):
    """`inner` is its answer, without the hint."""

    whole: Span
    inner: Span


def card(
    front: Passage,
    back: Passage | None,
    data: Mapping[str, Any] | None = None,
    parents: tuple[str, ...] = (),
    is_html: bool | None = None,
    names: Names = USUAL_NAMES,
) -> Entry:
    """From two fields that may hold HTML or clozes."""
    # Baselines and made-up GUIDs hold a term without its gaps, be it HTML or not.
    front = labelled(without_gaps(front, field(front, is_html)))
    back = field(back, is_html) if back else front.cut(len(front.text), len(front.text))
    fields = names.fields(data or {})
    return replace(with_clozes(front, back, fields, parents), variant=variant(fields))


def variant(fields: Mapping[str, Any]) -> str:
    return " ".join(
        str(value)
        for name, value in fields.items()
        if plain(name) in lexicon.phrases("fields.distinguishing") or "<img" in str(value)
    )


def with_clozes(front: Passage, back: Passage, fields: dict[str, Any], parents: tuple[str, ...] = ()) -> Entry:
    """A cloze's term is its text with blanks, and its answer the whole text. The field `cloze` has it as written."""
    clozes = list(_clozes(front.text))
    if not clozes:
        return Entry(front, back, "card", parents, fields)
    outermost = _apart([whole for whole, _ in clozes])
    term = front.replaced((*whole, "[...]") for whole in outermost)
    marks = [mark for whole, inner in clozes for mark in (Span(whole.start, inner.start), Span(inner.end, whole.end))]
    shown = front.replaced((*mark, "") for mark in _apart(marks))
    body = labelled(Passage.joined([shown, back], "\n\n") if back.text else shown)
    fields = fields | {"cloze": front.text}
    ends = tuple(_early_ends(front, outermost, clozes))
    return Entry(labelled(term), body, "cloze", parents, fields, is_titled=False, early_ends=ends)


def _apart(spans: list[Span]) -> list[Span]:
    """Those that start in no other."""
    kept: list[Span] = []
    for span in sorted(spans):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _early_ends(front: Passage, outermost: list[Span], clozes: list[_Cloze]) -> Iterator[Span]:
    """Anki ends a cloze at the first `}}` of the field as saved, so a tag or a comment parts two braces."""
    closers = {whole.end - step for whole, _ in clozes for step in (1, 2)}
    early = [
        at
        for whole in outermost
        if front.text[whole.start + 3].isdigit()
        for at in range(*whole)
        if front.text.startswith("}}", at) and at not in closers and len(front.cut(at, at + 2).anchors) == 1
    ]
    for _, pairs in groupby(enumerate(early), key=lambda pair: pair[1] - pair[0]):
        run = [at for _, at in pairs]
        yield front.span(run[0], run[-1] + 1)


def _clozes(text: str) -> Iterator[_Cloze]:
    """Nested ones too. Braces are paired as the writer meant them."""
    for opening in _CLOZE.finditer(text) if "{{c" in text else ():
        depth, hint = 0, None
        for mark in _BRACE.finditer(text, opening.end(), opening.end() + _LONGEST_CLOZE):
            if depth == 0 and text.startswith("}}", mark.start()):
                yield _Cloze(Span(opening.start(), mark.start() + 2), Span(opening.end(), hint or mark.start()))
                break
            hint = hint or (mark.start() if mark[0] == "::" and depth == 0 else None)
            depth = max(0, depth + {"{": 1, "}": -1}.get(mark[0], 0))
