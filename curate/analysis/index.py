"""All the notes, for the rules that compare them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from curate.analysis.context import Context
from curate.model.note import Note, Wording

Item = TypeVar("Item")


class Index:
    """Notes are in the order of their paths and lines, so "later" means the same in every run."""

    def __init__(
        self,
        notes: list[Note],
        wordings: dict[str, Wording],
        reported: set[str],
        context: Context,
        passed_over: Sequence[str] = (),
    ) -> None:
        """A rule may save itself work on files that are not `reported`. Those `passed_over` exist, but are not read."""
        self.passed_over = passed_over
        self.notes, self.wordings, self.reported, self.context = notes, wordings, reported, context
        # Whether each file that a rule asked about exists, as a remembered result holds only while they still do.
        self.looked_for: dict[str, bool] = {}
        self._derived: dict[Callable[..., Any], Any] = {}

    def derive(self, work: Callable[["Index"], Item]) -> Item:
        """Does a piece of work once, however many rules share it."""
        if work not in self._derived:
            self._derived[work] = work(self)
        result: Item = self._derived[work]
        return result


def groups(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    """The items that share a key with another. An empty key matches nothing."""
    found = defaultdict(list)
    for item in items:
        if value := key(item):
            found[value].append(item)
    return [group for group in found.values() if len(group) > 1]


def linked(starts: Iterable[int], partners: Callable[[int], Iterable[int]]) -> list[list[int]]:
    """The groups that can be reached from the starts, each in order. Being partners must go both ways."""
    seen, found = set(), []
    for start in starts:
        if start not in seen:
            seen.add(start)
            group = [start]
            for item in group:
                new = set(partners(item)) - seen
                seen |= new
                group += new
            found.append(sorted(group))
    return sorted(group for group in found if len(group) > 1)
