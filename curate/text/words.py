"""Words, with their spelling differences ironed out."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from curate.model.patterns import lazy
from curate.text import lexicon

WORD = re.compile(r"[^\W_]++(?:['’][^\W_]++)*+[+#]*+")
_MARKS = lazy(r"[\u0300-\u036f](?<=[a-zA-Z].)[\u0300-\u036f]*")
_BRITISH = lazy(
    r"is(?<=\w{5})(?=(?:e[drs]?|ing|ations?|ers)$)|our(?<=\w{6})(?=(?:s|ing|ed|hoods?)?$)|ys(?<=\w{5})(?=e[ds]?$)"
    r"|ae(?<=[a-z]ae)(?=[dmst]\w{2})|oe(?<![ps]oe)(?=[dmst]\w{2})"
)
_STEMMER = Stemmer("english")
_INFLECTION = lazy(r"(?<=\w{3})(?:ed|ing|ely|ly|e)$|(?<=^us)(?:ed|ing|e)$")
_AMERICAN = {"is": "iz", "our": "or", "ys": "yz", "ae": "e", "oe": "e"}


def folded(text: str) -> str:
    """Lower case, without Latin accents or typographic variants."""
    if text.isascii():
        return text.lower()
    bare = unicodedata.normalize("NFC", _MARKS.sub("", unicodedata.normalize("NFKD", text)))
    return bare.casefold().replace("’", "'").replace("ø", "o").replace("ł", "l")


@lru_cache(maxsize=30_000)
def singular(word: str) -> str:
    """One form for a folded word's singular, plural and possessive, and its British and American spellings."""
    word = _BRITISH.sub(lambda match: _AMERICAN[match[0]], word.removesuffix("'s").replace("'", ""))
    if irregular := lexicon.table("english")["plurals"].get(word):
        return str(irregular)
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ias")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "iases")) else word[:-1]


@lru_cache(maxsize=30_000)
def stem(word: str) -> str:
    """One form for a folded word and those derived from it: `independence`, `independently`."""
    return str(_STEMMER.stemWord(singular(word)))


@lru_cache(maxsize=30_000)
def uninflected(word: str) -> str:
    """The word without its inflection. Unlike `stem`, it keeps `positive` and `position` apart."""
    lemma = lexicon.table("english")["verbs"].get(word) or singular(word)
    bare = _INFLECTION.sub("", lemma) if lemma.endswith(("e", "ed", "ing", "ly")) else lemma
    return (bare[:-1] if bare[-1:] == bare[-2:-1] and bare[-1:].isalnum() else bare).replace("y", "i")


def words(text: str) -> list[str]:
    return list(_words(text))


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(folded(text)))


def lemmas(text: str) -> list[str]:
    return list(map(singular, _words(text)))


def content(text: str) -> list[str]:
    """The lemmas that carry meaning."""
    stop = lexicon.phrases("english.stop")
    return [singular(word) for word in _words(text) if word not in stop]


def is_unfinished(text: str) -> bool:
    """Whether no sentence could end as this text does."""
    return text.endswith(",") or text.rpartition(" ")[2] in lexicon.phrases("lines.dangling")
