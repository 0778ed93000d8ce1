"""A field that may be HTML, as the text that it shows."""

import html
import re
from collections.abc import Iterator

from curate.model.passage import Change, Passage
from curate.model.patterns import lazy
from curate.readers.regions import labelled

ENTITY = r"(?P<entity>&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});)"
SCRIPT = r"<(?P<script>sup|sub)>|(?P<closed></su[pb]>)"
_BREAKS = "br|div|p|li|ul|ol|tr|hr|h[1-6]|blockquote|table|caption|d[ltd]|details|summary|figure|figcaption|section"
_STYLES = "b|i|u|s|em|strong|span|font|a|mark|small|big|t[dh]|tbody|thead|tfoot|center|ruby|del|ins|strike|abbr|cite"
_CODE = "pre|code|tt|kbd|samp"
# The elements whose tags become marks in the text.
MARKED = f"{_CODE}|su[pb]|rt|anki-mathjax"
_KNOWN = f"{_BREAKS}|{_STYLES}|{MARKED}"
# A letter between `<` and `>`, with more words and no `=`, is a part of two inequalities.
HTML = lazy(
    rf"{ENTITY}|<!--.*?(?:-->|\Z)|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)>|\Z)|<rp>[^<]*</rp>"
    r"|<(?P<drawn>svg|math)\b.{0,50000}?</(?P=drawn)>"
    r"|(?!<[a-z] +[^<>= /][^<>=]*>)<(?P<end>/)?(?P<name>[a-z][\w:-]{0,30})(?P<rest>[\s/][^<>]*)?>",
    re.IGNORECASE | re.DOTALL,
)
# Markup that is used, not named: an entity, a closed element, a tag with an attribute, a break beside text.
_IN_USE = lazy(
    rf"{ENTITY}|<(?P<name>{_KNOWN}|script|style)\b[^<>]*>.{{0,5000}}?</(?P=name)>"
    rf"|<(?:{_KNOWN}|img)\s+[\w-]+=[^<>]*>|\}}<!--.{{0,100}}?-->\}}"
    r"|(?<=[^\s\"'(])<[bh]r ?/?>|<[bh]r ?/?>(?=[\w<])|\S\s+<[bh]r ?/?>\s+(?!tags?\b|elements?\b)\S",
    re.IGNORECASE | re.DOTALL,
)
_BREAK_NAME, _CODE_NAME, _KNOWN_NAME = map(lazy, (_BREAKS, _CODE, f"{_KNOWN}|col|wbr"))
_MEDIA = ("img", "video", "audio", "iframe", "embed")
_MARKS = {"sup": ("^{", "}"), "sub": ("_{", "}"), "rt": ("[", "]")}
_TAG = lazy(r"</?[a-zA-Z]")
_BLANK = lazy(r"(?i)(?:\s|<br ?/?>|<\w[^<>]*>(?=.*</)|</\w+>)*+")
_CODE_SPAN = lazy(r"(`+)[^`]+\1")
_GAP = lazy(r"(?P<code>(?P<fence>`{3,}+)[^`\n]*\n.{0,50000}?\n(?P=fence))|\n\s+", re.DOTALL)
_LONGEST_ELEMENT = 50_000


def field(passage: Passage, is_html: bool | None = None) -> Passage:
    """A cell or field, ready for the rules. `is_html` is what its format says, if anything."""
    if is_plainly_html(passage.text) if is_html is None else is_html:
        passage = without_gaps(passage, passage.replaced(_changes(passage.text, 0, len(passage.text))))
    shown = labelled(passage.stripped())
    # An editor leaves breaks and empty elements in a blank field. Any other tag that is left is spoken of, like code.
    if not shown.regions or (is_html is None and _BLANK.fullmatch(shown.text)):
        return shown
    regions = (
        each._replace(kind="code") if each.kind == "markup" and _TAG.match(shown.text, each.start) else each
        for each in shown.regions
    )
    return Passage(shown.text, shown.anchors, tuple(regions))


