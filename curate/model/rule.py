"""A rule is its documentation, its examples and one pure function."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, ParamSpec

from curate.model.finding import Problem, Severity

Arguments = ParamSpec("Arguments")

# Opens an example that needs a governed glossary.
GOVERNED = '<!-- curate.toml -->\ngenres = { "*.md" = "glossary" }\n\n<!-- terms.md -->\n'


class About(NamedTuple):
    """`bad` and `good` are Markdown notes: the tests run them, and `curate explain` shows them."""

    name: str
    severity: Severity
    summary: str
    explanation: str
    bad: str
    good: str


class Rule(Generic[Arguments]):
    def __init__(self, about: About, check: Callable[Arguments, Iterable[Problem]]) -> None:
        self.about, self.check = about, check


def rule(
    name: str, severity: Severity, *, bad: str, good: str
) -> Callable[[Callable[Arguments, Iterable[Problem]]], Rule[Arguments]]:
    """The function's docstring is the rule's summary and, after a blank line, its explanation."""

    def make(check: Callable[Arguments, Iterable[Problem]]) -> Rule[Arguments]:
        summary, *paragraphs = (" ".join(part.split()) for part in (check.__doc__ or "").split("\n\n"))
        return Rule(About(name, severity, summary, "\n\n".join(paragraphs), bad, good), check)

    return make
