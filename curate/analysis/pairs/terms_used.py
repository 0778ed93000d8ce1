"""Which of a team's terms each entry uses, and which definitions go round in a circle."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from curate.analysis.context import Context
from curate.analysis.pairs.index import Index, Overview
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text.statements.scales import words_of
from curate.text.statements.sentences import sentences
from curate.text.words import WORD, lemmas

_LEAD = lazy(r"(?i)\W*(?:(?:is|are|an?|the)\W+)*")
_SETTING = lazy(r"(?i)\W*(?:in|with|for|on|under)\b[^,]*,")
_REMARK = lazy(r"[,;] | [–—] ")
_OPERATOR = lazy(r"\S +[-+*/=] |[×÷−]|\\frac")
_LONGEST_NAME, _MOST_OWN_WORDS, _LONGEST_CIRCLE = 6, 3, 4


class Use(NamedTuple):
    """`span` is in the answer of the entry that uses the `term`."""

    term: Note
    span: Span


def terms_used(index: Index) -> "TermsUsed":
    return TermsUsed(index.whole, index.context)


class TermsUsed:
    """It knows the terms of the whole collection, as any entry may use any of them."""

    def __init__(self, whole: Overview, context: Context) -> None:
        notes = (note for analysis in whole.read(whole) for note in analysis.notes) if context.is_governed else ()
        terms = [note for note in notes if note.keys.is_concept and context.governs(note)]
        deprecated = [note for note in terms if "status" in note.entry.fields and note.is_deprecated]
        gone = set(map(id, deprecated))
        # Of two entries with one name, the one that is still in use counts.
        self._by_key = {
            note.keys.term: note for note in (*deprecated, *(each for each in terms if id(each) not in gone))
        }
        self._has_deprecated, self._governs = bool(deprecated), context.governs
        self._grounds: dict[int, list[Note]] = {}

    def files_met(self, notes: list[Note]) -> set[str]:
        """The files that share a finding of these kinds with the notes."""
        used = (use.term for note in notes for use in self.deprecated_in(note))
        return {note.path for note in (*used, *(note for circle in self.circles(notes) for note in circle))}

    def deprecated_in(self, note: Note) -> list[Use]:
        if not self._has_deprecated or note.is_deprecated:
            return []
        text = note.entry.body.masked(keep=("link",))
        return [use for use in self._uses(text, Span(0, len(text))) if use.term.is_deprecated]

    def circles(self, notes: Iterable[Note]) -> list[list[Note]]:
        """The shortest one through each of the notes, starting from its first entry."""
        found = {}
        for circle in filter(None, map(self._circle, filter(self._is_definition, notes))):
            first = circle.index(min(circle, key=lambda note: (note.path, note.number)))
            found[frozenset(map(id, circle))] = circle[first:] + circle[:first]
        return list(found.values())

    def _is_definition(self, note: Note) -> bool:
        return self._governs(note) and note.keys.is_concept and not (note.is_stub or note.is_deprecated)

    def _circle(self, start: Note) -> list[Note] | None:
        ways, seen = [[start]], {id(start)}
        for way in ways:
            if id(way[-1]) not in self._grounds:
                grounds = (*self._rested_on(way[-1]), *self._computed_from(way[-1]))
                self._grounds[id(way[-1])] = list(filter(self._is_definition, grounds))
            for ground in self._grounds[id(way[-1])]:
                if ground is start:
                    return way
                if id(ground) not in seen and len(way) < _LONGEST_CIRCLE:
                    seen.add(id(ground))
                    ways.append([*way, ground])
        return None

    def _rested_on(self, note: Note) -> list[Note]:
        """The term that its defining phrase opens with, or all that the phrase uses if it says little else.

        The phrase is the first sentence, without an opening such as `In law,` or an end such as `, lasting an hour`.
        """
        text = note.entry.body.masked()
        start, end = next(iter(sentences(text)), Span(0, 0))
        if setting := _SETTING.match(text, start, end):
            start = setting.end()
        if not (uses := list(self._uses(note.entry.body.masked(keep=("link",)), Span(start, end)))):
            return []
        is_all = not WORD.search(text, end)
        if remark := _REMARK.search(text, uses[-1].span.end, end):
            end = remark.start()
        says_little = _says_little(text, Span(start, end), uses)
        if uses[0].term is note and _LEAD.fullmatch(text, start, uses[0].span.start):
            start = uses.pop(0).span.end
        if not says_little:
            uses, is_all = [use for use in uses[:1] if _LEAD.fullmatch(text, start, use.span.start)], False
        # Most answers name what they define. That is a circle only if they say nothing else.
        return [use.term for use in uses if use.term is not note or (is_all and len(uses) == 1)]

    def _computed_from(self, note: Note) -> Iterator[Note]:
        """The other terms in its formulas: the lines that have an operator, and say little besides terms."""
        body = note.entry.body
        text = body.masked(keep=("link", "code", "maths"))
        for line in (Span(*found.span()) for found in re.finditer(r"[^\n]+", text)):
            uses = list(self._uses(text, line)) if _OPERATOR.search(text, *line) else []
            if uses and _says_little(body.masked(), line, uses):
                yield from (use.term for use in uses if use.term is not note)

    def _uses(self, text: str, within: Span) -> Iterator[Use]:
        """The longest name wins, so `monthly active user` is no use of `active user`."""
        found = list(WORD.finditer(text, *within))
        said, at = ["".join(lemmas(word[0])) for word in found], 0
        while at < len(said):
            ends = range(min(len(said), at + _LONGEST_NAME), at, -1)
            last = next((each for each in ends if "".join(said[at:each]) in self._by_key), 0)
            if last:
                yield Use(self._by_key["".join(said[at:last])], Span(found[at].start(), found[last - 1].end()))
            at = last or at + 1


def _says_little(text: str, within: Span, uses: list[Use]) -> bool:
    telling = (word for word in words_of(text, within) if not word.idle)
    own = sum(not any(use.span.start <= word.start < use.span.end for use in uses) for word in telling)
    return own <= _MOST_OWN_WORDS
