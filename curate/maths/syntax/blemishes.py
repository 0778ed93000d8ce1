"""Faults in how a formula is written, whatever it means."""

import re
from functools import cache
from typing import NamedTuple

from math_core import LatexError, LatexToMathML


class Blemish(NamedTuple):
    """The `replacement` `is_harmless` when the text can have no other meaning."""

    kind: str
    start: int
    end: int
    message: str
    replacement: str = ""
    is_harmless: bool = False


_PAIRS = {"(": ")", "[": "]", "{": "}", "\\{": "\\}", "\\langle": "\\rangle"}
_BRACKET = re.compile(
    r"\\(?:text\w*|mbox|label|tag)\s*\{[^{}]*\}|\\(?:left|right)\s*(?:\\[a-zA-Z]+|\\.|.)|\\\\\[[^\]]*\]|\\[lr]angle|\\.|[()\[\]{}]",
    re.DOTALL,
)
_COMMANDS = "frac|dfrac|sqrt|mathbf|mathbb|mathrm|mathcal|overline|operatorname"
_UPPER = r"\^(?:\{[^{}]*\}|\\?\w++)"
_LIMITS = rf"_(?:\{{[^{{}}]*(?:=|\\in\b|\\to\b|arrow)[^{{}}]*\}}(?:{_UPPER})?+|(?:\d|\{{[-\d][^{{}}]*\}}){_UPPER})"
_LOST_BACKSLASH = re.compile(
    rf"\\(?:text\w*|mbox|mathrm|mathit|operatorname|label)\s*\{{[^{{}}]*\}}|\\[a-zA-Z]+"
    # Without limits, `sum_i` may be the name of a variable.
    rf"|(?<![a-zA-Z_])(?P<command>(?:{_COMMANDS})(?=\s*\{{)|(?:sum|prod|int|lim)(?=\s*{_LIMITS}\s*[^\s=+*/<>,)^-]))"
)
_LOST_BRACES = re.compile(
    r"\\(?:text\w*|math\w+|operatorname|label|url)\s*\{[^{}]*\}|\\."
    r"|(?P<script>\^-\d+|(?<=[\w)])\^\d\d+(?![\d.^])|(?<=[a-zA-Z])_(?:ij|ji|jk|ik)(?![\w^]))"
)
_RISKY = re.compile(r"[\\^_]")
_FATAL = re.compile(
    r"Duplicate subscript|directly followed by|Expected (?:argument but|closing token|.\\end)|Unmatched closing"
)
_MARKDOWN_ESCAPE = re.compile(r"\\\\[a-zA-Z{}]|\\[_*]|\\begin\\|\n>|%|\\(?:def|newcommand)|'\s*\^|\^[^ ]*'")
_LONGEST = 4000
_EMPTY_SERIES = re.compile(
    r"\\(?:sum|prod)(?:\\limits)?(?:\s*[_^](?:\{[^{}]*\}|\w)){1,2}\s*(?==|\\sim\b|\\approx\b|\\le\b|\\leq\b)"
)


def latex_flaw(text: str) -> Blemish | None:
    """Only the first, as it makes the rest of the formula uncertain."""
    if lost := next((match for match in _LOST_BACKSLASH.finditer(text) if match["command"]), None):
        return Blemish("lost-backslash", *lost.span(), f"`{lost[0]}` has lost its backslash", "\\" + lost[0], True)
    if flaw := unbalanced(text):
        return flaw
    if empty := _EMPTY_SERIES.search(text):
        return Blemish("invalid-latex", *empty.span(), "this sum or product has nothing after its limits")
    if lost := next((match for match in _LOST_BRACES.finditer(text) if match["script"]), None):
        script = lost["script"]
        message = f"only the `{script[1]}` of `{script}` is {'raised' if script[0] == '^' else 'lowered'}"
        return Blemish("lost-braces", *lost.span("script"), message, f"{script[0]}{{{script[1:]}}}")
    return _render_error(text)


def has_open_group(text: str) -> bool:
    """Whether LaTeX that stands in prose opens a brace and closes none."""
    return bool(re.search(r"\\[a-z]{2,} ?\{", text)) and "}" not in text and ")" in text


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(ignore_unknown_commands=True, fancy_error=False)


def _render_error(text: str) -> Blemish | None:
    if len(text) > _LONGEST or not _RISKY.search(text):
        return None
    try:
        _converter().convert_with_local_state(text, displaystyle=False)
    except LatexError as error:
        message = str(error).partition(": ")[2].rstrip(".")
        # The converter lacks some environments and packages; only faults that stop every renderer count.
        if _FATAL.search(message) and not _MARKDOWN_ESCAPE.search(text):
            return Blemish("invalid-latex", 0, len(text), f"this will not render: {message[0].lower()}{message[1:]}")
    return None


def unbalanced(text: str) -> Blemish | None:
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
            return Blemish("unbalanced", *match.span(), f"this `{bracket}` closes nothing")
        opener = opened.pop(at)
        is_interval = {opener[0], bracket} <= set("()[]") and re.search(
            "[,;:]|\\.\\.", text[opener.end() : match.start()]
        )
        if _PAIRS[opener[0]] != bracket and not is_interval:
            return Blemish("unbalanced", *match.span(), f"`{opener[0]}` is closed by `{bracket}`")
    return Blemish("unbalanced", *opened[-1].span(), f"this `{opened[-1][0]}` is never closed") if opened else None
