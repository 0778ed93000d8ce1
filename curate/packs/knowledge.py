"""Everything that the packs say about one concept."""

from functools import cached_property

from curate.packs.model import Concept
from curate.text import acronyms
from curate.text.statements.sentences import sentences
from curate.text.statements.statement import Statement, statements
from curate.text.terms import phrase_key
from curate.text.words import content, stem


class Knowledge:
    """Several packs may each describe a part of it."""

    def __init__(self, parts: list[Concept]) -> None:
        self.name = parts[0].name
        self.names = list(dict.fromkeys(name for part in parts for name in (part.name, *part.aliases)))
        self.acronyms = [acronym for part in parts for acronym in part.acronyms]
        self._cues = [cue for part in parts for cue in part.cues]
        self.facts = [fact for part in parts for fact in part.facts]

    @cached_property
    def cues(self) -> set[str]:
        return {stem(word) for cue in self._cues for word in content(cue)}

    @cached_property
    def text(self) -> str:
        return "\n".join(self.facts)

    @cached_property
    def statements(self) -> list[Statement]:
        return statements(self.text, sentences(self.text), " ".join([self.name, *self.acronyms]))

    @cached_property
    def stems(self) -> set[str]:
        """The stems of the words in its name, facts and cues."""
        return self.cues | {stem(word) for word in content(" ".join([self.name, *self.facts]))}

    def is_called(self, name: str) -> bool:
        is_short = name.lower().removesuffix("s") in (acronym.lower().removesuffix("s") for acronym in self.acronyms)
        return is_short or phrase_key(name) in map(phrase_key, self.names)

    def fits(self, keys: set[str]) -> bool:
        """Whether words with these stems support this sense of the name."""
        return not self.cues or not self.cues.isdisjoint(keys)

    def expansions(self, letters: str) -> list[str]:
        return [name for name in self.names if acronyms.spells(letters, name)]
