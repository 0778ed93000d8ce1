"""What a rule may consult beside the notes."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from curate.config import Config
from curate.model.errors import CurateError
from curate.model.finding import GrammarMatch
from curate.model.models import Models
from curate.model.note import Note
from curate.packs.library import Library, load
from curate.packs.model import Pack
from curate.readers.names import Names
from curate.readers.source import Conventions

if TYPE_CHECKING:
    from curate.analysis.validator import EntrySchema


class Context:
    def __init__(self, config: Config, glossaries: Sequence[Pack] = ()) -> None:
        self.config, self.glossaries = config, glossaries
        self.settings = config.settings
        self.grammar: Callable[[list[str], list[str]], list[list[GrammarMatch]]] | None = None
        self.models: Models | None = None

    @cached_property
    def conventions(self) -> Conventions:
        settings = self.settings
        names = Names(settings.fields, self.demanded_fields)
        return Conventions(settings.card_separators, settings.card_patterns, names)

    @cached_property
    def demanded_fields(self) -> list[str]:
        if not self.settings.schema:
            return []
        from curate.analysis.validator import demanded_fields

        return demanded_fields(self.config)

    @property
    def is_governed(self) -> bool:
        """Whether the config sets a standard for the terms: it has a schema, or calls some files a glossary."""
        return bool(self.settings.schema) or "glossary" in self.settings.genres.values()

    def governs(self, note: Note) -> bool:
        return self.is_governed and (bool(self.settings.schema) or note.genre == "glossary")

    @cached_property
    def accepted_words(self) -> set[str]:
        """From the config and its word lists."""
        try:
            lists = [self.config.resolve(name).read_text("utf-8-sig") for name in self.settings.word_lists]
        except (OSError, ValueError) as error:
            raise CurateError(f"word-lists: {error}") from error
        lines = [*self.settings.words, *(line for text in lists for line in text.splitlines())]
        return {word for line in lines if not line.startswith("#") for word in re.findall(r"[^\W\d_]+", line.lower())}

    def is_trusted(self, path: str) -> bool:
        return any(self.config.resolve(name).resolve() == Path(path).resolve() for name in self.settings.trusted)

    @cached_property
    def library(self) -> Library:
        return load(tuple(map(self.config.resolve, self.settings.packs)), self.glossaries)

    @cached_property
    def validator(self) -> "EntrySchema":
        # jsonschema is slow to import, and a run that reads no changed file never needs it.
        from curate.analysis.validator import EntrySchema

        return EntrySchema(self.config)
