"""Labels the parts of a passage that are not prose: maths, code, links, pictures and markup."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from curate.model.passage import Change, Passage, Region, RegionKind, Span
from curate.model.patterns import lazy

_NO_GAP = r"(?:[^\n]|\n(?![ \t]*\n))"
# Obsidian's comment. Between two words, as in `x %% 2`, it may be an operator, and so must end in its paragraph.
PERCENT_COMMENT = r"(?:(?<=\w )%% (?:[^%\n]|%(?!%)|\n(?!\s*\n|#)){0,5000}+|(?!(?<=\w )%% )%%(?:[^%]|%(?!%)){0,5000}+)%%"
ENVIRONMENTS = (
    "equation|(?:fl)?align|aligned|alignat|eqnarray|gather|gathered|split|multline|displaymath|cases|array"
    "|[pbBvV]?matrix"
)
# How a formula starts that stands on its own line.
DISPLAY = ("$$", "\\[", "\\\\[", "[$$]", "```", "~~~", ":::", "\\begin")
_INLINE_CODE = r"`(?:r|\{\w+\}) [^`\n]{1,500}`"
# A dollar inside words or computed code does not end the formula that holds them.
_NESTED = (
    r"\\(?:text[a-z]*|[mhf]box|tag) ?\{[^{}$]{0,300}+(?:\$\$?[^$\n]{1,300}+\$\$?[^{}$]{0,300}+)++\}|" + _INLINE_CODE
)
# A display may hold blank lines, so long as no heading or sentence follows one.
WITH_GAPS = (
    r"(?:\s*\\begin\{[^$#]{1,8000}?\\end\{\w+\*?\}\s*(?=\$\$)|"
    rf"(?=[ \t]*(?:\n|\\[a-z])|[^$\n]{{0,200}}\\begin)(?:{_NESTED}|[^$\n]|\n(?![ \t]*(?:#|[A-Za-z]+ [a-z]+ [a-z]+)))++)"
)
# By the character that they start with, and in the order in which they are tried. The group `inner` leaves the
# delimiters out. Every repeat is bounded, or stops at the next opener.
_PATTERNS: tuple[tuple[str, RegionKind, str], ...] = (
    ("`", "maths", r"```math[ \t]*\n(?P<inner>[^`]{1,8000})```"),
    ("`~", "block", r"(?<![`~])(?P<fence>`{3,}+|~{3,}+)[^`\n]{0,200}\n(?P<inner>(?s:.*?))(?:(?P=fence)[`~]*|\Z)"),
    ("`", "code", rf"(?<!`)(?P<ticks>`{{1,3}})(?!`)(?P<inner>{_NO_GAP}{{1,500}}?)(?<!`)(?P=ticks)(?!`)"),
    ("{", "maths", r"\{math\}`(?P<inner>[^`]{1,2000})`"),
    ("{", "markup", r"\{#[\w:-]+\}|\{[a-z:]+\}(?=`)|\{[%:][^{}\n]{0,300}\}"),
    ("{", "markup", r"\{/\*(?P<inner>[^\n]{0,500}?)\*/\}"),
    ("{", "image", r"\{\{(?:embed|video|youtube|query|renderer)[^{}\n]{0,500}\}\}"),
    (":", "maths", r":math:`(?P<inner>[^`]{1,2000})`"),
    (":", "markup", r":{3,}(?: *\{[^\n]*| ?[\w-]*$)|:[a-z_]+:`[^`\n]{0,200}`"),
    ("!?=", "markup", r'^(?:(?:!!!|\?\?\?\+?) +[a-z]|===[!+]? +")[^\n]*'),
    ("!", "image", r"!\[\[[^\]\n]{1,300}\]\]"),
    ("!", "image", r"!\[[^\]\n]{0,1000}\](?:\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|\[[^\]\n]{0,100}\])"),
    ("(", "image", r"\(\([0-9a-f-]{36}\)\)"),
    ("%", "markup", PERCENT_COMMENT),
    ("<", "markup", r"<!--(?P<inner>(?s:.*?))(?:-->|\Z)"),
    ("<", "block", r"<(?P<tag>script|style|pre|svg)\b(?P<inner>(?s:.*?))(?:</(?P=tag)>|\Z)"),
    ("<", "block", r"<[A-Z]\w+\s+\w+=[{\"](?:[^/]|/(?!>)){0,20000}+/>"),
    ("<", "code", r"<(?:code|tt|kbd)>(?P<inner>[^<]{0,500})</\w+>"),
    ("<", "image", r"<(?:img|video|audio|iframe|embed)\b[^>]{0,5000}>"),
    ("<", "markup", r"</?[a-zA-Z][\w-]{0,20}(?:\s+[\w:-]+=[^<>]{0,2000})?\s*/?>"),
    ("$", "maths", rf"\$(?!{_INLINE_CODE})" + r"`(?P<inner>[^`]{1,2000})`\$"),
    ("$", "maths", rf"\$\$(?P<inner>(?:{_NESTED}|[^$\n]|(?<=\\)\$|\n(?![ \t]*\n)|\$(?!\$))++)\$\$"),
    ("$", "maths", rf"\$\$(?P<inner>{WITH_GAPS})\$\$"),
    ("\\", "maths", rf"\\\\\((?P<inner>{_NO_GAP}{{1,2000}}?)\\\\\)"),
    ("\\", "maths", rf"\\\\\[(?P<inner>{_NO_GAP}{{1,2000}}?)\\\\\]"),
    ("\\", "maths", r"\\\((?![A-Za-z]{3,}[ ,.-][a-z ]|[A-Za-z]{4,}\\\))" + rf"(?P<inner>{_NO_GAP}{{1,2000}}?)\\\)"),
    ("\\", "maths", r"\\\[(?P<inner>[ \t]*\n(?:[^\\]|\\[^\[\]]){1,8000}+)\\\]"),
    ("\\", "maths", r"\\\[(?=(?:[^\]]|(?<!\\)\]){0,300}?(?:[=^_]|\\[a-zA-Z]))(?P<inner>(?s:.){1,4000}?)\\\]"),
    ("\\", "maths", rf"\\begin\\?\{{((?:{ENVIRONMENTS})\*?)\\?\}}(?s:.){{1,8000}}?\\end\\?\{{\1\\?\}}"),
    ("[", "maths", r"\[\$\$?\](?P<inner>(?:[^\[]|\[(?!/?\$\$?\])){1,4000}+)\[/\$\$?\]"),
    ("[", "markup", r"\[![\w|-]+\][-+]?|\[/?(?:latex|\$\$?)\]"),
    ("[", "image", r"\[sound:[^\]\n]{1,300}\]"),
    # A shell's test is no wikilink.
    ("[", "code", r"""\[\[ (?:! )?(?:-[a-z] |"?\$[{(]?\w+[})]?"? )[^\n]{1,300}? \]\]"""),
    ("[", "link", r"\[\[(?P<inner>[^\[\]\n]{1,300})\]\]"),
    ("]", "link", r"\]\((?P<inner>(?:[^()\s]|\([^()\s]{0,200}\)){0,2000})(?: \"[^\"\n]{0,300}\")?\)"),
    ("hw", "link", r"(?:https?: ?//|www\.)[^\s<>\"]{1,2000}"),
)
# Each of them starts with one of these. An escaped dollar is found so that it is passed over.
_START = lazy(r"`|~~~|\{|:[:a-z_]|![!\[]|\?\?\?|===|\(\(|%%|<|\$|\\[$\\(\[b]|\[[$!/ls\[]|\]\(|http|www\.")
# Between `\(` and `\)`, these show that the brackets were only escaped.
_MAY_BE_ESCAPE = lazy(r"\\\(|\\\[(?![ \t]*\n)")
_ESCAPED_PROSE = lazy(r"(?<![\w})\]|'\\])(?:_+\w[\w -]*?_(?![\w{])|\*\*\w)|\]\(\S*\.\w|\$|\{@\{|\}@\}|<!--|\\#")
_INLINE = lazy(rf"\$((?:{_NESTED}|\\.|[^$\n\\]|\n(?![ \t]*(?:\n|[-*] (?!\\[a-z]))))++)\$")
_LATEX = lazy(r"\\[a-zA-Z]{2}|[_^]\{")
# How a formula starts: no word, name or other formula comes before its first sign of LaTeX.
_OPENING = lazy(r"\$\$?\s*(?:(?![A-Za-z]{2}[\w.]*[:\\]|[A-Za-z]{3,}[ ,.])[^\\$`]|\\[{},;])*?(?:\\[a-zA-Z]{2}|[_^]\{)")
_DISPLAY = lazy(r"(?<![^\n])\$\$[^$]*?\w ?[=^+] ?\w")
# A variable, a register, a column or a price, as it follows its dollar.
_NAME = lazy(r"""[A-Za-z_\d]|\.[a-z]|[{(](?:[A-Za-z_]\w*[ :()}]|["'])""")
_BEFORE_NAME = lazy(r"""(?:[\s/:"'.{]|[\s=,].{0,80}[-+*=(\[,;])\Z""")
_COLUMN = lazy(r"(?<=[A-Za-z\d)\]])\$[A-Za-z][\w.]")
# At the start of a line, a dollar before a command and its quoted argument is a shell's prompt: `$ awk '{print $0}'`.
_PROMPT = lazy(r"""(?<![^\n])\$ [a-z]{2,}[^$\\\n]*? ['"]""")
_SETTING = lazy(r"\{?[A-Z_]{3,}\}?[:/ ]")
_MATHS = lazy(r"[\\^_=]")
_UNCLOSED = lazy(r"\$\$[ \t]*(?:\n[^$\n]+)+(?!\n?\$)|\$\$?[^$\n]*")


def labelled(passage: Passage, code_blocks: Sequence[Span] = ()) -> Passage:
    """`code_blocks` are spans of the text that the reader already knows to be code."""
    regions: list[Region] = []
    done = 0
    for block in code_blocks:
        regions += [*_regions(passage.text, done, block.start), Region("block", *block, block)]
        done = block.end
    regions += _regions(passage.text, done, len(passage.text))
    return Passage(passage.text, passage.anchors, tuple(regions))


def edited(passage: Passage, changes: Sequence[Change]) -> Passage:
    """With the changes made, in order, and its regions kept, but for those that a change cuts or covers."""
    spans = [(end, start) for start, end, _ in changes]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in changes)]

    def moved(at: int, is_after_insertions: bool) -> int:
        return at + shifts[(bisect_right if is_after_insertions else bisect_left)(spans, (at, at))]

    def is_cut(at: int) -> bool:
        following = bisect_right(spans, (at, at))
        return following < len(spans) and spans[following][1] < at

    regions = []
    for kind, first, last, inner in passage.regions:
        start, end = moved(first, True), moved(last, False)
        if not is_cut(first) and not is_cut(last):
            inside = Span(max(start, moved(inner.start, False)), min(end, moved(inner.end, True)))
            regions.append(Region(kind, start, end, inside))
    new = passage.replaced(changes)
    return Passage(new.text, new.anchors, tuple(region for region in regions if region.start < region.end))


