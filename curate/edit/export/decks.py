"""The names of decks, as Anki takes them."""

import re

from curate.edit.export.item import FORMULA, UNSAFE


class Decks:
    """Anki ignores case, but an import splits `Plants` and `plants` into two decks. The first spelling is used."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def name(self, parents: tuple[str, ...]) -> str:
        name = ""
        for parent in parents:
            part = " ".join(re.sub(f"{UNSAFE}|:(?=:|$)|^:", " ", parent).split()) or "_"
            name = f"{name}::{part}" if name else part
            name = self._spellings.setdefault(name.casefold(), name)
        return f"_{name}" if re.match(FORMULA, name) else without_id(name)


def without_id(deck: str) -> str:
    """Puts `_` before a name that is a number, which Anki takes for a deck's id.

    A leading space would not do, as Anki then makes a new deck for every note.
    """
    return f"_{deck}" if re.fullmatch(r"[+-]?[0-9]+", deck) else deck
