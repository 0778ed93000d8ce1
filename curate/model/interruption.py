"""Lets an editor's keystroke end a check that it has outdated. One thread at a time may use it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

_is_outdated: Callable[[], bool] | None = None


class Outdated(BaseException):
    """No `Exception`, as those are taken for bugs and contained."""


@contextmanager
def until(is_outdated: Callable[[], bool] | None) -> Iterator[None]:
    """With None, the work inside is done to its end."""
    global _is_outdated
    before, _is_outdated = _is_outdated, is_outdated
    try:
        yield
    finally:
        _is_outdated = before


def interruptible(items: Iterable[Item]) -> Iterable[Item]:
    return items if _is_outdated is None else _while_current(items, _is_outdated)


def _while_current(items: Iterable[Item], is_outdated: Callable[[], bool]) -> Iterator[Item]:
    for item in items:
        if is_outdated():
            raise Outdated
        yield item
