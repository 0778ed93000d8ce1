"""The text of notes as HTML for the page. Whatever the notes hold is escaped or cleaned on the way."""

import html
import re
from collections.abc import Sequence
from functools import partial
from itertools import cycle, pairwise

from curate.maths.syntax.macros import Macros
from curate.model.passage import Passage, Span
from curate.readers.regions import edited, labelled
from curate.render.embeds import Embed, embed
from curate.render.passage import Display, rendered, tex_of
from curate.render.slots import TOKEN, Mark
from curate.report.page.excerpts import windows
from curate.report.page.mathml import MARKS, typeset

# Text, or a pair of the text and its HTML.
Rich = str | tuple[str, str]

_GAP = '<p class="gap">…</p>'
_MAY_BE_MARKED = re.compile(r"[`$\\\[<{]")
_MAY_BE_MARKDOWN = re.compile(r"[^\w ,.;?'’“”()/%-]|_|^\W|^\d")
_LATEX = re.compile(r"\\[a-zA-Z]|[_^]\{")


def line(text: str, macros: Macros, *, code_is_maths: bool = False) -> Rich:
    """A term or a message, with its maths typeset and nothing taken for Markdown."""
    regions = labelled(Passage.of(text, 0, len(text))).regions if _MAY_BE_MARKED.search(text) else ()
    pieces, done = [], 0
    for kind, start, end, inner in regions:
        whole, inside = text[start:end], text[slice(*inner)]
        if kind == "maths" or (kind == "code" and code_is_maths and _LATEX.search(inside)):
            new = typeset(tex_of(inside), True, macros, display=False) or _code(inside)
        elif kind in ("code", "block"):
            new = _code(inside)
        elif kind == "image" and whole.startswith(("!", "[sound", "<img src")) and (found := embed(whole)):
            new = _picture(found)
        elif whole in ("[latex]", "[/latex]"):
            new = ""
        else:
            continue
        pieces += [html.escape(text[done:start]), new]
        done = end
    return (text, "".join([*pieces, html.escape(text[done:])])) if pieces else text


def excerpt(passage: Passage, macros: Macros, marks: Sequence[Span] = ()) -> str:
    """The passage as its author sees it, in HTML. Of a long one, only the parts around the marks."""
    pieces, done = [], 0
    for start, end in windows(passage, marks):
        part = edited(passage, [(0, start, ""), (end, len(passage.text), "")])
        inside = [Span(max(start, a) - start, min(end, b) - start) for a, b in marks if a < min(b, end) and b > start]
        pieces += [_GAP * bool(passage.text[done:start].strip()), whole(part, macros, inside)]
        done = end
    return "".join(pieces) + _GAP * bool(passage.text[done:].strip())


def whole(passage: Passage, macros: Macros, marks: Sequence[Span] = ()) -> str:
    text = passage.text
    if not passage.regions and not _MAY_BE_MARKDOWN.search(text):
        edges = [0, *(edge for mark in marks for edge in mark), len(text)]
        parts = (html.escape(text[start:end]) for start, end in pairwise(edges))
        return "".join(f"<mark>{part}</mark>" if at % 2 else part for at, part in enumerate(parts))
    display = Display(partial(_maths, macros), _picture, is_styled=False)
    return rendered(passage, display, [Mark(mark, mark, "<mark>", "</mark>", enters_maths=True) for mark in marks])


def _maths(macros: Macros, tex: str, is_display: bool) -> str:
    """A mark goes inside the formula if that changes none of its signs, and otherwise around it."""
    plain = typeset(TOKEN.sub("", tex), True, macros, is_display)
    if plain is None:
        return _code(tex)
    if not TOKEN.search(tex):
        return plain
    ends = cycle(MARKS)
    marked = typeset(TOKEN.sub(lambda _: next(ends), tex), True, macros, is_display)
    is_faithful = (
        marked and 'class="mark"' in marked and re.sub("<[^<>]*>", "", marked) == re.sub("<[^<>]*>", "", plain)
    )
    return marked if marked and is_faithful else f"<mark>{plain}</mark>"


def _code(text: str) -> str:
    return f"<code>{html.escape(text)}</code>"


def _picture(found: Embed) -> str:
    """The page loads nothing, so it only names what a note shows."""
    name = "" if found.target.startswith("data:") else found.target.rpartition("/")[2]
    return f'<span class="embed">{html.escape((found.label or name or "picture")[:40])}</span>'
