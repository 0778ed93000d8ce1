"""Typesets a formula as a tree of MathML that can hold no link, style or script."""

import html
import re
from functools import cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from curate.maths.syntax.render import render
from curate.maths.syntax.statement import statements
from curate.maths.syntax.tree import Node, Unreadable

# A text, or a tag with its attributes and children.
Tree = str | tuple[str, dict[str, str], list["Tree"]]

_LONGEST = 2000
_TAGS = frozenset(
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup "
    "msup mtable mtd mtext mtr munder munderover".split()
)
_ATTRIBUTES = frozenset(
    "accent accentunder display displaystyle form largeop linethickness lspace mathvariant movablelimits rspace "
    "scriptlevel stretchy symmetric width".split()
)


def typeset(text: str, latex: bool) -> Tree | None:
    """None for a formula that cannot be read, which is then shown only as it was typed."""
    if len(text) > _LONGEST:
        return None
    try:
        source = text if latex else _as_latex(text)
        markup = _converter().convert_with_local_state(source, displaystyle=True)
        # XML lacks the entities of HTML, such as `&ApplyFunction;`.
        markup = re.sub(r"&\w+;", lambda entity: html.escape(html.unescape(entity[0])), markup)
        return _allowed(ElementTree.fromstring(markup)) if source else None
    except (LatexError, ElementTree.ParseError, Unreadable, RecursionError, UnicodeError):
        return None


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False)


def _as_latex(text: str) -> str:
    written = []
    for sides, relations, _ in statements(text, latex=False):
        if not all(side.readings for side in sides):
            return ""
        whole = sides[0].readings[0]
        for relation, side in zip(relations, sides[1:], strict=True):
            whole = Node("relation", (whole, side.readings[0]), relation.kind.replace("rel", relation.text))
        # In LaTeX a tilde is a space.
        written.append(render(whole, latex=True, plain=True).replace("~", r"\sim"))
    return r",\quad ".join(written)


def _allowed(element: ElementTree.Element) -> Tree:
    children: list[Tree] = [element.text] if element.text else []
    for child in element:
        children += [_allowed(child), *filter(None, [child.tail])]
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    return element.tag if element.tag in _TAGS else "mrow", attributes, children
