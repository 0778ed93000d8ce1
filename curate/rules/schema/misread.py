from collections import Counter
from collections.abc import Iterator

from curate.model.basis import Basis
from curate.model.entry import Document
from curate.model.finding import Place, Problem
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.model.rule import rule

_PLANETS = ("Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune")
_HELP = "see how it was read with 'curate entries'; `card-patterns` or `formats` in the config can change that"
_FEWEST_LINES = 8
_SEPARATOR = lazy(r"(?m)^[^\n]*?\w[^\w\n]{0,3}?(\t|[;:@%~]{2,3}| (?:>>|//|[|;@~]) )[^\n]*\w")
# A row of a table, a task, or a link in a list.
_NO_PAIR = lazy(r"\s*(?:\||(?:[-*+]|\d+\.) \[(?:.\] |[^\]\n]*\|))")
_TABLE_RULE = lazy(r"(?m)^[ :|]*--+[ :]*\|[ :]*-")


@rule(
    "schema/misread",
    "warning",
    bad="".join(f"{name} @@ planet {number}\n" for number, name in enumerate(_PLANETS, 1)),
    good="".join(f"{name} :: planet {number}\n" for number, name in enumerate(_PLANETS, 1)),
)
def check(document: Document) -> Iterator[Problem]:
    """A file gave one entry, although most of its lines have the same separator.

    It may be a deck in a form that `curate` does not know.
    """
    entries = [entry for entry in document.entries if entry.kind != "container"]
    if len(entries) != 1 or entries[0].kind == "card":
        return
    body = entries[0].body
    text = body.masked(fill="x")
    parted = [line for line in _SEPARATOR.finditer(text) if not _NO_PAIR.match(body.text, line.start())]
    written = sum(bool(line.strip()) for line in text.split("\n"))
    for sign, count in Counter(line[1] for line in parted).most_common(1):
        if count >= max(_FEWEST_LINES, written / 2) and not ("|" in sign and _TABLE_RULE.search(body.text)):
            at = body.offset(next(line.start(1) for line in parted if line[1] == sign))
            name = "a tab" if sign == "\t" else f"`{sign.strip()}`"
            message = f"this file gave one entry, but {count:,} of its lines are parted by {name}"
            yield Problem(Place(document.path, -1, Span(at, at + len(sign))), Basis.TEXT, message, help=_HELP)
