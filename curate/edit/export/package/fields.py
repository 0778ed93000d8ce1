"""A side of an entry as a field of Anki: maths for MathJax, clozes in Anki's syntax, and nothing else that it obeys."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import count
from pathlib import Path

from curate.edit.export.item import references
from curate.edit.export.package.media import PICTURES, SOUNDS, Media, UnusableError, bare, folded, nearest
from curate.model.entry import Document
from curate.model.passage import Passage, Span
from curate.readers.markdown.excerpts import BLOCK_ID, Excerpts
from curate.readers.records import Cloze, clozes_in
from curate.readers.regions import labelled
from curate.render.embeds import Embed
from curate.render.passage import Display, rendered
from curate.render.slots import TOKEN, Mark

_OBEYED = r"(?i)\[(?=sound:|latex\]|\$\$?\]|anki:|\[type:)|\{(?=\{c[\d,])"
# In a cloze, `}}` would end it and `::` start its hint. A last `}` or `:` may come to stand before another.
_IN_CLOZE = rf"\}}(?=\}}|{TOKEN.pattern}|$)|:(?=:|{TOKEN.pattern}|$)"
_NUMBERS = re.compile(r"\{\{c([\d,]+)::")
# Anki makes no more cards of a note.
_MOST_CLOZES = 500


class FieldWriter:
    """`problems` has each file that a note shows and a card cannot: the note, the file's name, and why."""

    def __init__(self, documents: Iterable[Document], media: Media) -> None:
        self.media = media
        self.problems: dict[tuple[str, str], str] = {}
        self._pages = {Path(each.path).resolve(): each for each in documents if each.format == "markdown"}
        self._excerpts = cache(lambda path: Excerpts(self._pages[path]))

    def html(self, side: Passage, note: str, *, clozes: bool = False, is_embedded: bool = False) -> str:
        def guard(text: str) -> str:
            # MathJax sees through character references, so only an element can break up `\(` for it.
            return re.sub(r"\\(?=[(\[])", r"\\<span></span>", _guarded(text, clozes))

        def embed(found: Embed) -> str:
            return self._embed(found, note, clozes, is_embedded)

        display = Display(lambda tex, is_display: _maths(tex, is_display, clozes), embed, guard)
        return rendered(side, display, list(_marks(side, display)) if clozes and not is_embedded else ())

    def _embed(self, embed: Embed, note: str, clozes: bool, is_embedded: bool) -> str:
        target, label, width, is_name = embed
        suffix = Path(bare(target)).suffix.lower()

        def text(words: str) -> str:
            return _guarded(html.escape(words), clozes)

        def picture(address: str) -> str:
            size = f' width="{width}"' if width else ""
            return f'<img src="{text(address)}"{size}' + (f' alt="{text(label)}">' if label else ">")

        if target.startswith("data:image/"):
            return picture(target)
        if re.match(r"(?i)(?:https?:)?//", target):
            address = re.sub("^//", "https://", target)
            is_page = suffix in (*SOUNDS, ".pdf", ".html") or re.match(r"[^/]*//[\w.]*(?:youtu\.?be|vimeo)\b", address)
            return f'<a href="{text(address)}">{text(label or address)}</a>' if is_page else picture(address)
        try:
            if is_name and suffix not in (*PICTURES, *SOUNDS, ".pdf"):
                page, excerpt = self._excerpt(target, Path(note).resolve())
                # An embed within an embed is only named, so that none can go round in a circle.
                shown = text(target) if is_embedded else self.html(excerpt, page, clozes=clozes, is_embedded=True)
                return f"<blockquote>{shown}</blockquote>" if re.match(r"<(?:p|ul|ol|h\d)>", shown) else shown
            name = self.media.take(target, note)
        except UnusableError as error:
            self.problems[note, target] = str(error)
            name = re.sub(r".*/|^#\^.*", "", target) or label or "picture"
            return f'<span class="missing">{text(name)}</span>'
        return f"[sound:{name}]" if name.endswith(SOUNDS) else picture(name)

    def _excerpt(self, target: str, note: Path) -> tuple[str, Passage]:
        name, _, anchor = target.partition("#")
        file = name.removesuffix(".md") + ".md"
        path = nearest(file, self._by_name[folded(Path(file).name)], note.parent) if name else note
        # Logseq names a block without its page.
        for each in (path, None if name else self._by_block.get(anchor[1:])):
            if each in self._pages and (found := self._excerpts(each).at(anchor)):
                return self._pages[each].path, found
        raise UnusableError("is not among the notes")

    @cached_property
    def _by_name(self) -> defaultdict[str, list[Path]]:
        found = defaultdict(list)
        for path in self._pages:
            found[folded(path.name)].append(path)
        return found

    @cached_property
    def _by_block(self) -> dict[str, Path]:
        return {key: path for path, page in self._pages.items() for key in BLOCK_ID.findall(page.text)}


def is_blank(field: str) -> bool:
    return not html.unescape(re.sub(r'<span class="missing">[^<]*|<(?!img)[^<>]*>', "", field)).strip()


def cloze_numbers(field: str) -> list[int]:
    return sorted({int(number) for numbers in _NUMBERS.findall(field) for number in numbers.split(",")})


def _guarded(text: str, clozes: bool) -> str:
    return references(f"{_OBEYED}|{_IN_CLOZE}" if clozes else _OBEYED, text)


def _maths(tex: str, is_display: bool, clozes: bool) -> str:
    if clozes:
        tex = re.sub(rf"\}}(?=\}}|{TOKEN.pattern})", "} ", tex)
        # A command must take neither the answer for more of its name, nor a blank's brackets for an option.
        tex = re.sub(rf"(\\[a-zA-Z]+)(?={TOKEN.pattern})", r"\1 ", tex)
        tex = re.sub(rf"(\\\\\s*)(?={TOKEN.pattern})", r"\1{} ", tex)
    return ("\\[{}\\]" if is_display else "\\({}\\)").format(_guarded(html.escape(tex, quote=False), clozes))


def _marks(side: Passage, display: Display) -> Iterator[Mark]:
    """A mark for each cloze. One with no number that Anki can use gets the first unused one."""
    clozes = list(clozes_in(side.text))
    given = [_numbers(side.text, cloze) for cloze in clozes]
    unused = (number for number in count(1) if not any(number in numbers for numbers in given))
    hints: list[Span] = []
    for cloze, numbers in zip(clozes, given, strict=True):
        if any(start <= cloze.whole.start < end for start, end in hints):
            continue
        inner = _answer(side, cloze)
        hints.append(Span(inner.end, cloze.whole.end))
        hint = rendered(labelled(side.cut(inner.end + 2, max(inner.end + 2, cloze.whole.end - 2))), display)
        before = "{{c" + ",".join(map(str, numbers or [next(unused)])) + "::"
        yield Mark(cloze.whole, inner, before, f"::{hint}}}}}" if hint else "}}", enters_maths=True)


def _numbers(text: str, cloze: Cloze) -> list[int]:
    numbers = map(int, re.findall(r"\d{1,9}", text[cloze.whole.start : cloze.inner.start]))
    return [number for number in numbers if 0 < number <= _MOST_CLOZES]


def _answer(side: Passage, cloze: Cloze) -> Span:
    """The span of a cloze's answer. Two colons in its code or its maths start no hint."""
    start, end = cloze.inner.start, cloze.whole.end - 2
    for region in side.of_kind("code", "block", "maths"):
        if start <= region.start <= cloze.inner.end < region.end <= end:
            colons = side.masked(fill="x").find("::", region.end, end)
            return Span(start, end if colons < 0 else colons)
    return cloze.inner
