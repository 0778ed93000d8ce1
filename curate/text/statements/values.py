"""What a statement gives as its answer, and which answers exclude each other."""

from typing import NamedTuple

from curate.text.terms import is_slip

NAME = "name"


class Thing(NamedTuple):
    """One `side` of a `scale` whose sides exclude each other: a kind, an opposite, a direction, a name."""

    scale: str
    side: str


class Quantity(NamedTuple):
    """`scale` is a dimension or what is counted, and `slack` how far rounding may have moved the `amounts`."""

    scale: str
    amounts: tuple[float, ...]
    slack: float = 0.0


StatedValue = Thing | Quantity


def is_same(first: StatedValue, second: StatedValue) -> bool:
    if first.scale != second.scale:
        return False
    if isinstance(first, Quantity) and isinstance(second, Quantity):
        slack = max(first.slack, second.slack)
        return all(abs(a - b) <= slack + 1e-9 * abs(a) for a, b in zip(first.amounts, second.amounts, strict=False))
    if isinstance(first, Thing) and isinstance(second, Thing) and first.scale == NAME:
        return _is_one_name(*sorted((first.side.split(), second.side.split()), key=len))
    return first == second


def exclude(first: StatedValue, second: StatedValue) -> bool:
    return first.scale == second.scale and not is_same(first, second)


def _is_one_name(short: list[str], long: list[str]) -> bool:
    """Whether they may be one name: shortened, given by its initials or spelled another way."""
    initials = "".join(word[0] for word in long)
    return (len(long) > 1 and initials.startswith(short[0][:2]) and len(short[0]) <= len(long) + 1) or any(
        a[:4] == b[:4] or is_slip(a, b) for a in short for b in long
    )
