"""Whether two entries of one name are on one subject, by their marks, their places and their answers."""

from functools import cached_property
from unicodedata import normalize

from curate.analysis.entry.answer import is_link_list
from curate.analysis.entry.prose import claims, text_of
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.packs.library import Library
from curate.text import acronyms, lexicon, similarity
from curate.text.statements.statement import Statement
from curate.text.terms import is_generic, is_open_question, is_question, qualifier, topic
from curate.text.words import content, folded, stem, words

_DOMAIN = lazy(r"(?i)\W*?(?:\([^()]{2,30}\)|in [^,.:;]{2,30}[,:])|[^()]{0,60}\([^()]{2,30}\)\W*$")
_CAPITALS = lazy(r"\b[A-Z]{2,5}(?![A-Z])")
SPELL_OUT = lazy(r"\b(?:stands?|short|acronym|abbreviation) for\b")
# In words: the longest cross-reference, a brief answer, and a question that needs no heading above it.
_REFERENCE, _BRIEF, _SPECIFIC = 16, 6, 3
# Two answers are alike if they share this part of their words.
_ALIKE = 0.3


class Subject:
    """What an entry is about, ready to be compared with others."""

    def __init__(self, note: Note, library: Library) -> None:
        self.note, self.library = note, library

    @cached_property
    def _prose(self) -> str:
        return self.note.entry.body.masked()[:2000]

    @cached_property
    def words(self) -> set[str]:
        return _stems(self._prose) - _stems(self.note.subject)

    @cached_property
    def tokens(self) -> list[str]:
        return text_of(self.note)

    @cached_property
    def essence(self) -> list[str]:
        return similarity.essence(self.tokens)

    @cached_property
    def statements(self) -> list[Statement]:
        return claims(self.note, self.note.concept)

    def is_same(self, other: "Subject") -> bool:
        if self._is_marked_apart(other) or self._defines_nothing or other._defines_nothing:
            return False
        ours, theirs, shared = self.note, other.note, len(self.words & other.words)
        if (shared > 2 and shared >= _ALIKE * max(len(self.words), len(other.words))) or self._has_text_of(other):
            return True
        if self._is_elsewhere(other) and not (shared and ours.is_listed and theirs.is_listed):
            return self._is_full_question and other._is_full_question
        if not self.words or not other.words or ours.is_stub or theirs.is_stub or (ours.concept and theirs.concept):
            return True
        # Two full definitions of `current` may share one word by chance.
        by_chance = int(min(len(self.words), len(other.words)) > _BRIEF)
        is_in_doubt = self._is_ambiguous or other._is_ambiguous or self._may_be_of_two_languages(other)
        return shared > by_chance or not is_in_doubt

    def is_repeat(self, other: "Subject") -> bool:
        return self.is_same(other) and not self.asks_otherwise(other)

    def asks_otherwise(self, other: "Subject") -> bool:
        """Whether one card drills an acronym's letters, and the other asks what the thing is."""
        are_questions = is_question(self.note.term) and is_question(other.note.term)
        return are_questions and bool(SPELL_OUT.search(self.note.term)) != bool(SPELL_OUT.search(other.note.term))

    def stands_apart(self, other: "Subject") -> bool:
        """Whether their marks or their places show that they are on two subjects, whatever their names."""
        is_relative = self._defines_nothing or other._defines_nothing
        is_asked_elsewhere = self._is_elsewhere(other) and is_open_question(self.note.term)
        return is_relative or is_asked_elsewhere or self._is_marked_apart(other)

    def is_spelled_by(self, other: "Subject") -> bool:
        """Whether this entry's acronym stands for the other's term, which is known to have those initials."""
        letters, name = self.note.keys.letters, topic(other.note.subject).name
        if own := [written for found, written, _ in self.note.keys.expansions if found == letters]:
            return any(acronyms.same(written, name) for written in own) and self.is_repeat(other)
        if (
            (self.note.concept and other.note.concept)
            or self._place != other._place
            or len(words(name)) != len(letters)
        ):
            return False
        if len(self.words) < 3:
            # With no answer to go by, three initials in one list are enough.
            return len(letters) > 2 and self.note.is_stub and self.note.path == other.note.path
        shared = len(self.words & (other.words | _stems(name)))
        return shared >= (1 if len(letters) > 2 else 3) and shared >= len(self.words) / 6

    def _has_text_of(self, other: "Subject") -> bool:
        return not self.note.is_stub and self.tokens == other.tokens

    @cached_property
    def _place(self) -> set[str]:
        """What the nearest heading or deck above it is about. The title of a deck or a glossary does not count."""
        entry = self.note.entry
        above = (name for name in reversed(entry.parents) if not (self.note.is_listed and name == entry.page))
        return _stems(next((name for name in above if not is_generic(name)), "")) - _stems(self.note.subject)

    def _is_elsewhere(self, other: "Subject") -> bool:
        return bool(self._place - other._place and other._place - self._place)

    @cached_property
    def _defines_nothing(self) -> bool:
        """Whether the term is a formula or points elsewhere, as `the code below` does, or the answer only refers."""
        term = self.note.entry.term
        is_formula = (bool(term.regions) and not words(term.masked())) or term.text.endswith(("→", "←"))
        points = not lexicon.phrases("terms.pointers").isdisjoint(words(topic(term.text).name))
        refers = lexicon.pattern("terms.cross_references").match(self._prose.lstrip())
        return is_formula or points or bool(refers and len(self._prose.split()) < _REFERENCE) or is_link_list(self.note)

    @cached_property
    def _is_full_question(self) -> bool:
        """Whether the term is a question that needs no heading above it: it is long, or asks what something is."""
        term = self.note.term
        return is_question(term) and (not is_open_question(term) or len(content(term)) >= _SPECIFIC)

    @cached_property
    def _is_ambiguous(self) -> bool:
        """Whether the name has several senses, as `cell` and `CI` do, or the answer names a field: `In law, ...`."""
        note = self.note
        has_cues = note.concept and self.library.knowledge[note.concept].cues
        is_polysemous = note.key in lexicon.phrases("terms.polysemous")
        return bool(has_cues or is_polysemous or note.keys.letters or _DOMAIN.match(self._prose))

    def _may_be_of_two_languages(self, other: "Subject") -> bool:
        """Whether they are word pairs in two files, as `pain: bread` and `pain: douleur` are."""
        are_words = all(" " not in each.note.term and len(each._prose.split()) < 3 for each in (self, other))
        return are_words and self.note.path != other.note.path

    def _is_marked_apart(self, other: "Subject") -> bool:
        """Whether they differ in language, pack concept, qualifier, variant, or the part that their terms ask for."""
        ours, theirs = self.note, other.note
        if any(a and b and a != b for a, b in ((ours.language, theirs.language), (ours.concept, theirs.concept))):
            return True
        return _marks(ours) != _marks(theirs) or self._is_another_word(other)

    def _is_another_word(self, other: "Subject") -> bool:
        """Whether terms with one key are two words: `v1` and `V1`, `HTTP` and `HTTPS`, or `si` and `sí`."""
        ours, theirs = self.note.term, other.note.term
        one, another = (normalize("NFC", term).casefold() for term in (ours, theirs))
        if one == another:
            is_symbol = len(one) == 1 or (len(one) == 2 and not one.isalpha())
            return is_symbol and ours != theirs
        odd = {*_CAPITALS.findall(ours)} ^ {*_CAPITALS.findall(theirs)}
        if any(f"{letters}S" in odd for letters in odd):
            return True
        # An accent or a space makes another word only if the answers have nothing in common.
        is_gloss = all(0 < len(each._prose.split()) < 3 and not each.note.is_stub for each in (self, other))
        is_spaced = is_gloss and one.replace(" ", "") == another.replace(" ", "")
        is_accented = folded(one) == folded(another) and not (self.note.is_stub or other.note.is_stub)
        return (is_spaced or is_accented) and _stems(self._prose).isdisjoint(_stems(other._prose))


def _stems(text: str) -> set[str]:
    return set(map(stem, content(text)))


def _marks(note: Note) -> tuple[object, ...]:
    """Its qualifier, its variant, and the `formula` of `variance / formula`."""
    _, slash, last = note.term.rpartition(" / ")
    return (
        {*map(stem, words(qualifier(note.subject)))},
        note.entry.variant,
        last.lower() if slash and is_generic(last) else "",
    )
