"""Makes an entry from named or ordered fields: a table's row, a data file's record, an Anki note."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from curate.model.entry import Direction, Entry, Written
from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.readers.html import field, is_plainly_html, without_gaps
from curate.readers.names import USUAL_NAMES, Names, plain
from curate.readers.regions import labelled
from curate.text import lexicon

_CLOZE = lazy(r"\{\{(?:c\d+(?:,\d+)*::|cloze )")
_BRACE = lazy(r"[{}]|::")
_REVERSE = lazy(r"(?i)(?:add|review)[ _-]reverse\??|reversed?")
_LONGEST_CLOZE = 5000


class Cloze(NamedTuple):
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
    # Where the format says that they are HTML, they are an Anki note's, which is kept whole.
    written = [formatted(side) if side and is_html is None else None for side in (front, back)]
    # Baselines and exported GUIDs depend on the term, so its blank lines go whether or not it is HTML.
    front = labelled(without_gaps(front, field(front, is_html)))
    back = field(back, is_html) if back else front.cut(len(front.text), len(front.text))
    fields = names.fields(data or {})
    found = with_clozes(front, back, fields, parents)
    return replace(found, variant=variant(fields), written=Written(*written) if any(written) else None)


def formatted(side: Passage) -> Passage | None:
    """The field, if it is HTML that does more than break its lines."""
    return side if re.search(r"(?i)<(?!br\b)[a-z]", side.text) and is_plainly_html(side.text) else None


def direction(fields: Mapping[str, Any], notetype: str = "") -> Direction:
    """Which way a card is asked, by the name of its Anki note type or by a field such as `Add Reverse`."""
    notetype = (notetype or str(fields.get("notetype", ""))).lower()
    switches = (value for name, value in fields.items() if _REVERSE.fullmatch(name))
    is_on = any(str(value).lower() not in ("", "0", "n", "no", "false") for value in switches)
    return "both" if is_on or ("reverse" in notetype and "optional" not in notetype) else "forward"


def variant(fields: Mapping[str, Any]) -> str:
    return " ".join(
        str(value)
        for name, value in fields.items()
        if plain(name) in lexicon.phrases("fields.distinguishing") or "<img" in str(value)
    )


def with_clozes(front: Passage, back: Passage, fields: dict[str, Any], parents: tuple[str, ...] = ()) -> Entry:
    """A cloze's term is its text with blanks, and its answer the whole text. The field `cloze` has it as written."""
    clozes = list(clozes_in(front.text))
    if not clozes:
        return Entry(front, back, "card", parents, fields, direction=direction(fields))
    outermost = _apart([whole for whole, _ in clozes])
    term = front.replaced((*whole, "[...]") for whole in outermost)
    marks = [mark for whole, inner in clozes for mark in (Span(whole.start, inner.start), Span(inner.end, whole.end))]
    shown = front.replaced((*mark, "") for mark in _apart(marks))
    body = labelled(Passage.joined([shown, back], "\n\n") if back.text else shown)
    fields = fields | {"cloze": front.text}
    ends = tuple(_early_ends(front, outermost, clozes))
    return Entry(labelled(term), body, "cloze", parents, fields, is_titled=False, early_ends=ends)


def extra(cloze: Entry) -> str:
    """What a cloze's answer holds after its own text."""
    text = cloze.fields["cloze"]
    shown = with_clozes(Passage.of(text, 0, len(text)), Passage.of("", 0, 0), {}).body.text
    return cloze.body.text.removeprefix(shown)


def _apart(spans: list[Span]) -> list[Span]:
    """The spans that do not start inside another."""
    kept: list[Span] = []
    for span in sorted(spans):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _early_ends(front: Passage, outermost: list[Span], clozes: list[Cloze]) -> Iterator[Span]:
    """Each `}}` inside a cloze, at which Anki would end it. A tag or a comment between the two braces prevents that."""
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


def clozes_in(text: str) -> Iterator[Cloze]:
    """The clozes, nested ones too. Braces are paired as the writer meant them, and not as Anki does."""
    for opening in _CLOZE.finditer(text) if "{{c" in text else ():
        depth, hint = 0, None
        for mark in _BRACE.finditer(text, opening.end(), opening.end() + _LONGEST_CLOZE):
            if depth == 0 and text.startswith("}}", mark.start()):
                yield Cloze(Span(opening.start(), mark.start() + 2), Span(opening.end(), hint or mark.start()))
                break
            hint = hint or (mark.start() if mark[0] == "::" and depth == 0 else None)
            depth = max(0, depth + {"{": 1, "}": -1}.get(mark[0], 0))
