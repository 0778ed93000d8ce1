"""Typesets a formula as MathML that can hold no link, style or script."""

import re
from contextlib import suppress
from functools import cache, lru_cache

import nh3
from math_core import LatexError, LatexToMathML
from rapidfuzz.distance import Indel

from curate.maths.syntax.macros import Macros
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import statements
from curate.maths.syntax.tree import Node, Unreadable
from curate.text import lexicon

# Around a part of a formula, these mark it.
MARKS = r"{\color[RGB]{1,2,3}", "}"
_MARKED = "color:#010203;"
_LONGEST = 8000
_DEEPEST_MACRO = 5
_TAGS = set(
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup "
    "msup mtable mtd mtext mtr munder munderover".split()
)
_ATTRIBUTES = set(
    "accent accentunder class data-style display displaystyle form largeop linethickness lspace mathvariant maxsize "
    "minsize movablelimits rspace scriptlevel stretchy symmetric width".split()
)
# A colour may not be readable in both themes.
_LAYOUT = re.compile(
    r"(?<![\w-])(?:text-align|justify-items|padding|border|margin|font-weight)[\w-]*: ?[\w .-]+(?=;|$)"
)
_LEAF = re.compile(r"<(m[ino]|mtext)\b[^<>]*>[^<>]*(?=</)")
_COMMAND = re.compile(r"\\([a-zA-Z]+)|\\.")
_ESCAPE = re.compile(r"\\[\\&]")
_INNERMOST = re.compile(r"(?s)\\begin\b(?:(?!\\begin\b).)*?\\end\b")


def typeset(text: str, latex: bool, macros: Macros | None = None, display: bool = True) -> str | None:
    """None for a formula that cannot be read, which is then shown as it was typed."""
    if len(text) > _LONGEST:
        return None
    with suppress(Unreadable, RecursionError):
        source = _expanded(text, macros or {}) if latex else _as_latex(text)
        return _converted(source, display) if source.strip() else None
    return None


def contrasted(ours: str, theirs: str) -> str:
    """Our MathML, with the signs marked that theirs does not have."""
    leaves = list(_LEAF.finditer(ours))
    steps = Indel.editops([leaf[0] for leaf in leaves], [leaf[0] for leaf in _LEAF.finditer(theirs)])
    own = {leaves[step.src_pos].start() for step in steps if step.tag == "delete"}
    return _LEAF.sub(
        lambda leaf: f'<{leaf[1]} class="mark"{leaf[0][len(leaf[1]) + 1 :]}' if leaf.start() in own else leaf[0], ours
    )


@lru_cache(maxsize=4096)
def _converted(source: str, display: bool) -> str | None:
    for step in ("rewrites", "loosened"):
        for pattern, replacement in _rewrites(step):
            source = pattern.sub(replacement, source)
        with suppress(LatexError, UnicodeError):
            return _cleaned(_converter().convert_with_local_state(_framed(source), displaystyle=display))
    return None


def _framed(source: str) -> str:
    """Wraps rows that were cut from an alignment in an environment again."""
    outside, count = _ESCAPE.sub(lambda found: found[0] * (found[0] == "\\\\"), source), 1
    while count:
        outside, count = _INNERMOST.subn("", outside)
    frame = "aligned" if "&" in outside else "gathered" if "\\\\" in outside else ""
    return f"\\begin{{{frame}}}{source}\\end{{{frame}}}" if frame else source


def _cleaned(markup: str) -> str:
    # A command from a preamble that we have not seen is shown by its name.
    markup = re.sub(r"<merror[^<>]*><mtext>\\([^<]*)</mtext></merror>", r'<mi mathvariant="normal">\1</mi>', markup)
    markup = re.sub(r"<(/?)menclose\b", r"<\1mrow", markup)
    return _cleaner().clean(re.sub(r'(<[^<>]*) style="([^"]*)"', _restyled, markup))


def _restyled(tag: re.Match[str]) -> str:
    """Moves the allowed styles to `data-style`, for the script to apply, as the page's policy forbids `style`."""
    layout = ";".join(_LAYOUT.findall(tag[2]))
    return tag[1] + (' class="mark"' if _MARKED in tag[2] else f' data-style="{layout}"' * bool(layout))


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, ignore_unknown_commands=True, allow_unreliable_rendering=True)


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags=_TAGS, attributes={"*": _ATTRIBUTES})


@cache
def _rewrites(step: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in lexicon.table("typesetting")[step]]


def _expanded(text: str, macros: Macros, depth: int = 0) -> str:
    pieces, done, size = [], 0, 0
    while macros and depth < _DEEPEST_MACRO and size < _LONGEST and (command := _COMMAND.search(text, done)):
        body, end = macros[command[1]].use(text, command.end()) if command[1] in macros else (None, command.end())
        pieces += [
            text[done : command.start()],
            command[0] if body is None else f"{_expanded(body, macros, depth + 1)} ",
        ]
        done, size = end, size + len(pieces[-1])
    return "".join([*pieces, text[done:]])


def _as_latex(text: str) -> str:
    # An `x` between two terms may be a letter or a sign.
    if re.search(r"[\w)] x [\w(]", text):
        return ""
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
