"""Tells apart two entries with the same name, by their qualifiers, their context and their content."""

import re
from functools import cached_property

from curate.model.note import Note
from curate.packs.library import Library
from curate.text import acronyms, lexicon
from curate.text.terms import is_generic, qualifier, topic
from curate.text.words import content, stem, words

_DOMAIN = re.compile(r"(?i)\W*?(?:\(([^()]{2,30})\)|in ([^,.:;]{2,30})[,:])|[^()]{0,60}\(([^()]{2,30})\)\W*$")
_LINK_ITEM = re.compile(r"\s*(?:[-*+]|\d+\.) +(?:<?https?://|\[[^\]]*\]\(http|`[^`<]*<http)")
_ARROWS = ("→", "←")
_ARTICLE = 700
_REFERENCE = 16
_BRIEF = 6
_MUCH = 0.3


def _stems(text: str) -> set[str]:
    return set(map(stem, content(text)))


def is_link_list(note: Note) -> bool:
    """A shelf of links, one to a line, collects reading on a topic and does not define it."""
    lines = [line for line in note.entry.body.text.splitlines() if line.strip()]
    return sum(bool(_LINK_ITEM.match(line)) for line in lines) >= max(2, 0.8 * len(lines)) and len(lines) > 1


class Sense:
    def __init__(self, note: Note, library: Library) -> None:
        self.note, self.library = note, library

    @cached_property
    def prose(self) -> str:
        return self.note.entry.body.masked()[:2000]

    @cached_property
    def words(self) -> set[str]:
        return _stems(self.prose) - _stems(self.note.subject)

    @cached_property
    def domain(self) -> set[str]:
        """From `In law, ...`, or `(law) ...`."""
        found = _DOMAIN.match(self.prose)
        return _stems(next(filter(None, found.groups()))) if found else set()

    @cached_property
    def parent(self) -> set[str]:
        named = (parent for parent in reversed(self.note.entry.parents) if not is_generic(parent))
        return _stems(next(named, "")) - _stems(self.note.subject)

    @property
    def is_article(self) -> bool:
        """A heading over pages of text names a topic, which a book may well come back to."""
        entry = self.note.entry
        return entry.kind != "card" and (
            entry.has_children or (len(entry.body.text) > _ARTICLE and bool(entry.parents))
        )

    @cached_property
    def _is_exhibit(self) -> bool:
        """A bare formula as a term, or a bare picture, listing or cross-reference as an answer, defines nothing."""
        term, body = self.note.entry.term, self.note.entry.body
        is_bare_formula = bool(term.regions) and not words(term.masked())
        is_reference = len(self.prose.split()) < _REFERENCE and bool(
            lexicon.pattern("terms.cross_references").match(self.prose.lstrip())
        )
        # `boil →` asks for the next step of a sequence.
        is_step = term.text.startswith(_ARROWS) or term.text.endswith(_ARROWS)
        is_picture = not self.words and any(body.of_kind("block", "image"))
        return is_bare_formula or is_reference or is_step or is_picture or is_link_list(self.note)

    @property
    def _facet(self) -> str:
        """The `formula` of `variance / formula`."""
        _, slash, last = self.note.term.rpartition(" / ")
        return last.lower() if slash and is_generic(last) else ""

    def _holds(self, other: "Sense") -> bool:
        """A section spells out the page that it stands in, and does not repeat it."""
        ours, theirs = self.note, other.note
        return ours.path == theirs.path and ours.entry.has_children and ours.term in theirs.entry.parents

    def is_same(self, other: "Sense") -> bool:
        ours, theirs = self.note, other.note
        if ours.language and theirs.language and ours.language != theirs.language:
            return False
        if ours.entry.variant != theirs.entry.variant or self._is_exhibit or other._is_exhibit:
            return False
        if self._facet != other._facet or self._holds(other) or other._holds(self):
            return False
        # One heading in two chapters of a file is a second look at it.
        if (
            ours.path == theirs.path
            and ours.entry.parents != theirs.entry.parents
            and ours.entry.parents
            and theirs.entry.parents
        ):
            return False
        shared = len(self.words & other.words)
        if shared > 2 and shared >= _MUCH * max(len(self.words), len(other.words)):
            return not (
                ours.concept and theirs.concept and ours.concept != theirs.concept
            ) and self._is_qualified_alike(other)
        if self.is_article or other.is_article or not self._is_qualified_alike(other):
            return False
        if self.parent and other.parent and self.parent.isdisjoint(other.parent):
            return bool(ours.concept) and ours.concept == theirs.concept and shared > 1
        if ours.concept and theirs.concept:
            return ours.concept == theirs.concept
        # A `Definition` section only borrows its name, perhaps from a running title.
        if not shared and (ours.subject != ours.term or theirs.subject != theirs.term):
            return False
        if ours.is_stub or theirs.is_stub or not self.words or not other.words:
            return True
        if self.domain and other.domain and self.domain.isdisjoint(other.domain) and shared < 2:
            return False
        # Two full definitions of a word with many senses may share one word by chance.
        by_chance = int(min(len(self.words), len(other.words)) > _BRIEF)
        return shared > by_chance or not (self._is_ambiguous or other._is_ambiguous)

    def _is_qualified_alike(self, other: "Sense") -> bool:
        ours, theirs = (_stems(qualifier(sense.note.subject)) for sense in (self, other))
        return not ours or not theirs or ours == theirs

    @property
    def _is_ambiguous(self) -> bool:
        name = topic(self.note.subject).name
        has_cues = self.note.concept and self.library.knowledge[self.note.concept].cues
        is_qualified = qualifier(self.note.subject) and " " not in name
        return (
            bool(has_cues or is_qualified)
            or self.note.key in lexicon.phrases("terms.polysemous")
            or bool(acronyms.letters(name))
        )

    def is_spelled_by(self, other: "Sense", letters: str) -> bool:
        """This entry's term is an acronym, and the other's has those initials."""
        name = topic(other.note.subject).name
        own = [written for found, written, _ in self.note.keys.expansions if found == letters]
        if own or self.is_article or other.is_article:
            return any(acronyms.same(written, name) for written in own) and self.is_same(other)
        if self.note.concept and other.note.concept:
            return False
        shared = len(self.words & (other.words | _stems(name)))
        return shared >= (1 if len(letters) > 2 else 3) and shared >= len(self.words) / 10
