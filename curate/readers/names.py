"""What the name of a column, a key, a field or a label stands for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import inf
from typing import Any

from curate.model.patterns import lazy
from curate.text import lexicon

LISTS = ("aliases", "tags", "sources", "see_also")
# A comma inside a link does not end the item.
_ITEM = lazy(r"(?:\[\[[^][]*\]\]|\[[^][]*\]\([^()]*\)|[^,;])++")
_NUMBER = lazy(r"-?(?:0|[1-9]\d{0,14})(\.\d{1,15})?")


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    return " ".join(re.sub(r"[_-]|\(.{0,100}\)", " ", name).lower().split())


def typed(text: str) -> str | int | float | bool:
    """A value that nothing quotes. Only what JSON would take for a number or a truth value is one."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def language_named(name: str) -> str:
    """The language that this is a name or the code of, if any."""
    return _languages().get(plain(name), "")


@cache
def _languages() -> dict[str, str]:
    listed = lexicon.table("fields")["languages"]
    return {name: language for language, names in listed.items() for name in (language, *names.split(", "))}


@lru_cache(maxsize=1024)
def words_in(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d]+", plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


class Names:
    """`own` gives a team's other names for a side or a field. `demanded` are the fields that its schema speaks of."""

    def __init__(self, own: Mapping[str, Sequence[str]] | None = None, demanded: Iterable[str] = ()) -> None:
        usual, own = lexicon.table("fields"), own or {}
        self._ranks = {
            side: {plain(name): rank for rank, name in enumerate([*own.get(side, ()), *usual[side].split(",")])}
            for side in ("term", "definition")
        }
        self._weak = lexicon.phrases("fields.weak") - {plain(name) for names in own.values() for name in names}
        self._fields = {name: field for field in (*LISTS, "status") for name in lexicon.phrases(f"fields.{field}")}
        teams = {**dict.fromkeys(demanded, ()), **own}
        # A team that demands `source` means it by `Sources:` too, and `owner` by `Owners:`.
        for field in (field for field in teams if field not in self._ranks):
            usual_field, name = self._fields.get(plain(field)), plain(field)
            alike = [each for each, same in self._fields.items() if same == usual_field and same not in teams]
            self._fields |= dict.fromkeys([*alike, name.removesuffix("s"), f"{name}s"], field)
        self._fields |= {
            plain(name): field for field, names in teams.items() if field not in self._ranks for name in (field, *names)
        }
        self.sides = lru_cache(maxsize=256)(self._sides)
        self.rank = lru_cache(maxsize=1024)(self._rank)
        self.is_aside = lru_cache(maxsize=1024)(self._is_aside)
        self.is_text = lru_cache(maxsize=1024)(self._is_text)

    def _sides(self, names: tuple[str, ...]) -> tuple[int, int] | None:
        """Which of the names are the term and the definition, if they say so."""
        found = []
        for ranks in self._ranks.values():
            ranked = [(ranks[plain(name)], at) for at, name in enumerate(names) if plain(name) in ranks]
            found += [min(ranked)[1]] if ranked else []
        is_sure = any(plain(names[at]) not in self._weak for at in found)
        if len(found) == 2 and (is_sure or [names[at].lower() for at in found] == ["q", "a"]):
            return found[0], found[1]
        return None

    def _rank(self, side: str, name: str) -> float:
        """How surely the name is that of the side: the less, the surer. One that only holds such a name comes last."""
        ranks = self._ranks[side]
        words = {form for word in words_in(name) for form in (word, word.removesuffix("s"))} - self._weak
        return ranks.get(plain(name), inf if words.isdisjoint(ranks) or self.is_aside(name) else len(ranks))

    def is_sure(self, side: str, name: str) -> bool:
        """Whether it is a name of the side that other data seldom has."""
        return self.rank(side, name) < inf and plain(name) not in self._weak

    def _is_aside(self, name: str) -> bool:
        """Whether it names what is said of an entry, and is neither asked nor answered."""
        is_listed = bool(self.label(name)) or not lexicon.phrases("fields.asides").isdisjoint(words_in(name))
        return is_listed and not self.side(name)

    def _is_text(self, name: str) -> bool:
        """Whether its values stay text, even where they look like numbers."""
        field = self._fields.get(plain(name), plain(name))
        return field in LISTS or field in lexicon.phrases("fields.texts") or bool(self.side(field))

    def side(self, name: str) -> str:
        """`term` or `definition`, if the name may be that of one."""
        return next((side for side, ranks in self._ranks.items() if plain(name) in ranks), "")

    def label(self, name: str) -> str:
        """The field that a `Name: value` line of an answer gives, if it gives one."""
        name = plain(name)
        return self._fields.get(name) or (name.replace(" ", "_") if name in lexicon.phrases("fields.labels") else "")

    def fields(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """Under the schema's names, with a lone alias or tag as a list of one."""
        fields: dict[str, Any] = {}
        for key, value in data.items():
            name = self._fields.get(plain(key), key)
            value = _as_text(value) if self.is_text(name) else value
            if name in LISTS and isinstance(value, str):
                value = listed(name, value)
            elif name == "sources" and value and isinstance(value, dict):
                value = [value]
            if value not in ("", None, []):
                fields[name] = [item for item in value if item != ""] if isinstance(value, list) else value
        if str(fields.get("draft")).lower() == "true":
            fields["status"] = "draft"
        return fields


USUAL_NAMES = Names()


def _as_text(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_text, value))
    return str(value).lower() if isinstance(value, int | float) else value


def listed(name: str, text: str) -> list[str]:
    if name == "sources":
        return [text.strip()]
    parts = map(str.strip, _ITEM.findall(text) if name != "tags" or "," in text else text.split())
    return [part if "](" in part else part.strip("[]#") for part in parts if part]
