"""Cuts prose into clauses of words, and marks which words are denied and which belong to a scale."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.words import folded, stem, uninflected, words

_SENTENCE = re.compile(r"(?:[^.!?;\n]|[.!?](?=\S)|(?<=\b[a-z]\.[a-z])\.|(?<=\bvs)\.)+[.!?]?")
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[,:()—]|[-=]>| - ")
_PREFIXES = ("non", "un", "in", "im", "ir", "il", "dis", "a")
_LONGEST_PHRASE = 3
_DENIAL_REACH = 5


class Value(NamedTuple):
    """One value of a scale. `kind` is the list of `scales.toml` that the scale is in."""

    kind: str
    scale: int
    pole: int


class Word(NamedTuple):
    """A word or a known phrase. `key` is shared by its derived forms and synonyms; a stop word has none."""

    text: str
    key: str
    start: int
    end: int
    denied: bool
    values: tuple[Value, ...]


class Clause(NamedTuple):
    words: list[Word]
    sentence: int

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)

    @property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.key]

    def near(self, word: Word, reach: int = 2) -> set[str]:
        """The keys of the content words on either side."""
        content = [other for other in self.words if other.key or other is word]
        at = content.index(word)
        return {other.key for other in content[max(0, at - reach) : at + reach + 1] if other is not word}


class Clash(NamedTuple):
    """`ours` and `theirs` are the clashing phrases, as spans of the two texts."""

    kind: str
    ours: Span
    theirs: Span


@cache
def _phrases() -> dict[tuple[str, ...], tuple[Value, ...]]:
    table = lexicon.table("scales")
    found: dict[tuple[str, ...], tuple[Value, ...]] = defaultdict(tuple)
    for kind, scales in table.items():
        for scale, line in enumerate([scales] if isinstance(scales, str) else scales):
            for pole, spellings in enumerate(line.split("|")):
                for phrase in dict.fromkeys(tuple(map(uninflected, words(each))) for each in spellings.split(",")):
                    found[phrase] += (Value(kind, scale, pole),)
    return dict(found)


def sentences(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _SENTENCE.finditer(text) if not match[0].isspace()]


def asserted(text: str) -> list[Span]:
    """The sentences that the text stands by: no questions, and no beliefs that it quotes in order to reject."""
    found = sentences(text)
    myths, denials = lexicon.pattern("claims.myths"), lexicon.pattern("claims.denials")
    return [
        span
        for span, following in zip(found, [*found[1:], Span(0, 0)], strict=False)
        if text[span.end - 1] != "?"
        and not myths.search(text, *span)
        and not ((denial := denials.match(text[slice(*following)].lstrip())) and _stands_alone(denial))
    ]


def _stands_alone(denial: re.Match[str]) -> bool:
    """`No, it is not` rejects what came before; `No labels are used` does not."""
    return " " in denial[0] or not denial.string[denial.end() :].startswith(" ")


class Text:
    """What some sentences of a text say about a subject. The subject's own words are `given`, and prove nothing."""

    def __init__(self, text: str, spans: list[Span], subject: str) -> None:
        self.text, self.spans = text, spans
        self.given = {stem(word) for word in words(subject)}

    @cached_property
    def all_clauses(self) -> list[Clause]:
        return [clause for number, span in enumerate(self.spans) for clause in _clauses(self.text, span, number)]

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those that claim something outright. An aside runs to the end of its sentence."""
        asides = lexicon.pattern("claims.asides")
        ends = [(found.start() if (found := asides.search(self.text, *span)) else span.end) for span in self.spans]
        return [clause for clause in self.all_clauses if clause.span.end <= ends[clause.sentence]]

    @cached_property
    def words(self) -> list[Word]:
        return [word for clause in self.all_clauses for word in clause.content]

    @cached_property
    def keys(self) -> set[str]:
        return {word.key for word in self.words} - self.given


def _clauses(text: str, span: Span, sentence: int) -> Iterator[Clause]:
    tokens: list[re.Match[str]] = []
    joiners = lexicon.phrases("claims.joiners")
    for token in [*_TOKEN.finditer(text, *span), None]:
        is_word = token is not None and token[0][0].isalnum()
        if (not is_word or (token and token[0].lower() in joiners)) and tokens:
            yield Clause(list(_words(tokens)), sentence)
            tokens = []
        if token and is_word:
            tokens.append(token)


def _words(tokens: list[re.Match[str]]) -> Iterator[Word]:
    plain = [folded(token[0]) for token in tokens]
    bases = [uninflected(word) for word in plain]
    phrases, stop, negators = _phrases(), lexicon.phrases("english.stop"), lexicon.phrases("claims.negators")
    at = reach = 0
    while at < len(tokens):
        length = next(
            (n for n in range(_LONGEST_PHRASE, 1, -1) if at + n <= len(bases) and tuple(bases[at : at + n]) in phrases),
            1,
        )
        values, word = phrases.get(tuple(bases[at : at + length]), ()), " ".join(plain[at : at + length])
        denies = word.replace("'", "") in negators
        synonym = next((value for value in values if value.kind == "synonyms"), None)
        key = f"={synonym.scale}" if synonym else "" if denies or word in stop else stem(word)
        yield Word(word, key, tokens[at].start(), tokens[at + length - 1].end(), reach > 0, values)
        if denies:
            reach = 0 if reach else 1 if word == "non" else _DENIAL_REACH
        elif key:
            reach = max(0, reach - 1)
        at += length


def unprefixed(word: Word) -> Iterator[str]:
    """The keys that a word such as `unbiased` may deny."""
    for prefix in _PREFIXES:
        rest = word.text.removeprefix(prefix)
        if rest != word.text and len(rest) > (6 if prefix in ("a", "in", "im", "dis") else 4):
            yield stem(rest)
