"""Which rules are on."""

from collections.abc import Sequence

from curate.config import did_you_mean
from curate.model.errors import CurateError
from curate.rules.registry import RULES


def matching(selector: str) -> list[str]:
    """The rules that a rule's or a family's name stands for."""
    found = [name for name in RULES if selector in (name, name.partition("/")[0])]
    if not found:
        choices = {*RULES, *(name.partition("/")[0] for name in RULES)}
        raise CurateError(f"unknown rule '{selector}'{did_you_mean(selector, sorted(choices))}")
    return found


def enabled(select: Sequence[str], ignore: Sequence[str]) -> set[str]:
    chosen = {name for selector in select for name in matching(selector)} if select else set(RULES)
    return chosen - {name for selector in ignore for name in matching(selector)}
