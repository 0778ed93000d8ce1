"""A field that may be HTML, as the text that it shows."""

import html
import re
from collections.abc import Iterator

from curate.model.passage import Change, Passage
from curate.readers.regions import labelled

ENTITY = r"(?P<entity>&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});)"
SCRIPT = r"<(?P<script>sup|sub)>|(?P<closed></su[pb]>)"
_BREAKS = "br|div|p|li|ul|ol|tr|hr|h[1-6]|blockquote|table"
_STYLES = "b|i|u|s|em|strong|span|font|a|mark|small|big|td|th|tbody|thead|center|anki-mathjax"
# A letter between `<` and `>`, with more words and no `=`, is a part of two inequalities.
HTML = re.compile(
    rf"{ENTITY}|{SCRIPT}|<!--.*?(?:-->|\Z)|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)>|\Z)"
    rf"|(?!<[a-z] +[^<>= /][^<>=]*>)(?:(?P<break></?(?:{_BREAKS})(?:[\s/][^<>]*)?>)|</?(?:{_STYLES})(?:\s[^<>]*)?>)",
    re.IGNORECASE | re.DOTALL,
)
# Markup that is used, not named: an entity, a closed element, a tag with an attribute, a break beside text.
_IN_USE = re.compile(
    rf"{ENTITY}|<(?P<name>{_BREAKS}|{_STYLES}|su[pb]|script|style)\b[^<>]*>.{{0,5000}}?</(?P=name)>"
    rf"|<(?:{_BREAKS}|{_STYLES}|img)\s+[\w-]+=[^<>]*>|\}}<!--.{{0,100}}?-->\}}"
    r"|(?<=[^\s\"'(])<[bh]r ?/?>|<[bh]r ?/?>(?=[\w<])|\S\s+<[bh]r ?/?>\s+(?!tags?\b|elements?\b)\S",
    re.IGNORECASE | re.DOTALL,
)
_CODE_SPAN = re.compile(r"(`+)[^`]+\1")
_BLANK_LINES = re.compile(r"\n\s+")


def replacements(pattern: re.Pattern[str], text: str) -> Iterator[Change]:
    for match in pattern.finditer(text):
        if match["entity"]:
            new = " " if (character := html.unescape(match[0])).isspace() else character
        elif match["script"]:
            new = "^{" if match["script"].lower() == "sup" else "_{"
        else:
            new = "}" if match["closed"] else "\n" if match["break"] else ""
        yield *match.span(), new


def is_plainly_html(text: str) -> bool:
    """For a field whose format does not say. One that is a single entity, or all tags, is about them."""
    if ("<" not in text and "&" not in text) or re.fullmatch(ENTITY, text.strip()):
        return False
    return bool(_IN_USE.search(_CODE_SPAN.sub("x", text)) and HTML.sub(lambda tag: tag["entity"] or "", text).strip())


def field(passage: Passage, is_html: bool | None = None) -> Passage:
    """A cell or field, ready for the rules. `is_html` is what its format says, if anything."""
    if is_plainly_html(passage.text) if is_html is None else is_html:
        passage = without_gaps(passage, passage.replaced(replacements(HTML, passage.text)))
    return labelled(passage.stripped())


def without_gaps(written: Passage, shown: Passage) -> Passage:
    """Beside anything that may be markup, blank lines and indents are only layout."""
    if "<" not in written.text and "&" not in written.text:
        return shown
    return shown.replaced((*gap.span(), "\n") for gap in _BLANK_LINES.finditer(shown.text))
