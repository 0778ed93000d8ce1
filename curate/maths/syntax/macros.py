"""The commands that a page defines for itself."""

import re
from collections.abc import Mapping

from msgspec import Struct

from curate.model.patterns import lazy

_DEFINITION = lazy(
    r"\\(?:(?:re)?newcommand|providecommand|def|(?P<operator>DeclareMathOperator))\*?\s*\{?\\(?P<name>[a-zA-Z]+)\}?"
    r"\s*(?:\[(?P<count>\d)\]|(?P<marks>(?:#\d)*))\s*(?=\{)"
)
_ARGUMENT = lazy(r"\s*(\\[a-zA-Z]+|\\.|\S)")
_BRACE = lazy(r"\\.|[{}]")
_LONGEST = 500


class Macro(Struct, frozen=True):
    body: str
    arity: int

    def use(self, text: str, at: int) -> tuple[str, int]:
        """What it stands for with the arguments that start at `at`, and where those end."""
        values = []
        for _ in range(self.arity):
            value, at = argument(text, at)
            values.append(value)
        filled = re.sub(r"#(\d)", lambda mark: "".join(values[int(mark[1]) - 1 : int(mark[1])]), self.body)
        return filled, at


Macros = Mapping[str, Macro]


def argument(text: str, at: int) -> tuple[str, int]:
    """One token, or what a pair of braces holds; and the offset after it."""
    first = _ARGUMENT.match(text, at)
    if first is None or first[1] != "{":
        return (first[1], first.end()) if first else ("", at)
    depth = 0
    for brace in _BRACE.finditer(text, first.start(1), first.end() + _LONGEST):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return text[first.end() : brace.start()], brace.end()
    return "", at


def defined_in(text: str) -> Macros:
    found = {}
    for match in _DEFINITION.finditer(text):
        body = argument(text, match.end())[0]
        arity = int(match["count"] or len(match["marks"] or "") // 2)
        found[match["name"]] = Macro(f"\\operatorname{{{body}}}" if match["operator"] else body, arity)
    return found


def is_definition(text: str) -> bool:
    return bool(_DEFINITION.search(text))
