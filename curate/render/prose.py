"""Markdown whose maths, code and pictures are already tokens, as clean HTML."""

import re
from collections.abc import Iterator
from functools import cache

import mistune
import nh3
from mistune.plugins.url import parse_url_link

from curate.model.patterns import lazy
from curate.render.slots import BLOCK_TAGS, TOKEN
from curate.text.words import is_unfinished

_INLINE_TAGS = (
    "a abbr b big br center cite code del em font i ins kbd mark q rp rt ruby s small span strike strong sub sup tt u"
)
TAGS = frozenset([*_INLINE_TAGS.split(), *BLOCK_TAGS.replace("h[1-6]", "h1|h2|h3|h4|h5|h6").split("|")])
_ATTRIBUTES = {"a": {"href"}, "ol": {"start"}, "font": {"color"}, "*": {"style", "dir", "colspan", "rowspan"}}
# Black and backgrounds come with pasted text, and cannot be read in a dark theme.
_STYLE = lazy(
    r"(?<![\w-])(?:color|text-align|font-weight|font-style|text-decoration): *"
    r"(?!black|#0+\b|rgb\(0, *0, *0\))(?:#?[\w -]+|rgba?\([\d ,.]+\))(?=;|$)"
)
_LINE_START = r"(?m)^([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)"
_ITEM = lazy(r"([-*+]|\d{1,9}[.)])(?: +|$)")
_REWRITES = (
    # A sign between two operands is no emphasis.
    (r"(?<![\w*)])\*\w+\*|(?<=[A-Za-z\d)\]])(\*(?=[A-Za-z\d(])|\*\*(?=\d++(?!\*\*))|==(?=[A-Za-z\d]))",
     lambda found: "".join(f"\\{sign}" for sign in found[1]) if found[1] else found[0]),
    (r"\^\^(?=\S)(.+?)\^\^", r"<mark>\1</mark>"),
    # Outliners leave empty items, whose bullet Markdown would take for the line under a heading.
    (r"(?m)(?<=\n)( *)- *$(?!\s*\n\1 +\S)\n?", ""),
    (r"(?m)^( *)- *(?=\n\s*\S)", r"\1- <p></p>"),
    # After a display, a full stop would stand alone on its line.
    (r"(?m)(?<=⸣</div>) ?[.,] *$", ""),
    # Logseq's admonitions.
    (rf"{_LINE_START}#\+(?:BEGIN_(\w+)|END_\w+) *$",
     lambda found: found[1] + (f"<strong>{found[2].capitalize()}</strong>" if found[2] else "<p></p>")),
    (r"\{@\{|\}@\}", ""),
    (r"\[\^([\w-]+)\]:?", r"<sup>\1</sup>"),
    (rf"{_LINE_START}\[([ xX])\] ", lambda found: found[1] + ("☐ " if found[2] == " " else "☑ ")),
    (rf"{_LINE_START}\[!(\w+)[\w|-]*\][-+]? *(.*)",
     lambda found: f"{found[1]}<strong>{found[3] or found[2].capitalize()}</strong>"),
)  # fmt: skip
# A long line that stops in the middle of a sentence was wrapped by an editor.
_WRAPPED = lazy(r"(?m)^(?![ \t]*[#|])(?=.{60}).*[\w,⸣)](?= ?\n[ \t]*[a-z]{2})")
_STOP = lazy(r"""[.!?:][)"'”’*_ ]{0,3}\Z""")
# Alone on a side, `> 5`, `- 3`, `1984.` and `***` are answers.
_BLOCK_LINE = lazy(r"(?:[-*+>]|#{2,6}) +[^\d\s]|# [A-Z]")
_GAP = r"(?:\s|<br(?: /)?>)*+"
_LAYOUT = lazy(rf"(?:(?<!\s)(?<!<br>)(?<!<br />){_GAP})?(</?(?:{BLOCK_TAGS})\b[^<>]*>){_GAP}")


def prose(text: str, is_styled: bool) -> str:
    text = "\n".join(_nested(text)).strip()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if "\n" in text or _BLOCK_LINE.match(text):
        html = _markdown(False)("\n\n".join(map(_unwrapped, text.split("\n\n"))))
    else:
        html = _markdown(True)(text)
    html = _LAYOUT.sub(r"\1", str(html))
    clean = _LAYOUT.sub(r"\1", _cleaner(is_styled).clean(html)).replace("<p></p>", "").replace("<br>\n", "<br>").strip()
    return clean[3:-4] if re.fullmatch(r"(?s)<p>(?:(?!<p>).)*</p>", clean) else clean


def _unwrapped(paragraph: str) -> str:
    """With no stop at its end, a line that could end there may be a statement, and is not joined to the next."""
    has_stop = _STOP.search(paragraph)
    ends = {line.end() for line in _WRAPPED.finditer(paragraph) if has_stop or is_unfinished(line[0])}
    return re.sub(r" ?\n[ \t]*", lambda gap: " " if gap.start() in ends else gap[0], paragraph)


def _nested(text: str) -> Iterator[str]:
    """Its lines, each under the last item that is indented less. Markdown wants exact indents, and outliners do not."""
    items: list[tuple[int, int]] = []
    for line in text.expandtabs(4).split("\n"):
        words = line.lstrip(" ")
        indent = len(line) - len(words)
        while words and items and items[-1][0] >= indent:
            items.pop()
        margin = items[-1][1] if items else 0
        if bullet := _ITEM.match(words):
            items.append((indent, margin + len(bullet[1]) + 1))
            words = f"{bullet[1]} {words[bullet.end() :]}" if words[bullet.end() :] else bullet[1]
        yield words and " " * margin + words


@cache
def _markdown(is_inline: bool) -> mistune.Markdown:
    plugins = ["strikethrough", "mark", "table", *(f"mistune.plugins.table.table_in_{at}" for at in ("quote", "list"))]
    markdown = mistune.create_markdown(escape=False, hard_wrap=True, plugins=plugins)
    markdown.inline.register("url_link", r"""https?://[^\s<⸢]+[^<⸢.,:;"')\]*\s]""", parse_url_link)
    # The reader knows which indented lines are code, and Markdown goes on inside and after an HTML element.
    for rules in (markdown.block.rules, markdown.block.list_rules, markdown.block.block_quote_rules):
        rules[:] = ["blank_line"] if is_inline else [rule for rule in rules if rule not in ("indent_code", "raw_html")]
    return markdown


@cache
def _cleaner(is_styled: bool) -> nh3.Cleaner:
    attributes = {tag: names if is_styled else names - {"style", "color"} for tag, names in _ATTRIBUTES.items()}
    return nh3.Cleaner(tags=set(TAGS), attributes=attributes, attribute_filter=_attribute, link_rel=None)


def _attribute(tag: str, name: str, value: str) -> str | None:
    """The value to keep, if any. A token would become HTML inside it, and a relative link leads nowhere."""
    if TOKEN.search(value) or (name == "href" and not re.match(r"https?://|mailto:", value)):
        return None
    return "; ".join(_STYLE.findall(value)) or None if name == "style" else value
