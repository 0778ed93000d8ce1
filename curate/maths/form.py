"""Faults in how a formula is written, whatever it means."""

import re
from typing import NamedTuple


class Flaw(NamedTuple):
    kind: str
    start: int
    end: int
    message: str
    replacement: str | None = None


_PAIRS = {"(": ")", "[": "]", "{": "}", "\\{": "\\}", "\\langle": "\\rangle"}
_BRACKET = re.compile(
    r"\\(?:text\w*|mbox|label|tag)\s*\{[^{}]*\}|\\(?:left|right)\s*(?:\\[a-zA-Z]+|\\.|.)|\\\\\[[^\]]*\]|\\[lr]angle|\\.|[()\[\]{}]",
    re.DOTALL,
)
_COMMANDS = "frac|dfrac|sqrt|mathbf|mathbb|mathrm|mathcal|overline|operatorname"
_LOST_BACKSLASH = re.compile(
    rf"\\(?:text\w*|mbox|mathrm|mathit|operatorname|label)\s*\{{[^{{}}]*\}}|\\[a-zA-Z]+"
    rf"|(?<![a-zA-Z_])(?P<command>(?:{_COMMANDS})(?=\s*\{{)|(?:sum|prod|int|lim)(?=\s*_(?:\{{|\w\b)))"
)
_EMPTY_SERIES = re.compile(
    r"\\(?:sum|prod)(?:\\limits)?(?:\s*[_^](?:\{[^{}]*\}|\w)){1,2}\s*(?==|\\sim\b|\\approx\b|\\le\b|\\leq\b)"
)


def flaws(text: str, latex: bool) -> list[Flaw]:
    """At most one: the first flaw makes the rest of the formula uncertain."""
    lost = [match for match in _LOST_BACKSLASH.finditer(text) if match["command"]] if latex else []
    if lost:
        return [Flaw("lost-backslash", *m.span(), f"`{m[0]}` has lost its backslash", "\\" + m[0]) for m in lost[:1]]
    if flaw := _unbalanced(text):
        return [flaw]
    if latex and (empty := _EMPTY_SERIES.search(text)):
        return [Flaw("invalid-latex", *empty.span(), "this sum or product has nothing after its limits")]
    return []


def _unbalanced(text: str) -> Flaw | None:
    found = [match for match in _BRACKET.finditer(text) if match[0] in _PAIRS or match[0] in _PAIRS.values()]
    sized = re.findall(r"\\(?:left|right)\s*([()\[\]])", text)
    if sized.count("(") + sized.count("[") != sized.count(")") + sized.count("]"):
        return None
    # Kets, reversed intervals such as `]0, 1[` and list labels such as `1)` are unbalanced on purpose.
    is_ket = "|" in text or "\\vert" in text or "\\mid" in text
    if re.search(r"(?:^|[=∈(]|\\in)\s*\][^\[\]]*[,;]|[,;][^\[\](){}]*\[\s*(?:$|[,.)])|^\s*\w\)", text):
        return None
    opened: list[re.Match[str]] = []
    for match in found:
        bracket = match[0]
        if is_ket and bracket.endswith("angle"):
            continue
        if bracket in _PAIRS:
            opened.append(match)
            continue
        # Grouping braces and visible brackets nest independently: `{(a+b})` renders.
        at = next((at for at in range(len(opened) - 1, -1, -1) if (opened[at][0] == "{") == (bracket == "}")), None)
        if at is None:
            return Flaw("unbalanced", *match.span(), f"this `{bracket}` closes nothing")
        opener = opened.pop(at)
        is_interval = {opener[0], bracket} <= set("()[]") and re.search(
            "[,;:]|\\.\\.", text[opener.end() : match.start()]
        )
        if _PAIRS[opener[0]] != bracket and not is_interval:
            return Flaw("unbalanced", *match.span(), f"`{opener[0]}` is closed by `{bracket}`")
    return Flaw("unbalanced", *opened[-1].span(), f"this `{opened[-1][0]}` is never closed") if opened else None