@lru_cache(maxsize=2048)
def _regions(text: str, at: int, end: int) -> tuple[Region, ...]:
    found = []
    while opener := _START.search(text, at, end):
        start = opener.start()
        region = _region(text, start, end)
        if region is None:
            at = start + (2 if text.startswith(("\\$", "$$"), start) else 1)
        elif _MAY_BE_ESCAPE.match(text, start) and _ESCAPED_PROSE.search(text, *region.inner):
            at = start + 2
        else:
            at = region.end
            found.append(region)
    return tuple(found)


def _region(text: str, start: int, end: int) -> Region | None:
    for kind, pattern in _starting_with(text[start]):
        if match := pattern.match(text, start, end):
            return Region(kind, start, match.end(), Span(*match.span(pattern.groupindex.get("inner", 0))))
    return _from_dollar(text, start, end) if text[start] == "$" else None


@cache
def _starting_with(character: str) -> list[tuple[RegionKind, re.Pattern[str]]]:
    return [(kind, re.compile(pattern, re.MULTILINE)) for firsts, kind, pattern in _PATTERNS if character in firsts]


def _from_dollar(text: str, start: int, end: int) -> Region | None:
    """Inline maths, maths that is never closed, or None for money and shell variables."""
    if _PROMPT.match(text, start, end):
        return None
    if (inline := _INLINE.match(text, start, end)) and _is_maths(inline):
        return Region("maths", *inline.span(), Span(*inline.span(1)))
    rest = _UNCLOSED.match(text, start, min(end, start + 2000))
    if rest is None or re.match(r"\$[\d{(]|\$[A-Z_]{2}", rest[0]):
        return None
    if _OPENING.match(rest[0]) or _DISPLAY.match(text, start, rest.end()):
        return Region("unclosed", *rest.span(), Span(start, start + rest[0].count("$")))
    return None


