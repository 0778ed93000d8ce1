"""A term that asks for a value is the left side of the formula in its answer."""

import re
from typing import TYPE_CHECKING

from curate.analysis.formulas.written import SENTENCE, WrittenFormula
from curate.maths.syntax.tree import NOTHING, Node, names, symbol
from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.terms import unasked

if TYPE_CHECKING:
    from curate.maths.syntax.statement import Side

_DELIMITERS = lazy(r"\$|\\+[()\[\]]|\[/?\$+\]|`")
_BLANK = lazy(r"\s*=\s*(?:\?|_+|\.\.\.|…|\\[cl]?dots)?$")
_SUM = lazy(r"[\d\s.,()!^*×/÷+−-]*\d\s*[+*×÷^]\s*[\d(][\d\s.,()!^*×/÷+−-]*")


def asked(term: Passage) -> "Side | None":
    text = _DELIMITERS.sub("", term.text).strip(" ?:.")
    if len(text) > 200:
        return None
    for name, op in (("derivative_of", "deriv"), ("integral_of", "integral")):
        if found := lexicon.expression(f"formulas.{name}").fullmatch(text):
            return _side(next(filter(None, found.groups())).rpartition("=")[2], op)
    text = unasked(re.sub(r"(?i)^(?:simplify|expand|factori[sz]e|factor|evaluate|compute|calculate)\b:?", "", text))
    is_calculus = bool(re.match(r"\s*(?:\\int|∫|\\lim|\\frac\s*\{d\}|d/d)", text))
    is_request = text != _DELIMITERS.sub("", term.text).strip(" ?:.") and bool(re.search(r"\d|\^", text))
    wanted = _BLANK.search(text) or is_calculus or _SUM.fullmatch(text) or (is_request and term.regions)
    return _side(_BLANK.sub("", text)) if wanted else None


def _side(text: str, op: str = "") -> "Side | None":
    """The text as one side of an equation; with `op`, its derivative or integral in x."""
    # The parser is slow to import, and few terms ask for a value.
    from curate.maths.syntax.statement import Side, statements

    found = statements(text, latex="\\" in text)
    side = found[0].sides[0] if len(found) == 1 and not found[0].relations else None
    if side is None or not op:
        return side
    posed, x = Side(side.source, side.tokens, side.latex), symbol("x")
    posed.readings = [
        Node(op, (node, x) if op == "deriv" else (x, NOTHING, NOTHING, node))
        for node in side.readings
        if "x" in names(node) and node.op != "apply"
    ]
    return posed if posed.readings else None


def whole_answer(entry: Entry) -> list[WrittenFormula]:
    """A short answer such as `cos x` as a formula, if the term asks for a value."""
    text = entry.body.text.rstrip(".")
    is_short = 0 < len(text) < 40 and not entry.body.regions and not SENTENCE.search(text)
    return [WrittenFormula(text, 0, "prose", "", "")] if is_short and asked(entry.term) else []
