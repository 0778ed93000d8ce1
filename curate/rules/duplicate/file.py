from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.repeats import copies
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.rule import rule

_MOST_SHOWN = 20
_DECK = "".join(f"**{number} squared**: {number * number}\n" for number in range(2, 10))


@rule(
    "duplicate/file",
    "warning",
    bad=f"<!-- a.md -->\n{_DECK}\n<!-- b.md -->\n{_DECK}",
    good=_DECK,
)
def check(index: Index) -> Iterator[Problem]:
    """Two files, or two folders, hold mostly the same entries.

    It is reported once, and not entry by entry.
    """
    for place, original, pairs in index.derive(copies).found:
        what, (first, second) = "folder" if place.endswith("/") else "file", pairs[0]
        others = " and others" * any(not each.path.startswith(original.removeprefix("./")) for each, _ in pairs)
        yield Problem(
            second.at_term(),
            Basis.TWO_EXPORTS if first.format != second.format or others else Basis.TEXT,
            f"this {what} repeats {len(pairs):,} entries of {original}{others}",
            help=f"keep one {what}, or exclude the other in the config",
            related=(first.at_term("first here"),),
            further=tuple(note.at_term("repeated too") for pair in pairs[1:_MOST_SHOWN] for note in reversed(pair)),
        )
