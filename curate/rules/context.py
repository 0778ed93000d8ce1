"""What a rule may consult beside the notes."""

from functools import cached_property
from typing import TYPE_CHECKING

from curate.config import Config
from curate.packs.library import Library, load

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


class Context:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.settings = config.settings

    @cached_property
    def library(self) -> Library:
        return load(tuple(map(self.config.resolve, self.settings.packs)))

    @cached_property
    def validator(self) -> "Validator":
        # jsonschema is slow to import, and a run that reads no changed file never needs it.
        from curate.rules.schema.validator import entry_validator

        return entry_validator(self.config)
