"""The word lists in `data/`, as sets and patterns."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import rtoml


@cache
def table(file: str) -> dict[str, Any]:
    return rtoml.loads((Path(__file__).parent / "data" / f"{file}.toml").read_text("utf-8"))


@cache
def phrases(name: str) -> frozenset[str]:
    """The list `file.key`: comma-separated words and phrases."""
    file, _, key = name.partition(".")
    return frozenset(filter(None, (" ".join(phrase.split()) for phrase in table(file)[key].split(","))))


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Finds any phrase of a list as whole words, in any case."""
    choices = "|".join(map(re.escape, sorted(phrases(name), key=lambda phrase: (-len(phrase), phrase))))
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)


@cache
def expression(name: str) -> re.Pattern[str]:
    """The list `file.key` of regular expressions, as one."""
    file, _, key = name.partition(".")
    return re.compile("|".join(f"(?:{part})" for part in table(file)[key]), re.IGNORECASE)
