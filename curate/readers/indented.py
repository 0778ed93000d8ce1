"""Terms at the margin over an indented definition, as in plain text and in Sphinx's glossaries."""

from collections.abc import Iterator

from curate.model.passage import Span
from curate.model.patterns import lazy

_LINE = lazy(r"(?m)^([ \t]*+)(:[ \t])?[^\n]*\S")


def stacks(text: str, within: Span) -> Iterator[tuple[list[Span], Span]]:
    """Each run of names, with what is indented under it. A blank line between two names parts them."""
    lines = list(_LINE.finditer(text, *within))
    margin = min((len(line[1]) for line in lines), default=0)
    names: list[Span] = []
    definition = Span(0, 0)
    for line in lines:
        if len(line[1]) > margin or line[2]:
            definition = Span(definition.start if definition.start < definition.end else line.start(), line.end())
            continue
        if names and (definition.start < definition.end or text.count("\n", names[-1].end, line.start()) > 1):
            yield names, definition
            names = []
        names.append(Span(line.end(1), line.end()))
        definition = Span(line.end(), line.end())
    yield from [(names, definition)] if names else ()
