"""Finds the code, display maths and comments of a page. No other syntax counts inside them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from curate.model.basis import Basis
from curate.model.entry import SyntaxSlip
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.regions import ENVIRONMENTS, PERCENT_COMMENT, WITH_GAPS

_OPTIONS = lazy(r"\n[ \t]*---(?:\n[ \t]*[\w-]+:[^\n]*)+\n[ \t]*---|(?:\n[ \t]*:[\w-]+:[^\n]*)*+")
_UNBROKEN = r"(?:[^\n]|\n(?![ \t]*(?:\n|\\\[)|#+ )){1,8000}?"
_OPENER = lazy(
    r"^(?P<margin>[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?)(?P<mark>`{3,}+|~{3,}+)(?P<info>[^`\n]*)$"
    rf"|(?P<directive>(?<!:):::++ ?\{{math\}}[ \t]*(?:{_OPTIONS.pattern})(?P<formula>(?:[^:]|:(?!::))++):::+)"
    r"|(?P<maths>\$\$(?:[^$\n]|\n(?![ \t]*\n|#+ )|\$(?!\$))++\$\$"
    rf"|\$\${WITH_GAPS}\$\$"
    rf"|^[ \t]*+(?:\\\[[ \t]*\n{_UNBROKEN}\\\]"
    rf"|\\begin\{{(?P<environment>(?:{ENVIRONMENTS})\*?)\}}{_UNBROKEN}\\end\{{(?P=environment)\}}))"
    r"|(?P<comment><!--(?:[^-<]|-(?!->)|<(?!!--))*+-->"
    rf"|(?<!END)(?!%%\w*(?:ANKI|START)){PERCENT_COMMENT}(?<!END%%))"
    r"|`[^`\n]+`|\[\[[^\[\]\n#]{0,200}#[^\[\]\n]{1,300}\]\]",
    re.MULTILINE,
)
# One of these is in each opener, at its start or after the margin of its line.
_SIGN = lazy(r"`|~~~|:::|\$\$|\\\[|\\begin|<!--|%%|\[\[")
_FENCE = lazy(r"(?m)^([ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}+|~{3,}+)([^`\n]*)$|(?<=[^\s`])(`{3,}) *$")
_HEADING = lazy(r"\n#+ ([^\n]{1,60})")
_CLOSE_IT = "if the heading should show, close the comment before it"
_GAP = lazy(r"\n[ \t]*\n")
_MATHS = lazy(r"\s*(?:math\s*$|\{math\})")
# MyST's directives and Obsidian's admonitions are fenced like code.
_PROSE = lazy(
    r"\s*(?:ad-\w|\{(?:glossary|note|tip|hint|warning|important|caution|attention|danger|error|seealso|admonition"
    r"|dropdown|toggle|margin|sidebar|topic|epigraph|exercise|solution|prf:\w+|tab-\w+|card)\})"
)


class Enclosed(NamedTuple):
    """A `fence` is one of the two lines around prose. Maths is `fenced` or has the delimiters of LaTeX."""

    kind: Literal["code", "fenced maths", "maths", "comment", "fence"]
    span: Span
    inner: Span


def enclosed(text: str, start: int, end: int, slips: list[SyntaxSlip]) -> Iterator[Enclosed]:
    """In order. A fence that is never closed is added to `slips`, and ends at its first blank line."""
    while found := _opener(text, start, end):
        start = found.end()
        if found["mark"]:
            closer = _closer(found, end, slips)
            yield from _fenced(found, closer)
            start = closer.end
        elif found["directive"]:
            yield Enclosed("fenced maths", Span(*found.span()), Span(*found.span("formula")))
        elif found.lastgroup:
            if found[0].startswith("%%") and (hidden := _HEADING.search(found[0])):
                message = f"this comment hides the heading “{hidden[1]}”, so that is not checked"
                slips.append(SyntaxSlip(Span(found.start(), found.start() + 2), message, _CLOSE_IT, Basis.COMMENT))
            yield Enclosed("maths" if found["maths"] else "comment", Span(*found.span()), Span(*found.span()))


def _opener(text: str, at: int, end: int) -> re.Match[str] | None:
    while sign := _SIGN.search(text, at, end):
        line_start = max(at, text.rfind("\n", at, sign.start()) + 1)
        if found := _OPENER.match(text, line_start, end) or _OPENER.match(text, sign.start(), end):
            return found
        at = sign.start() + 1
    return None


def _closer(opener: re.Match[str], end: int, slips: list[SyntaxSlip]) -> Span:
    text, mark = opener.string, opener["mark"]
    glued = None
    for fence in _FENCE.finditer(text, opener.end(), end):
        if fence[4]:
            glued = glued or Span(*fence.span(4))
        elif fence[2].startswith(mark) and not fence[3].strip():
            return Span(*fence.span(2))
        elif fence[2] == mark and fence[1] == opener["margin"] and not _PROSE.match(opener["info"]):
            # Another block opens, so this one was left open.
            end = fence.start() - 1
            break
    # The end of a quote closes it.
    if ">" not in opener["margin"]:
        message = "this code fence is never closed"
        slips.append(SyntaxSlip(Span(*opener.span("mark")), message, f"end it with a line of {mark}"))
    gap = _GAP.search(text, opener.end(), end)
    return glued or Span(*[gap.start() if gap else end] * 2)


def _fenced(opener: re.Match[str], closer: Span) -> Iterator[Enclosed]:
    text, whole = opener.string, Span(opener.start("mark"), closer.end)
    options = _OPTIONS.match(text, opener.end(), closer.start) if "{" in opener["info"] else None
    inner = Span(min(options.end() if options else opener.end(), closer.start), closer.start)
    if not _PROSE.match(opener["info"]):
        yield Enclosed("fenced maths" if _MATHS.match(opener["info"]) else "code", whole, inner)
        return
    yield Enclosed("fence", Span(whole.start, inner.start), inner)
    # A fence in the prose ends with it, and so needs no closing line of its own.
    yield from enclosed(text, *inner, [])
    yield Enclosed("fence", closer, closer)
