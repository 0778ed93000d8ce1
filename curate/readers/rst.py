"""reStructuredText, rewritten in place as Markdown. Docutils gives no columns, and stops at Sphinx's directives."""

import re
from collections.abc import Iterator

from curate.model.passage import Change, Passage
from curate.model.patterns import lazy
from curate.readers.markdown import cards
from curate.readers.markdown.cards import glossary
from curate.readers.markdown.reader import translated
from curate.readers.source import Reading, SourceText

_UNDER = r"(?:\n(?:[ \t]*\n)*(?P={0})[ \t]+\S[^\n]*)*+"
_BLOCK = lazy(
    r"""^(?:
      (?P<over>(?P<top>[^\w\s])(?P=top){2,}[ ]*\n[ ]*)?(?P<title>(?(over)|(?=\S))(?=[^\n]{0,9}?\w)[^\n]{1,300}+)\n
      (?P<under>(?P<mark>[^\w\s])(?P=mark){2,})[ ]*$
    | (?P<indent>[ \t]*)\.\.(?:[ ]+(?:\|[^|\n]+\|[ ]+)?(?P<directive>[\w:-]+?)::|[ ]+(?P<footnote>\[[^\]\n]+\])|(?=\s))
      (?P<argument>[^\n]*)(?P<content>"""
    + _UNDER.format("indent")
    + r""")
    | (?P<margin>[ \t]*)(?P<lead>[^\n]*)::[ ]*(?=\n[ \t]*\n)(?P<literal>"""
    + _UNDER.format("margin")
    + r""")
    | (?P<table>(?:[ \t]*(?:\+[-=+]+\+|\|[^\n]*\|)[ ]*(?:\n|\Z)){3,})
    | (?P<term>(?![-*+:|>#]|\d+[.)][ ])\S[^\n]{0,100})(?<![.:,])\n(?=[ \t]+\S)
    | (?P<hash>\#)
    | (?P<space>[ \t]{2,})(?=\S)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_INLINE = lazy(
    r"``[^`]{1,500}+``|:math:`[^`]{1,2000}+`|(?P<role>:[\w:-]{1,30}:)?`(?P<text>[^`<]{0,300}?)(?P<target>\s*<[^`<>]+>)?`(?P<link>_{1,2})?|\[[\w#*]+\]_"
)
_OPTIONS = lazy(r"(?:\n[ \t]+:[\w-]+:[^\n]*)*")
_MARGIN = lazy(r"(?<=\n)[ \t]+")
_PICTURES = ("image", "figure", "raw", "youtube")
_PROSE = frozenset(
    "note tip warning important hint admonition topic seealso caution danger attention error rubric definition theorem "
    "sidebar epigraph pull-quote highlights proof lemma example only container".split()
)


def read(source: SourceText) -> Reading:
    text = Passage.of(source.text, 0, len(source.text))
    text = text.replaced(_glossaries(text.text))
    text = text.replaced(_inline(text.text))
    return translated(
        text.replaced(_blocks(text.text)), source, lambda page: cards.apart(page, [glossary.definition_lists])
    )


def _glossaries(text: str) -> Iterator[Change]:
    """Moves the definition list of Sphinx's `glossary` to the margin."""
    for block in re.finditer(
        r"(?m)^()\.\. glossary::[^\n]*(?:\n[ \t]+:[\w-]+:[^\n]*)*((?:\n(?:[ \t]*\n)*[ \t]+\S[^\n]*)+)", text
    ):
        yield block.start(), block.start(2), ""
        margin = min(len(indent) for indent in re.findall(r"\n([ \t]+)\S", block[2]))
        # Here a blank line may stand between a term and its definition.
        lines = rf"(?<=\n)[ \t]{{{margin}}}(?:\S[^\n]*(\n(?:[ \t]*\n)+)(?=[ \t]{{{margin + 1}}}))?"
        for line in re.compile(lines).finditer(text, *block.span(2)):
            yield line.start(), line.start() + margin, ""
            yield from [(*line.span(1), "\n")] if line[1] else ()


def _inline(text: str) -> Iterator[Change]:
    for found in _INLINE.finditer(text):
        if found["link"] and found["target"]:
            yield found.start(), found.start("text"), "["
            yield found.end("text"), found.end(), f"]({''.join(found['target'].split())[1:-1]})"
        elif found["link"] or found["role"] in (":ref:", ":term:", ":doc:", ":abbr:", ":dfn:"):
            yield found.start(), found.start("text"), ""
            yield found.end("text"), found.end(), ""
        elif found[0][0] == "[":
            yield *found.span(), ""


def _blocks(text: str) -> Iterator[Change]:
    styles: list[tuple[str, bool]] = []
    for block in _BLOCK.finditer(text):
        if block["title"]:
            style = block["mark"], bool(block["over"])
            styles += [style] * (style not in styles)
            yield block.start(), block.start("title"), "#" * (styles.index(style) + 1) + " "
            yield block.end("title"), block.end(), ""
        elif block["argument"] is not None:
            yield from _directive(block)
        elif block["lead"] is not None:
            yield block.end("lead"), block.end("lead") + 1, ""
            yield from _fenced(*block.span("literal")) if block["literal"] else ()
        elif block["table"]:
            yield from _fenced(*block.span())
        elif block["term"]:
            yield block.end(), block.end(), ": "
        else:
            # Markdown would take these for a heading, or for code.
            yield *block.span(), "-" if block["hash"] else " "


def _fenced(start: int, end: int, opener: str = "\n~~~~\n", closer: str = "\n~~~~\n") -> Iterator[Change]:
    yield start, start, opener
    yield end, end, closer


def _prose(text: str, at: int, end: int) -> Iterator[Change]:
    """The content of a directive loses its margin, and may hold maths."""
    while margin := _MARGIN.search(text, at, end):
        nested = _BLOCK.match(text, margin.start(), end)
        if nested and nested["directive"] == "math":
            yield from _directive(nested)
            at = nested.end()
        else:
            yield *margin.span(), " "
            at = margin.end()


def _directive(block: re.Match[str]) -> Iterator[Change]:
    name, text = block["directive"] or "", block.string
    options = _OPTIONS.match(text, block.start("content"))
    content = options.end() if options else block.start("content")
    if name == "math":
        yield block.start(), block.start("argument"), "$$"
        content += len(text[content : block.end()]) - len(text[content : block.end()].lstrip())
        yield block.start("content"), content, " "
        yield from (
            (*gap.span(), " \\\\\n")
            for gap in re.compile(r"(?<=\S) *\n(?:[ \t]*\n)+").finditer(text, content, block.end())
        )
        yield block.end(), block.end(), "$$"
    elif name in _PICTURES:
        yield *block.span(), "![]()"
    elif name in _PROSE or block["footnote"]:
        yield block.start(), block.start("argument"), ""
        yield from _prose(text, content, block.end())
    elif name and name != "contents":
        yield from _fenced(*block.span())
    else:
        yield *block.span(), ""
