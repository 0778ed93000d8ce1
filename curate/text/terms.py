"""What a term is about, however it is worded."""

import re
from functools import lru_cache
from typing import NamedTuple

from curate.model.patterns import lazy
from curate.text import acronyms, lexicon
from curate.text.words import lemmas, singular, words

_ASIDE = lazy(r"\s+\(([^()]*)\)|\(([^()]{3,})\)\s*$")
_FOLLOW_UP = lazy(r" (?<=\? )[A-Z][^?]{0,30}\b(?:it|its|they)\b[^?]{0,30}\?$")
_VERSUS = lazy(r"\s(?<!\bto\s)(?<!\bfrom\s)(?:vs\.?|versus|and|&|v\.|compared (?:to|with))\s", re.IGNORECASE)
_FORMULA = lazy(r"[\\$～]|[a-z]\.[a-z_]{2}|[a-z]\([a-z]*[,)=]|= ?\(")
_SYMBOLIC = lazy(r"[\\$=^_<>|{}+*`\u2190-\u22ff\u2640-\u266f]|^\W*$")
_LONE_SIGN = lazy(
    r"(?=[^\w\s])(?:(?<=\s)(?:[^\w\s]+$|[!#%@~]\s)|^[!#%&@~/?:-]+\s|(?<!\w)[!#$%&@~./-]+\w|[!#%&@~](?<! &)$)"
)
_LONE_MARK = lazy(r"\s[.:_]$")
_ALSO_CALLED = lazy(r"(?:a\.?k\.?a\.?|also (?:called|known as)|or|=) ", re.IGNORECASE)
_SOUNDS_ALIKE = str.maketrans("kzy", "csi")
_STATES = lazy(r"[.!。]$|=|: \S|://|[\u3400-\u9fff]{10}")
_LONGEST_NAME = 9
_ARTICLES = ("a", "an", "the")


class Topic(NamedTuple):
    """`key` is equal for two wordings of one term. `name` is the term without its question wording."""

    key: str
    name: str
    aside: str = ""


@lru_cache(maxsize=4096)
def topic(term: str) -> Topic:
    text = _FOLLOW_UP.sub("", " ".join(term.split()))
    if _FORMULA.search(text):
        return Topic("".join(unasked(text).split()), unasked(text))
    if "(" not in text:
        return Topic(_key(name := unasked(text)), name)
    asides = [match[1] or match[2] or "" for match in _ASIDE.finditer(text)]
    name = unasked(_ASIDE.sub("", text) or text)
    return Topic(_key(name), name, " ".join(asides))


def unasked(text: str) -> str:
    """`What is meant by entropy?` as `entropy`."""
    # A mark that stands alone at the end is what is asked about.
    text = text.strip() if _LONE_MARK.search(text[-3:]) else text.strip(" ?:._…¿")
    asked = lexicon.expression("terms.questions").fullmatch(text)
    return next(filter(None, asked.groups()), text).strip(' ?:._…"“”') if asked else text


@lru_cache(maxsize=4096)
def asked_about(term: str) -> str:
    """`What does a catalyst do?` as `a catalyst`. Its answer speaks of that, though it is no second definition."""
    name = topic(term).name
    aspect = lexicon.expression("terms.aspects").fullmatch(name)
    return next(filter(None, aspect.groups())) if aspect else name


def _key(name: str) -> str:
    if (_SYMBOLIC.search(name) or _LONE_SIGN.search(name)) and not name.endswith("++"):
        # Case and signs matter in symbols: `D_i` is not `d_i`.
        return "".join(name.split())
    compared = lexicon.expression("terms.comparisons").fullmatch(name)
    # In a sentence, unlike a name, the order of the words matters.
    parts = _VERSUS.split(name) if name.count(" ") < _LONGEST_NAME and not is_question(name) else [name]
    sides = [side for side in compared.groups() if side] if compared else parts
    return "|".join(sorted(map(phrase_key, _with_shared_words(sides)))) if len(sides) > 1 else phrase_key(name)


def _with_shared_words(sides: list[str]) -> list[str]:
    """The distinct words of all sides, sorted, so that `L1 vs L2 loss` meets `L2 loss vs L1 loss`."""
    return sorted({word for side in sides for word in lemmas(side) if word not in _ARTICLES})


@lru_cache(maxsize=30_000)
def phrase_key(phrase: str) -> str:
    """Spaces and hyphens are dropped, so that `back propagation` meets `backpropagation`."""
    parts = [singular(phrase.lower())] if phrase.isascii() and phrase.isalpha() else lemmas(phrase)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        del parts[0]
    numerals = lexicon.table("english")["numerals"]
    return "".join(map(numerals.get, parts, parts))


