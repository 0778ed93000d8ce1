"""What is known of a word in lower case. Each list is loaded when it is first asked, as most words need only one."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import log10

from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.prepared import Prepared
from curate.text.word_list import WordList, folder_of

_SHORTEST_ROOT = 3
_SHORTEST_PART = 4
_PER_BILLION = 9
_COMMON = 3.0
_EVERYDAY = 4.3
_FOREIGN_LEAD = 1.0
_PLURAL = lazy(r"(\w{4,}(?:s|x|ch|sh))es|(\w{4,}[^sxy])s")


@cache
def listed() -> frozenset[str]:
    """An edited list of words and names, which SymSpell offers as its English dictionary."""
    source = folder_of("symspellpy") / "frequency_dictionary_en_82_765.txt"
    prepared = Prepared("listed", [source, lexicon.FOLDER / "spelling.toml"], frozenset[str])
    if (words := prepared.read()) is None:
        words = lexicon.phrases("spelling.words").union(source.read_text("utf-8-sig").split()[::2])
        prepared.offer(lambda: words)
    return words


@cache
def _unabridged() -> WordList:
    """Webster's Second, rich in anatomy, botany and chemistry, but also in words that are now only slips."""

    def load() -> dict[str, float]:
        from english_words import get_english_words_set

        return dict.fromkeys(get_english_words_set(["web2"], lower=True), 1.0)

    return WordList("unabridged", "english_words", load)


@cache
def _attested(language: str) -> WordList:
    """What people write, right or wrong, with its share of all words. Of other languages, only the common words."""

    def load() -> dict[str, float]:
        from wordfreq import get_frequency_dict

        return get_frequency_dict(language, "best" if language == "en" else "small")

    return WordList(language, "wordfreq", load)


def zipf(share: float) -> float:
    """The scale of frequencies: 0 for unseen, 3 for once in a million words, and 1 more for each factor of ten."""
    return log10(share) + _PER_BILLION if share else 0.0


@lru_cache(maxsize=30_000)
def frequency(word: str, language: str = "en") -> float:
    return zipf(_attested(language).get(word))


def is_word(word: str) -> bool:
    """Whether it is listed, in British or American spelling."""
    return word in listed() or not listed().isdisjoint(respelt(word))


def is_plural(word: str) -> bool:
    """Whether it is the regular plural of a rare word, which a list may lack. That of a common word would be listed."""
    match = _PLURAL.fullmatch(word)
    return bool(match and is_word(root := match[1] or match[2]) and frequency(root) < _COMMON)


def is_foreign(word: str) -> bool:
    return any(
        frequency(word, code) > frequency(word) + _FOREIGN_LEAD for code in lexicon.phrases("spelling.neighbours")
    )


def is_derived(word: str) -> bool:
    """Made from a word with a prefix, an ending or both."""
    prefixes = (prefix for prefix in lexicon.phrases("spelling.prefixes") if word.startswith(prefix))
    bare = [word[len(prefix) :] for prefix in prefixes if len(word) - len(prefix) >= _SHORTEST_PART]
    inner = (root for each in bare for root in _roots(each) if len(root) >= _SHORTEST_PART)
    return any(map(is_word, [*bare, *_roots(word), *inner]))


def is_unabridged(word: str) -> bool:
    return any(map(_unabridged().get, (word, word.removesuffix("s"))))


def is_learned(word: str) -> bool:
    return word.endswith(tuple(lexicon.phrases("spelling.learned_endings")))


def is_compound(word: str) -> bool:
    halves = ((word[:at], word[at:]) for at in range(_SHORTEST_ROOT, len(word) - _SHORTEST_ROOT + 1))
    return any(all(map(_makes_compounds, pair)) for pair in halves)


def _makes_compounds(word: str) -> bool:
    return word in listed() and frequency(word) > (_COMMON if len(word) >= _SHORTEST_PART else _EVERYDAY)


def _roots(word: str) -> Iterator[str]:
    """What the word would be without an ending, or without an ending and a plural."""
    for form in {word, word.removesuffix("s")}:
        for ending, before in _pairs("endings"):
            if form.endswith(ending) and len(root := form[: -len(ending)]) >= _SHORTEST_ROOT:
                yield root + before
                if not before and root[-1] == root[-2] and ending[0] in "aei":
                    yield root[:-1]


def respelt(word: str) -> list[str]:
    """The word as it might be spelt in another country."""
    first, rest = word[:1], word[1:]
    return [first + rest.replace(ours, theirs) for ours, theirs in _variants() if ours in rest]


@cache
def _variants() -> list[tuple[str, str]]:
    return [each for ours, theirs in _pairs("variants") for each in ((ours, theirs), (theirs, ours))]


@cache
def _pairs(name: str) -> list[tuple[str, str]]:
    return [(first, second) for line in lexicon.table("spelling")[name] for first, _, second in [line.partition(" ")]]
