"""Finds each formula of an entry, with the words around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curate.maths import scan
from curate.model.passage import Passage, Span

_SENTENCE_END = re.compile(r"[.!?;。](?:\s|$)|\n[ \t]*\n")
_LOOKS_LATEX = re.compile(r"\\[a-zA-Z]{2}")
_NAMED_BEFORE = re.compile(r"(?:[^\W\d][\w-]* ){0,3}[^\W\d][\w'()]* ?= ?$")
_CODE_LINE = re.compile(r"[ \t]*(?:return )?([^\n#]*?)[ \t]*;?(?:#[^\n]*)?$", re.MULTILINE)
_NOT_MATHS = re.compile(r"""["$&]|//|==|\+=|-=|\*=|\+\+|\w\.[a-zA-Z]|\b(?:for|if|def|import|lambda \w+:)\b""")
_LIBRARY = re.compile(r"\b(?:np|numpy|math|torch)\.(?:linalg\.)?")
_CONTEXT = 200
_SHORT_ANSWER = 400
_SHORT_CODE = 4
HIDDEN = "¤"


class Written(NamedTuple):
    """`lead` and `tail` are the rest of its sentence, with other formulas hidden."""

    text: str
    start: int
    notation: str
    lead: str
    tail: str

    @property
    def latex(self) -> bool:
        return self.notation == "latex" or bool(_LOOKS_LATEX.search(self.text))


def find(passage: Passage) -> Iterator[Written]:
    text, prose = passage.text, passage.masked(fill=HIDDEN)
    found = sorted([*_delimited(passage), *_bare(prose)])
    for (start, end), notation in found:
        prose = (
            prose[:start] + HIDDEN * (end - start) + prose[end:] if notation == "prose" and len(found) < 50 else prose
        )
    for (start, end), notation in found:
        before = prose[max(0, start - _CONTEXT) : start].rstrip(HIDDEN)
        lead, tail = _lead(before), _SENTENCE_END.split(prose[end : end + _CONTEXT].lstrip(HIDDEN), 1)[0]
        # In `RSS = $...$` the left side stands outside the delimiters.
        named = _NAMED_BEFORE.search(before) if notation == "latex" else None
        yield Written(
            text[start:end],
            start,
            notation,
            lead if not named else lead.removesuffix("=") + "=",
            tail.partition("\n")[0],
        )


def _lead(before: str) -> str:
    """The sentence so far, or the line above a formula that opens its line."""
    lines = [line for line in before.split("\n") if line.strip(" \t-*>•")]
    if not lines:
        return ""
    opens_line = not before.rpartition("\n")[2].strip(" \t-*>•")
    if opens_line and lines[-1].startswith("TODO") and len(lines) > 1:
        lines.pop()
    return _SENTENCE_END.split(lines[-1].strip() + ("" if opens_line else HIDDEN))[-1].removesuffix(HIDDEN).strip()


def _delimited(passage: Passage) -> Iterator[tuple[Span, str]]:
    text = passage.text
    for kind, _, _, inner in passage.of_kind("maths", "code", "block"):
        if kind == "maths":
            yield inner, "latex"
        elif kind == "code" or (len(text) < _SHORT_ANSWER and text.count("\n", *inner) <= _SHORT_CODE):
            for line in _CODE_LINE.finditer(text, *inner):
                if _is_formula(line[1]):
                    yield Span(*line.span(1)), "code"


def _is_formula(code: str) -> bool:
    return bool(
        re.search(
            r"[\w)|!\]] ?[-+*/^] ?[-\w(|]|\b(?:sqrt|exp|log|ln|max|sum|norm|uniform|normal|E)[(\[]"
            r"|\w \w.*=|= ?[^=]*\w[ (]\w",
            code,
        )
    ) and not _NOT_MATHS.search(_LIBRARY.sub("", code))


def _bare(prose: str) -> Iterator[tuple[Span, str]]:
    is_short = len(prose) < _SHORT_ANSWER
    for line in re.finditer(r"[^\n]+" if is_short else r"(?m)^[^\n=≈←~]*+[=≈←~][^\n]*", prose):
        for start, end in scan.formulas(line[0], bare=is_short):
            if HIDDEN not in line[0][start:end]:
                yield Span(line.start() + start, line.start() + end), "prose"