def other_names(term: str) -> list[str]:
    """Names that a term gives beside its own: `Hidden Markov model (HMM)`, `RBF (aka Gaussian kernel)`, `pH value`."""
    _, name, aside = topic(term)
    short, _, last = name.rpartition(" ")
    is_padded = last.lower() in lexicon.phrases("terms.filler") and not short[1:].islower() and " " not in short
    found = [short] * is_padded + [name.replace(" and ", " ")] * (" and " in name)
    if aside and not qualifier(term) and len(aside) > 1 and not _is_remark(aside):
        found.append(_ALSO_CALLED.sub("", aside))
    return found


def qualifier(term: str) -> str:
    """The aside of `kernel (algebra)`, which picks a sense; not one that gives another name."""
    _, name, aside = topic(term)
    is_name = _ALSO_CALLED.match(aside) or (len(aside) == 1 and aside.isalpha())
    for short, long in ((aside, name), (name, aside)):
        letters = acronyms.letters(short) or (short.lower() if short.isalpha() and len(short) < 6 else "")
        is_name = is_name or bool(letters and acronyms.spells(letters, long))
    return "" if is_name or _is_remark(aside) else aside


def _is_remark(aside: str) -> bool:
    return all(word in lexicon.phrases("terms.remarks") for word in words(aside))


def is_slip(first: str, second: str) -> bool:
    """Whether two words differ only as a typing slip would make them."""
    if abs(len(first) - len(second)) > 2 or min(len(first), len(second)) < 6 or first[0] != second[0]:
        return False
    if not (first + second).isascii():
        return False
    if _sound(first) == _sound(second):
        return True
    from rapidfuzz.distance import OSA

    if (
        OSA.distance(first, second, score_cutoff=1) > 1
        or first[:-1] == second[:-1]
        or second in (first[:-1], first + second[-1])
    ):
        return False
    # Words such as `absorption` and `adsorption` are one letter apart on purpose.
    differing = next(at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return differing > 4 and not (
        len(first) == len(second)
        and {first[differing], second[differing]} <= set("aeiouy")
        and differing > len(first) - 5
    )


def halves(name: str, length: int) -> tuple[str, str]:
    """Two keys, one of which it shares with any name of this length that is one slip away."""
    half = (length - 1) // 2
    return "<" + name[:half], ">" + name[len(name) - half :]


@lru_cache(maxsize=30_000)
def _sound(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word.replace("ph", "f").translate(_SOUNDS_ALIKE))


@lru_cache(maxsize=4096)
def is_generic(term: str) -> bool:
    """Whether the term, like `Example` or `Pros and cons`, means nothing without its parent."""
    generic = lexicon.phrases("terms.generic")
    stop = lexicon.phrases("english.stop")
    found = [word for word in words(term) if not word.isdigit()]
    return bool(found) and all(word in generic or word.removesuffix("s") in generic or word in stop for word in found)


def is_label(text: str) -> bool:
    """Whether a bold lead-in, like `Note` or `Step 2`, belongs to the entry that it stands in."""
    return is_generic(text) and " ".join(words(text)).removesuffix("s") not in lexicon.phrases("terms.concepts_too")


@lru_cache(maxsize=4096)
def is_question(text: str) -> bool:
    return text.rstrip(" *_").endswith(("?", "？")) or bool(lexicon.expression("terms.prompts").match(text))


def is_open_question(term: str) -> bool:
    """Whether it asks for more than what a thing is."""
    name = topic(term).name
    return is_question(name) or (is_question(term) and term.lower().startswith(name.lower())) or "? " in name


def is_aspect(heading: str, term: str) -> bool:
    """Whether a heading, like `Examples` or `How it helps`, speaks of the term above it."""
    said, name = words(heading), topic(term).name
    return (
        is_generic(heading)
        or not lexicon.phrases("english.pronouns").isdisjoint(said)
        or (is_question(heading) and names_it(heading, name))
    )


def names_it(text: str, term: str) -> bool:
    key = topic(term).key
    return bool(key) and key in "".join(lemmas(text))


def is_statement(text: str) -> bool:
    """Whether a heading is a sentence or a formula, and not a name."""
    said = words(text)
    has_verb = len(said) > 3 and not lexicon.phrases("lines.verbs").isdisjoint(said[1:])
    return has_verb or len(said) > _LONGEST_NAME or bool(_STATES.search(text))
