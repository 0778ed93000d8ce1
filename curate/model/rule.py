"""A rule is its documentation, its examples and one pure function."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from curate.model.finding import Problem, Severity

Subject = TypeVar("Subject")


class Rule(NamedTuple, Generic[Subject]):
    """`bad` and `good` are Markdown notes: the tests run them, and `curate explain` shows them."""

    name: str
    severity: Severity
    summary: str
    explanation: str
    bad: str
    good: str
    check: Callable[[Subject], Iterable[Problem]]
