"""The notes, for the rules that compare them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from curate.analysis.context import Context
from curate.analysis.pairs.subjects import Subject
from curate.analysis.proofreading.recall import Recall
from curate.model.analysis import Analysis
from curate.model.note import Note
from curate.model.vocabulary import Vocabulary

Item = TypeVar("Item")


class Overview(Protocol):
    """The whole collection, of which much is known without reading its entries."""

    def __iter__(self) -> Iterator[str]: ...

    def read(self, names: Iterable[str], /) -> list[Analysis]: ...

    def files_with(self, name: str) -> int:
        """How many files go by this key, or have an entry that does."""

    @property
    def vocabulary(self) -> Vocabulary:
        """The vocabulary of all files together."""


class Comparer(Protocol):
    def __call__(self, question: Callable[[Subject, Subject], Item], pairs: Sequence[tuple[Note, Note]]) -> list[Item]:
        """An answer for each pair. It may depend on those two alone, as it is kept until one of their files changes."""


class Index:
    """The notes of the `reported` files, and at least of those others that may share a finding with them.

    Notes are in the order of their paths and lines, so "later" means the same in every run. Files that were
    `passed_over` exist, but are not read.
    """

    def __init__(
        self,
        analyses: Mapping[str, Analysis],
        reported: set[str],
        whole: Overview,
        compare: Comparer,
        context: Context,
        recall: Recall,
        passed_over: Sequence[str] = (),
    ) -> None:
        self.analyses, self.reported, self.whole = analyses, reported, whole
        self.compare, self.context, self.recall, self.passed_over = compare, context, recall, passed_over
        self.notes = [note for analysis in analyses.values() for note in analysis.notes]
        self.reported_notes = [note for path in analyses if path in reported for note in analyses[path].notes]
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