def _are_sigils(inline: re.Match[str]) -> bool:
    """Whether each of the two dollars belongs to a name, as in a shell, in R or in assembly."""
    text, inner = inline.string, inline[1]
    if not (_NAME.match(text, inline.end()) and _NAME.match(inner)) or "^" in inner or _LATEX.search(inner):
        return False
    is_cut_short = _BEFORE_NAME.search(inner) and len(inner.split()[0]) > 1
    return bool(is_cut_short or inner.count("{") != inner.count("}") or _COLUMN.match(text, inline.start()))


def _is_maths(inline: re.Match[str]) -> bool:
    inner, following = inline[1], inline.string[inline.end() : inline.end() + 1]
    if _are_sigils(inline):
        return False
    if following.isdigit() and (inner[0].isdigit() or not _MATHS.search(inner)):
        return False
    if _SETTING.match(inner) and not _LATEX.search(inner):
        return False
    # In `$x = 1, and $y$` the second dollar opens a formula.
    if following.strip(" .,;:)\n") and inner[0] != " " and re.search(r"(?:^|\s)[a-z]{2,},? \(?$", inner):
        return False
    return (
        inner == inner.strip()
        or bool(_MATHS.search(inner) and not re.match(r"[\d.,]+ [a-z]{2}", inner))
        or (len(inner.split()) == 1 and not inner[0].isdigit())
    )
