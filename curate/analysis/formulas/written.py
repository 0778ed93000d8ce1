"""Finds each formula of a passage, with the words around it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from curate.maths.syntax import scan
from curate.maths.syntax.macros import Macros
from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.text import lexicon

Notation = Literal["latex", "code", "prose"]

HIDDEN = "¤"
SENTENCE = lazy(r"[a-z]{3} [a-z]{3}")
_PROSE: Notation = "prose"
_CONTEXT = 200
_SHORT_ANSWER = 400
_SHORT_CODE = 4
_TOPICAL = 1500
_DECORATION = " \t-*>•"

_HIDDEN_RUN = lazy(f"{HIDDEN}+")
_SENTENCE_END = lazy(r"[.!?;。](?:\s|$)")
_LOOKS_LATEX = lazy(r"\\[a-zA-Z]{2}")
_LINE_WITH_RELATION = lazy(r"(?m)^[^\n=≈←~\\]*+[=≈←~\\][^\n]*")
_SENTENCE_OF_LINE = lazy(r"(?:[^.]++|\.(?! ))++\.?")
_CODE_LINE = lazy(r"[ \t]*(?:return )?([^\n#]*[^\s#;])[^\n]*")
_CALCULATION = lazy(r"[\w)|!\]] ?[-+*/^@] ?[-\w(|]|\b(?:sqrt|exp|log|ln|max|sum|norm|E)[(\[]|=.*\w[ (]\w|\w \w.*=|^= ")
_PROGRAM = lazy(r"""["$&]|//|[-+*=]=|\+\+|\w\.[a-zA-Z]|\b(?:for|if|def|import|let|lambda \w+:)\b""")
_LIBRARY = lazy(r"\b(?:np|numpy|math|torch)\.(?:linalg\.)?|\.T\b")


class WrittenFormula(Struct, frozen=True):
    """`lead` and `tail` are the rest of its sentence, with other formulas hidden."""

    text: str
    start: int
    notation: Notation
    lead: str
    tail: str
    is_in_table: bool = False

    @property
    def latex(self) -> bool:
        return self.notation == "latex" or bool(_LOOKS_LATEX.search(self.text))


class EntryFormulas(Struct, frozen=True):
    entry: Entry
    subject: str
    in_term: list[WrittenFormula]
    in_body: list[WrittenFormula]


class PageFormulas(Struct, frozen=True):
    """The `entries` that have formulas, by their `numbers`. In the `text`, all else on the page is blank."""

    entries: list[EntryFormulas]
    numbers: list[int]
    text: str
    macros: Macros
    is_algebra: bool


def is_on_algebra(text: str) -> bool:
    """Whether it speaks of groups, rings and the like often enough for them to be its topic."""
    lower = text.lower()
    count = sum(len(re.findall(rf"\b{word}\b", lower)) for word in lexicon.phrases("formulas.algebra") if word in lower)
    return count > max(2, len(text) / _TOPICAL)


def find(passage: Passage) -> list[WrittenFormula]:
    text, prose = passage.text, passage.masked(fill=HIDDEN)
    delimited = list(_delimited(passage))
    bare = list(_bare(prose, passage))
    # In `RSS = $...$` the formula reaches beyond its delimiters.
    swallowed = {at for span in bare for at in range(*(bisect_left(delimited, ((edge,),)) for edge in span))}
    found = [pair for at, pair in enumerate(delimited) if at not in swallowed]
    found = sorted([*found, *((span, _PROSE) for span in bare)])
    prose = _hidden(prose, bare)
    return [
        WrittenFormula(
            text[start:end],
            start,
            notation,
            _cell_label(prose, start) or _lead(prose[max(0, start - _CONTEXT) : start]),
            _tail(prose, end),
            prose.startswith("|", prose.rfind("\n", 0, start) + 1),
        )
        for (start, end), notation in found
    ]


def _hidden(prose: str, spans: list[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [prose[done:start], HIDDEN * (end - start)]
        done = end
    return "".join([*pieces, prose[done:]])


def _cell_label(prose: str, start: int) -> str:
    """The names of the row and the column, for a formula that opens a cell of a table."""
    row_start = prose.rfind("\n", 0, start) + 1
    if not prose.startswith("|", row_start):
        return ""
    cells = prose[row_start:start].rstrip(HIDDEN).split("|")
    rule = max(prose.rfind(f"\n|{mark}", 0, start) for mark in ("-", " -", ":", " :"))
    header = prose[prose.rfind("\n", 0, max(rule, 0)) + 1 : max(rule, 0)].split("|")
    if not 2 < len(cells) < len(header) or cells[-1].strip():
        return ""
    row = "" if HIDDEN in cells[1] else cells[1].strip()
    return f"{row} {header[len(cells) - 1].strip()} |".lstrip()


def _lead(before: str) -> str:
    """The sentence so far, or the line above a formula that opens its line."""
    *above, own = before.rstrip(HIDDEN).split("\n")
    if own.strip(_DECORATION):
        return _SENTENCE_END.split(own)[-1].strip(_DECORATION)
    lines = [line for line in above if line.strip(_DECORATION) and not line.startswith("TODO")]
    return _SENTENCE_END.split(lines[-1].strip().removesuffix("."))[-1].strip(_DECORATION) if lines else ""


def _tail(prose: str, end: int) -> str:
    rest = prose[end : end + _CONTEXT].lstrip(HIDDEN).partition("\n")[0]
    if rest.lstrip().startswith("|") and rest.rstrip().endswith("|"):
        return ""
    return "?" if rest.lstrip().startswith("?") else _SENTENCE_END.split(rest, 1)[0]


def _delimited(passage: Passage) -> Iterator[tuple[Span, Notation]]:
    text = passage.text
    for kind, _, _, inner in passage.of_kind("maths", "code", "block"):
        if kind == "maths":
            yield inner, "latex"
        elif kind == "code" or (len(text) < _SHORT_ANSWER and text.count("\n", *inner) <= _SHORT_CODE):
            for line in _CODE_LINE.finditer(text, *inner):
                if _CALCULATION.search(line[1]) and not _PROGRAM.search(_LIBRARY.sub("", line[1])):
                    yield Span(*line.span(1)), "code"


def _pieces(line: re.Match[str]) -> Iterable[re.Match[str]]:
    """The line or, if that is too long to scan, its sentences."""
    return _SENTENCE_OF_LINE.finditer(line.string, *line.span()) if len(line[0]) > scan.MAX_LINE else [line]


def _bare(prose: str, passage: Passage) -> Iterator[Span]:
    is_short = len(prose) < _SHORT_ANSWER
    lines = re.finditer(r"[^\n]+", prose) if is_short else _LINE_WITH_RELATION.finditer(prose)
    for line in (piece for each in lines for piece in _pieces(each)):
        for start, end in scan.formulas(line[0], bare=is_short):
            span = Span(line.start() + start, line.start() + end)
            hidden = [passage.text[slice(*run.span())] for run in _HIDDEN_RUN.finditer(prose, *span)]
            if all(run[0] == run[-1] == "$" for run in hidden) and (not hidden or "=" in line[0][start:end]):
                yield span
