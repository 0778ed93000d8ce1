"""What a term is about, however it is worded."""

import re
from functools import lru_cache
from typing import NamedTuple

from curate.text import lexicon
from curate.text.words import lemmas, words

_ASIDE = re.compile(r"\s+\(([^()]*)\)|\(([^()]{3,})\)\s*$")
_VERSUS = re.compile(r"\s(?:vs\.?|versus|v\.|compared (?:to|with))\s", re.IGNORECASE)
_SYMBOLIC = re.compile(r"[\\$=^_<>|{}+*`]|^\W*$")
_ARTICLES = ("a", "an", "the")


class Topic(NamedTuple):
    """`key` is equal for two wordings of one term. `name` is the term without its question wording."""

    key: str
    name: str
    aside: str = ""


@lru_cache(maxsize=4096)
def topic(term: str) -> Topic:
    text = " ".join(term.split())
    asides = [match[1] or match[2] or "" for match in _ASIDE.finditer(text)]
    name = unasked(_ASIDE.sub("", text) or text)
    return Topic(_key(name), name, " ".join(asides))


def unasked(text: str) -> str:
    """`What is meant by entropy?` as `entropy`."""
    text = text.strip(" ?:._…¿")
    asked = lexicon.expression("terms.questions").fullmatch(text)
    return next(filter(None, asked.groups()), text).strip(' ?:._…"“”') if asked else text


def _key(name: str) -> str:
    if _SYMBOLIC.search(name) and not name.endswith("++"):
        # Case and signs matter in symbols: `D_i` is not `d_i`.
        return "".join(name.split())
    compared = lexicon.expression("terms.comparisons").fullmatch(name)
    sides = [side for side in compared.groups() if side] if compared else _VERSUS.split(name)
    return "|".join(sorted(map(phrase_key, _with_shared_words(sides)))) if len(sides) > 1 else phrase_key(name)


def _with_shared_words(sides: list[str]) -> list[str]:
    """`L1 vs L2 loss` compares `L1 loss` with `L2 loss`; the words in any order say the same."""
    return sorted({word for side in sides for word in lemmas(side) if word not in _ARTICLES})


@lru_cache(maxsize=100_000)
def phrase_key(phrase: str) -> str:
    """Spaces and hyphens are dropped, so that `back propagation` meets `backpropagation`."""
    parts = lemmas(phrase)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        del parts[0]
    numerals = lexicon.table("english")["numerals"]
    return "".join(numerals.get(part, part) for part in parts)


def is_generic(term: str) -> bool:
    """Whether the term, like `Example` or `Pros and cons`, means nothing without its parent."""
    generic = lexicon.phrases("terms.generic")
    stop = lexicon.phrases("english.stop")
    found = [word for word in words(term) if not word.isdigit()]
    return bool(found) and all(word in generic or word.removesuffix("s") in generic or word in stop for word in found)


def is_question(text: str) -> bool:
    return text.rstrip(" *_").endswith(("?", "？")) or bool(lexicon.expression("terms.prompts").match(text))
