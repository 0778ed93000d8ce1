"""What a reference may lead to: an entry, a heading or a file."""

import os
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from curate.analysis.pairs.index import Index
from curate.model.entry import Document
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.text.terms import topic
from curate.text.words import folded

# A heading, or a name that Pandoc, HTML or Obsidian gives a place.
# Each starts with a fixed character, which is quick to look for.
_ANCHORS = (
    lazy(r"\n[ \t>-]*#+ (?=([^\n{]+))"),
    lazy(r"\{(?:: ?)?#([^\s}]+)"),
    lazy(r"""<[^<>]*? (?:id|name)=["']?([^"'\s>]+)"""),
    lazy(r"(?m)(\^(?<= \^)[\w-]+) *$"),
)
_ADDRESS = lazy(r"(?<=\])\([^()]*\)|<[^<>]*>")


class Targets:
    def __init__(self, index: Index) -> None:
        self._context, self._whole, self.looked_for = index.context, index.whole, index.looked_for
        self._analyses, self._paths = index.analyses, set(index.whole)
        self._passed_over, self._vaults = index.passed_over, cache(self._vaults_around)

    @cached_property
    def _unread(self) -> set[str]:
        return {name.lower() for path in map(PurePosixPath, self._passed_over) for name in (path.name, path.stem)}

    def own_references(self, note: Note) -> list[str]:
        """Its `see_also`, unless that is the page's, which all of its entries share."""
        own = note.entry.fields.get("see_also", ())
        is_shared = note.number and own == self._analyses[note.path].notes[0].entry.fields.get("see_also")
        return [] if is_shared else [name for name in own if isinstance(name, str)]

    def has_entry(self, name: str) -> bool:
        has = self._whole.files_with
        return bool(has(topic(name).key)) or any(has(f"={each}") for each in self._context.library.named(name))

    def has_page(self, name: str) -> bool:
        return name.lower() in self._unread or self.has_entry(name)

    def has_file(self, link: str, source: str) -> bool:
        """Whether the link leads to a file.

        Site generators link to `page.html` or `page` for `page.md`, and Obsidian finds a file anywhere in its vault.
        """
        folder = os.path.dirname(source)
        paths = (os.path.join(start, link.rstrip("/")) for start in (folder, *map(str, self._vaults(folder))))
        names = (name for path in paths for name in (path, f"{os.path.splitext(path)[0]}.md"))
        if any(self._exists(normalize(form, name)) for name in names for form in ("NFC", "NFD")):
            return True
        return bool(self._vaults(folder)) and self.has_page(PurePosixPath(link).name.removesuffix(".md"))

    def lacks_anchor(self, page: str, anchor: str) -> bool:
        """Whether a Markdown page of this name was read, and has no such heading."""
        stem, has = PurePosixPath(page).name.removesuffix(".md"), self._whole.files_with
        return bool(has(_anchor_key(stem, ""))) and not has(_anchor_key(stem, anchor))

    def _vaults_around(self, folder: str) -> list[Path]:
        ways_up = (Path(folder, *[os.pardir] * steps) for steps in range(len(Path(folder).resolve().parts)))
        return [top for top in ways_up if self._exists(str(top / ".obsidian"))]

    def _exists(self, path: str) -> bool:
        # In an earlier commit, a note exists though the disk has lost it.
        if os.path.normpath(path).replace(os.sep, "/") in self._paths:
            return True
        if path not in self.looked_for:
            self.looked_for[path] = os.path.exists(path)
        return self.looked_for[path]


def names_in(document: Document, notes: list[Note]) -> set[str]:
    """The keys of all that a reference to the file, to an entry in it or to one of its headings may say."""
    stem = PurePosixPath(document.path).stem
    # Logseq saves the page `stats/priors: why` as `stats___priors%3A why`, and `stats` is then a page too.
    pages = {topic(part).key for part in unquote(stem).replace("___", "/").split("/")}
    found = {*pages, *(key for note in notes for key in (*note.keys.names, note.keys.term))}
    if document.format == "markdown":
        text = f"\n{document.text}"
        anchors = {*(name for each in _ANCHORS for name in each.findall(text)), *(note.term for note in notes)}
        found |= {_anchor_key(stem, anchor) for anchor in ("", *anchors)}
    return found


def _anchor_key(page: str, anchor: str) -> str:
    """Apps differ in how they spell a heading in a link, so only its letters count."""
    return f"{_letters(page)}#{_letters(_ADDRESS.sub('', anchor))}"


@lru_cache(maxsize=16)
def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, folded(text)))
