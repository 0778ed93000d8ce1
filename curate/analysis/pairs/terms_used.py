"""Which of a team's terms each entry uses."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from curate.analysis.pairs.index import Index
from curate.model.note import Note
from curate.model.passage import Span
from curate.text.terms import topic
from curate.text.words import WORD, lemmas


class Use(NamedTuple):
    """`span` is in the answer of the entry that uses the `term`."""

    term: Note
    span: Span


class TermsUsed:
    def __init__(self, index: Index) -> None:
        self._by_first_word: dict[str, dict[tuple[str, ...], Note]] = defaultdict(dict)
        defined = (note for note in index.notes if note.keys.is_concept and index.context.governs(note))
        # Of two entries with one name, the one that is still in use counts.
        for note in sorted(defined, key=lambda note: not note.is_deprecated):
            if name := tuple(lemmas(topic(note.term).name)):
                self._by_first_word[name[0]][name] = note

    def by(self, note: Note) -> Iterator[Use]:
        """The longest name wins, so `monthly active user` is no use of `active user`."""
        found = list(WORD.finditer(note.entry.body.masked(keep=("link",))))
        said, at = tuple("".join(lemmas(word[0])) for word in found), 0
        while at < len(said):
            named = self._by_first_word.get(said[at], {})
            name = max((each for each in named if said[at : at + len(each)] == each), key=len, default=())
            if name:
                yield Use(named[name], Span(found[at].start(), found[at + len(name) - 1].end()))
            at += len(name) or 1