def is_plainly_html(text: str) -> bool:
    """Whether a field is HTML, where its format does not say. A lone entity, or only tags, is text about HTML."""
    if ("<" not in text and "&" not in text) or re.fullmatch(ENTITY, text.strip()):
        return False
    return bool(_IN_USE.search(_CODE_SPAN.sub("x", text)) and ("&nbsp;" in text or _shown(text, 0, len(text)).strip()))


def without_gaps(written: Passage, shown: Passage) -> Passage:
    """Without blank lines and indents outside code, if the field may hold markup, where they are only layout."""
    if "<" not in written.text and "&" not in written.text:
        return shown
    return shown.replaced((*gap.span(), "\n") for gap in _GAP.finditer(shown.text) if not gap["code"])


def replacements(pattern: re.Pattern[str], text: str) -> Iterator[Change]:
    """For a pattern that holds `ENTITY`, `SCRIPT` and a group `break`. Whatever else it finds is removed."""
    for match in pattern.finditer(text):
        if match["entity"]:
            new = _character(match[0])
        elif match["script"]:
            new = _MARKS[match["script"].lower()][0]
        else:
            new = "}" if match["closed"] else "\n" if match["break"] else ""
        yield *match.span(), new


def _character(entity: str) -> str:
    return " " if (character := html.unescape(entity)).isspace() else character


def _shown(text: str, start: int, end: int) -> str:
    part = text[start:end]
    return Passage.of(part, 0, len(part)).replaced(_changes(part, 0, len(part), is_literal=True)).text


def _changes(text: str, at: int, end: int, is_literal: bool = False) -> Iterator[Change]:
    """Text `is_literal` inside code or maths, where no more of either can start."""
    closed = {name.lower() for name in re.findall(r"</([\w:-]+)", text[at:end])}
    is_in_row = False
    while tag := HTML.search(text, at, end):
        name, at = (tag["name"] or "").lower(), tag.end()
        if name in closed and not is_literal and (element := _literal(tag, end)):
            yield from element
            at = element[-1][1]
        elif name in ("td", "th") and not tag["end"]:
            yield *tag.span(), " | " if is_in_row else ""
            is_in_row = True
        elif not _stays(tag, name, closed):
            is_in_row = is_in_row and name not in ("tr", "table")
            mark = "\n" if _BREAK_NAME.fullmatch(name) else _MARKS.get(name, ("", ""))[bool(tag["end"])]
            yield *tag.span(), _character(tag[0]) if tag["entity"] else mark


def _stays(tag: re.Match[str], name: str, closed: set[str]) -> bool:
    """Whether a tag is kept: a picture, or a mere look-alike with an unknown name, no attribute and no end."""
    if not name:
        return bool(tag["drawn"])
    if name in _MEDIA:
        return not tag["end"]
    return not (_KNOWN_NAME.fullmatch(name) or name in closed or "=" in (tag["rest"] or ""))


def _literal(tag: re.Match[str], end: int) -> list[Change]:
    """If the tag opens code or maths, the changes that put it between the marks that Markdown and Anki use."""
    name, text = tag["name"].lower(), tag.string
    if tag["end"] or not (_CODE_NAME.fullmatch(name) or name == "anki-mathjax"):
        return []
    closing = re.compile(rf"(?i)</{name}\s*>").search(text, tag.end(), min(end, tag.end() + _LONGEST_ELEMENT))
    if not closing or not (inner := _shown(text, tag.end(), closing.start())).strip():
        return []
    ticks = "`" * (max(map(len, re.findall("`+", inner)), default=0) + 1)
    if name == "anki-mathjax":
        marks = ("\\[", "\\]") if re.search(r"block=[\"']?true", tag[0]) else ("\\(", "\\)")
    elif name == "pre" or "\n" in inner.strip():
        marks = (f"\n{ticks:`<3}\n", f"\n{ticks:`<3}\n")
    else:
        marks = (f"{ticks} ", f" {ticks}") if "`" in inner else (ticks, ticks)
    inside = _changes(text, tag.end(), closing.start(), is_literal=True)
    return [(*tag.span(), marks[0]), *inside, (*closing.span(), marks[1])]
