"""Cuts prose into sentences, and finds those that it stands by."""

import re

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon

_SENTENCE = lazy(r"(?:[^.!?;\n]++|[.!?](?=\S)|(?<=\b[a-z]\.[a-z])\.|(?<=\bvs)\.)+[.!?]?")


def sentences(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _SENTENCE.finditer(text) if not match[0].isspace()]


def asserted(text: str) -> list[Span]:
    """The sentences that the text stands by: no questions, and no beliefs that it quotes in order to reject."""
    found = sentences(text)
    myths, denials = lexicon.pattern("statements.myths"), lexicon.pattern("statements.denials")
    return [
        span
        for span, following in zip(found, [*found[1:], Span(0, 0)], strict=False)
        if text[span.end - 1] != "?"
        and not myths.search(text, *span)
        and not ((denial := denials.match(text[slice(*following)].lstrip())) and _stands_alone(denial))
    ]


def _stands_alone(denial: re.Match[str]) -> bool:
    """Whether a denial rejects what came before, as `No, it is not` does and `No labels are used` does not."""
    return " " in denial[0] or not denial.string[denial.end() :].startswith(" ")
