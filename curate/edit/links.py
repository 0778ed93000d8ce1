"""Keeps links working when the entry that they lead to is renamed, or gives way to another.

A link follows only if its page and its heading are certain. If anything else that could be a link has the heading's
words, `CurateError` says where, and the heading stays.
"""

import posixpath
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from string import digits
from typing import NamedTuple
from urllib.parse import quote, unquote

from curate.edit import removal
from curate.edit.headings import Headings, keys, slug
from curate.edit.mentions import Link, Mention, Mentions, Syntax, letters, words
from curate.edit.proof import Edit
from curate.edit.vault import Vault
from curate.engine.collection import Collection
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.passage import Span
from curate.text.dictionary import is_word

# A link cannot hold these, or apps differ on the anchor that they give.
_UNLINKABLE = re.compile(r"[][|#^<>{}\r\n]|&#?\w+;|\b_|_\b")

# A page, and the letters of a heading in it. None is anywhere.
Destination = tuple[str, str] | None


class Name(NamedTuple):
    """What a link may call a place: a heading, or a term that is none. `term` is that of any entry that it starts."""

    path: str
    span: Span
    text: str
    is_heading: bool
    term: str = ""


class Links:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._headings, self._by_destination = cache(self._read_headings), cache(self._sort)

    def renaming(self, note: Note, edit: Edit) -> tuple[Name, Name] | None:
        """The name before and after, if the edit changes the note's term or a heading in its answer."""
        if note.format == "anki":
            return None
        old = self._name(note)
        if heading := self._headings(note.path).at(edit.span.start):
            old = old if old.span == heading.span else Name(note.path, *heading, is_heading=True)
            part = Span(edit.span.start - heading.span.start, edit.span.end - heading.span.start)
        elif note.entry.is_titled and (within := note.entry.term.part(edit.span)):
            old, part = old._replace(text=note.term, is_heading=False), within
        else:
            return None
        return old, old._replace(text=old.text[: part.start] + (edit.text or "") + old.text[part.end :], term="")

    def renamed(self, note: Note, edit: Edit) -> list[tuple[str, Edit]]:
        """The edits that keep links working after this one."""
        if not (names := self.renaming(note, edit)):
            return []
        old, new = names
        if any(each.span != old.span for each in self._headings(old.path).namesakes(new.text)):
            # Links to the heading that has the new name may come here instead.
            self._must_be_none(chain(self._inbound(new), self._inbound(old)))
        edits = []
        for mention in self._inbound(old, _misspelt(old, new)):
            link, part = self._certain(mention, old)
            edits += self._edits(mention, part, self._anchor(mention, link, part, old, new))
        return edits

    def must_be_unused(self, gone: Note) -> None:
        for name in self._names_in(gone):
            self._must_be_none(each for each in self._outside(gone, name) if not self._names_a_file(each))

    def redirected(self, gone: Note, kept: Note) -> list[tuple[str, Edit]]:
        """The edits that lead the links of an entry that goes to the one that is kept."""
        new, edits = self._name(kept), []
        own, *inner = self._names_in(gone)
        for old in inner:
            self._must_be_none(each for each in self._outside(gone, old) if not self._outlives(each, old, kept))
        for mention in self._outside(gone, own):
            link = mention.link
            if link and _names_no_heading(link):
                if not self._names_a_file(mention) and gone.term.lower() != kept.term.lower():
                    edits += self._edits(mention, link.to, self._term(mention, link, gone, kept))
            elif not self._outlives(mention, own, kept):
                link, part = self._certain(mention, own)
                edits += self._edits(mention, link.to, self._address(mention, link, part, own, new))
        return edits

    @cached_property
    def _vault(self) -> Vault:
        return Vault(self._collection)

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._vault.texts)

    def _text(self, path: str) -> str:
        analyses = self._collection.analyses
        return analyses[path].document.text if path in analyses else self._vault.texts.get(path, "")

    def _read_headings(self, path: str) -> Headings:
        return Headings(path, self._text(path))

    def _name(self, note: Note) -> Name:
        span = note.entry.term.span()
        heading = self._headings(note.path).at(span.start)
        return Name(note.path, *(heading or (span, note.term)), is_heading=bool(heading), term=note.term)

    def _names_in(self, note: Note) -> list[Name]:
        """Its own, and then those of the headings in its answer."""
        own, lines = self._name(note), removal.lines(self._collection.analyses[note.path], note.number)
        inner = (each for each in self._headings(note.path).within(lines) if each.span != own.span)
        return [own, *(Name(note.path, *each, is_heading=True) for each in inner)]

    def _inbound(self, name: Name, telling: Iterable[str] = ()) -> Iterator[Mention]:
        """All that spells the name, or one of the `telling` words, and does not certainly lead elsewhere."""
        own, seen = sorted(keys(name.text) | keys(name.term or name.text)), set()
        groups = [self._by_destination(self._mentions.of_name, key) for key in own]
        groups += [self._by_destination(self._mentions.of_word, word) for word in telling]
        places = [None, *((name.path, key) for key in own)]
        for mention in chain.from_iterable(group.get(place, ()) for group in groups for place in places):
            if mention not in seen and not _is_in(mention, name.path, name.span):
                seen.add(mention)
                yield mention

    def _outside(self, gone: Note, name: Name) -> Iterator[Mention]:
        lines = removal.lines(self._collection.analyses[gone.path], gone.number)
        return (mention for mention in self._inbound(name) if not _is_in(mention, gone.path, lines))

    def _sort(self, find: Callable[[str], Iterable[Mention]], key: str) -> dict[Destination, list[Mention]]:
        """Done once for each key, as every page of a vault may have the same heading."""
        found = defaultdict(list)
        for mention in find(key):
            for destination in self._destinations(mention, key):
                found[destination].append(mention)
        return found

    def _destinations(self, mention: Mention, key: str) -> set[Destination]:
        link = mention.link
        if not link or not (page := self._vault.page(link.page, mention.path)):
            return {None}
        if not link.parts:
            return {None} if letters(link.page) == key else set()
        parts = [self._written(mention, link, part) for part in link.parts]
        for part in parts:
            if not any(_is_form(link, part, each.text) for each in self._headings(page).namesakes(part)):
                return {None}
        # `#a-1` is the anchor of "A 1", but only until there is a second "A".
        ending = digits if link.syntax is Syntax.ADDRESS else ""
        return {(page, each) for name in map(letters, parts) for each in (name, name.rstrip(ending))}

    def _written(self, mention: Mention, link: Link, part: Span) -> str:
        written = self._text(mention.path)[slice(*part)]
        return (unquote(written) if link.syntax is Syntax.ADDRESS else written).strip()

    def _exact(self, mention: Mention, name: Name) -> list[Span]:
        """The parts of a link to the name's page that are an exact form of it."""
        link = mention.link
        if not link or not name.is_heading or self._vault.page(link.page, mention.path) != name.path:
            return []
        return [part for part in link.parts if _is_form(link, self._written(mention, link, part), name.text)]

    def _certain(self, mention: Mention, name: Name) -> tuple[Link, Span]:
        """The link, and its part that can mean only this heading."""
        parts = self._exact(mention, name)
        if not mention.link or len(parts) != 1 or len(self._headings(name.path).namesakes(name.text)) != 1:
            raise self._broken(mention)
        return mention.link, parts[0]

    def _outlives(self, mention: Mention, old: Name, kept: Note) -> bool:
        """Whether a heading of the same name in the same page serves the link: an earlier one, or the kept entry's."""
        left = [each for each in self._headings(old.path).namesakes(old.text) if each.span != old.span]
        if not left or not mention.link or len(mention.link.parts) != 1 or not self._exact(mention, old):
            return False
        # Apps take the first heading of a name.
        first = Name(old.path, *left[0], is_heading=True)
        is_kept = kept.path == old.path and any(each.span == first.span for each in self._names_in(kept))
        return bool(self._exact(mention, first)) and (is_kept or first.span < old.span)

    def _names_a_file(self, mention: Mention) -> bool:
        """In Org, `[[A]]` is a heading whatever the files are called."""
        link = mention.link
        if not link or not _names_no_heading(link) or mention.path.lower().endswith(".org"):
            return False
        return self._vault.has_page(link.page)

    def _anchor(self, mention: Mention, link: Link, part: Span, old: Name, new: Name) -> str:
        """The new heading, in the form in which the part has the old one."""
        if _UNLINKABLE.findall(new.text) not in ([], _UNLINKABLE.findall(old.text)):
            raise self._broken(mention)
        if link.syntax is not Syntax.ADDRESS:
            return new.text
        written, escaped = self._written(mention, link, part), self._text(mention.path)[slice(*part)]
        # `#a` is both GitHub's slug of "A" and the heading as Obsidian wants it, but `#a-b` is only the slug of "A b".
        is_typed = self._vault.is_obsidian and written == old.text.lower() and slug(new.text) != new.text.lower()
        anchor = slug(new.text) if written == slug(old.text) and not is_typed else new.text
        return "".join(each if each in escaped and each != "%" else quote(each) for each in anchor)

    def _address(self, mention: Mention, link: Link, part: Span, old: Name, new: Name) -> str:
        """An address of the new heading, which may be in another page."""
        rivals = [each for each in self._headings(new.path).namesakes(new.text) if each.span != new.span]
        is_like = posixpath.splitext(old.path)[1] == posixpath.splitext(new.path)[1]
        if rivals or not (new.is_heading and is_like) or len(link.parts) > 1 or _UNLINKABLE.search(new.text):
            raise self._broken(mention)
        anchor = self._anchor(mention, link, part, old, new)
        if old.path == new.path:
            return self._text(mention.path)[link.to.start : part.start] + anchor
        way = posixpath.relpath(new.path, posixpath.dirname(mention.path) or ".")
        names = [posixpath.basename(way) if link.syntax is Syntax.WIKI else way, way, f"./{way}"]
        page = next((name for name in ["", *names] if self._vault.page(name, mention.path) == new.path), None)
        if page is None or (link.syntax is not Syntax.ADDRESS and re.search(r"[][|#^:]", page)):
            raise self._broken(mention)
        if link.syntax is Syntax.ORG:
            return f"file:{page}::*{anchor}" if page else f"*{anchor}"
        return f"{quote(page) if link.syntax is Syntax.ADDRESS else page.removesuffix('.md')}#{anchor}"

    def _term(self, mention: Mention, link: Link, gone: Note, kept: Note) -> str:
        """For `[[Term]]`, which keeps its words as a label if it leads to another file."""
        if link.page.lower() != gone.term.lower() or _UNLINKABLE.search(kept.term):
            raise self._broken(mention)
        has_label = not self._text(mention.path).startswith("]]", link.to.end)
        return kept.term if has_label or gone.path == kept.path else f"{kept.term}|{link.page}"

    def _edits(self, mention: Mention, span: Span, text: str) -> list[tuple[str, Edit]]:
        """A link is changed only in an entry of a checked file, and not in a heading, whose own links would break."""
        if self._text(mention.path)[slice(*span)] == text:
            return []
        analyses = self._collection.analyses
        notes = analyses[mention.path].notes if mention.path in analyses else []
        after = bisect_right(notes, span.start, key=lambda note: note.entry.span.start)
        if not after or self._headings(mention.path).at(span.start):
            raise self._broken(mention)
        return [(mention.path, Edit(notes[after - 1].number, span, text))]

    def _must_be_none(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            raise self._broken(mention)

    def _broken(self, mention: Mention) -> CurateError:
        line = self._text(mention.path).count("\n", 0, mention.start) + 1
        return CurateError(f"the link at {mention.path}:{line} {'would' if mention.link else 'may'} break")


def _misspelt(old: Name, new: Name) -> list[str]:
    """The corrected words. They are so rare that a link with one may be to the heading, however anchors are made."""
    lost = {*words(old.text)} - {*words(new.text)} if old.is_heading else ()
    return sorted(word for word in lost if word.isalpha() and not is_word(word))


def _is_in(mention: Mention, path: str, span: Span) -> bool:
    return mention.path == path and span.start <= mention.start < span.end


def _names_no_heading(link: Link) -> bool:
    return link.syntax is Syntax.WIKI and not link.parts


def _is_form(link: Link, written: str, heading: str) -> bool:
    """Obsidian writes a heading as it stands, in any case. Other apps make a slug of it."""
    return written.lower() == heading.lower() or (link.syntax is Syntax.ADDRESS and written == slug(heading))
