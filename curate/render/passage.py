"""Renders a passage. Its regions say what is maths, code or a picture, so that no second parser can disagree."""

import base64
import html
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from curate.model.passage import Passage, Region
from curate.model.patterns import lazy
from curate.readers.html import ENTITY
from curate.readers.regions import DISPLAY, edited
from curate.render.code import coloured
from curate.render.embeds import Embed, embed
from curate.render.prose import TAGS, prose
from curate.render.slots import TOKEN, Mark, Slots

_ANGLE = lazy(
    r"(?P<address><(?:https?|mailto):[^\s<>]+>)"
    r"""|<(?P<end>/)?(?P<name>[a-zA-Z][\w-]*)(?P<rest>\s+[\w:-]+(?:\s+[\w-]+)*\s*=(?:"[^"]*"|[^<>"])*|\s+open|\s*/?)>|<"""
)
_MEDIA = ("img", "audio", "video", "source", "iframe", "embed")
_LAYOUT = lazy(r"(?i)<br ?/?>|</?(?:div|span|p)\b(?: [\w-]+=[^<>]*)?>")
_LANGUAGE = lazy(r"[`~]{3,} *(?:\{code[\w-]*\} *|\{\.?)?([\w+#-]*)")
_ADMONITION = lazy(r'(?:!!!|\?\?\?\+?|===[!+]?|:{3,}|`{3,}) *(?:ad-|\{)?([\w-]*)\}?[ "]*([^"\n]*)')
_CONTROLS = lazy("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Display(NamedTuple):
    """How a page or an app shows things. Each gives HTML, which is trusted.

    `maths` is given LaTeX, which holds a `TOKEN` for each end of a mark that enters it, and whether it is a display.
    `guard` is given the HTML of prose and code, to escape what its app would obey. Unless it `is_styled`, the
    author's colours and alignment are left out.
    """

    maths: Callable[[str, bool], str]
    embed: Callable[[Embed], str]
    guard: Callable[[str], str] = str
    is_styled: bool = True


def rendered(passage: Passage, display: Display, marks: Sequence[Mark] = ()) -> str:
    return _Rendering(passage, display, marks).html()


def tex_of(written: str) -> str:
    """A formula without the HTML and the marks of a quotation that stand in it."""
    tex = re.sub(ENTITY, lambda found: html.unescape(found[0]), _LAYOUT.sub("\n", written)).replace("\xa0", " ")
    if all(line.lstrip().startswith(">") for line in tex.split("\n")[1:]):
        tex = re.sub(r"\n[ \t>]*", "\n", tex)
    return tex.strip()


class _Rendering:
    def __init__(self, passage: Passage, display: Display, marks: Sequence[Mark]) -> None:
        self.display, self.slots = display, Slots(passage.text)
        changes = []
        for mark in sorted(marks, key=lambda mark: (mark.whole.start, -mark.whole.end)):
            opener, closer = self.slots.pair(mark)
            changes += [(mark.whole.start, mark.inner.start, opener), (mark.inner.end, mark.whole.end, closer)]
        self.passage = edited(passage, sorted(changes, key=lambda change: change[:2]))
        self.text = _CONTROLS.sub(" ", self.passage.text)
        self.tags = {(found["end"] or "") + (found["name"] or "").lower() for found in _ANGLE.finditer(self.text)}

    def html(self) -> str:
        parts, done = [], 0
        for region in self.passage.regions:
            if (new := self._region(region)) is not None:
                # A backslash before it must not escape a tag.
                parts += [re.sub(r"\\\Z", "&#92;", self._prose(self.text[done : region.start])), new]
                done = region.end
        text = "".join([*parts, self._prose(self.text[done:])])
        return self.slots.filled(self.display.guard(prose(text, self.display.is_styled)))

    def _prose(self, text: str) -> str:
        return _ANGLE.sub(self._angle, text)

    def _region(self, region: Region) -> str | None:
        """What replaces the region in the Markdown, or None to leave it as it is."""
        whole, inner = self.text[region.start : region.end], self.text[slice(*region.inner)]
        match region.kind:
            case "maths":
                is_display = whole.startswith(DISPLAY)
                formula = self.slots.hoisted(inner, lambda tex: self._maths(tex, is_display), is_maths=True)
                return f"<div>{formula}</div>" if is_display else formula
            case "code":
                code = html.unescape(inner) if whole.startswith("<") and whole != inner else inner
                return self._code(html.escape(code.strip() or code, quote=False))
            case "block":
                return self._block(whole, inner)
            case "image":
                return self.slots.hoisted(whole, self._embed)
            case "link" if whole.startswith("[["):
                target, _, label = inner.replace("\\|", "|").partition("|")
                return self._prose(label or re.sub(r"#(?=\w)", " › ", target.partition("#^")[0].lstrip("#")))
            case "markup":
                return self._markup(whole)
        return None

    def _maths(self, tex: str, is_display: bool) -> str:
        return self.slots.hold(self.display.maths(tex_of(tex), is_display))

    def _code(self, escaped: str) -> str:
        return self.slots.hold(f"<code>{self.display.guard(escaped)}</code>")

    def _block(self, whole: str, code: str) -> str:
        if whole.startswith("<svg") and whole != code:
            return self.slots.hoisted(whole, self._drawing)
        if whole.startswith("<pre") and whole != code:
            code = html.unescape(re.sub(r"^[^>]*>|</?[a-zA-Z][^<>]*>", "", re.sub(r"<br ?/?>|<div>", "\n", code)))
        elif whole.startswith(("<script", "<style")) and whole != code:
            return ""
        # In a quotation, the margin of the closing fence is that of every line.
        if ">" in (margin := code.rpartition("\n")[2]) and not margin.strip(" \t>") and whole[0] in "`~":
            code = re.sub(rf"(?m)^{re.escape(margin.rstrip())} ?", "", code)
        elif whole == code and not code[0].isspace():
            # Its first line has lost its indent.
            code = "    " + code
        code = textwrap.dedent(code).strip("\n").rstrip()
        language = None if TOKEN.search(code) else _LANGUAGE.match(whole)
        return f"<pre>{self._code(coloured(code, language[1] if language else ''))}</pre>"

    def _drawing(self, svg: str) -> str:
        """Shows an SVG as a picture, in which no script runs."""
        svg = svg if "xmlns=" in svg else svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        address = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        return self.slots.hold(self.display.embed(Embed(address)))

    def _embed(self, written: str) -> str:
        if found := embed(written):
            return self.slots.hold(self.display.embed(found))
        return "" if written.startswith("<") else written

    def _markup(self, whole: str) -> str | None:
        if whole.startswith("<!--") and not whole.endswith("-->"):
            return None
        if whole.startswith(("<!--", "%%", "{/*", "{#", "{:")) or re.fullmatch(r"\{[a-z:]+\}|~{3,}", whole):
            return ""
        if found := _ADMONITION.match(whole):
            title = "" if found[2].startswith(".") else found[2] or found[1].capitalize()
            return title and f"<strong>{title}</strong>"
        if role := re.fullmatch(r":\w+:(`.*`)", whole):
            return role[1]
        return "" if whole in ("[latex]", "[/latex]") and any(self.passage.of_kind("maths")) else None

    def _angle(self, found: re.Match[str]) -> str:
        """Keeps a real tag, and escapes one that is only spoken of or only looks like a tag."""
        name, has_attributes = (found["name"] or "").lower(), "=" in (found["rest"] or "")
        if name in _MEDIA and has_attributes:
            return self.slots.hoisted(found[0], self._embed)
        is_paired = {name, f"/{name}"} <= self.tags or (found["end"] and (name in TAGS or name in _MEDIA))
        is_tag = name and (is_paired or has_attributes or name in ("br", "hr", "li", "tr", "td"))
        return found[0] if found["address"] or is_tag else "&lt;" + found[0][1:].replace("<", "&lt;")
