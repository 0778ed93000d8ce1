"""Cuts prose into clauses of words, and marks which words are denied and which belong to a scale."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims import grammar
from curate.text.words import folded, stem, uninflected, words

_SENTENCE = re.compile(r"(?:[^.!?;\n]++|[.!?](?=\S)|(?<=\b[a-z]\.[a-z])\.|(?<=\bvs)\.)+[.!?]?")
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[,:()—]|[-=]>| - ")
_PREFIXES = ("non", "un", "in", "im", "ir", "il", "dis", "a")
_LONGEST_PHRASE = 3
_LONGEST_CLAUSE = 40
_DENIAL_REACH = 6


class Value(NamedTuple):
    """One value of a scale. `kind` is the list of `scales.toml` that the scale is in."""

    kind: str
    scale: int
    pole: int


class Word(NamedTuple):
    """A word or a known phrase. `key` is shared by its derived forms and synonyms; a stop word has none.

    An `idle` word, such as `method` or `makes`, does not tell one claim from another.
    """

    text: str
    key: str
    start: int
    end: int
    denied: bool
    values: tuple[Value, ...]
    idle: bool
    hyphened: bool


@dataclass(eq=False)
class Clause:
    words: list[Word]
    sentence: int

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)

    @cached_property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.key]

    @cached_property
    def parts(self) -> list[grammar.Part]:
        return grammar.parts([word.text for word in self.words], [_is_adjective(word) for word in self.words])

    @property
    def is_condition(self) -> bool:
        return self.words[0].text in lexicon.phrases("claims.conditions")

    def playing(self, part: grammar.Part) -> list[Word]:
        return [word for word, played in zip(self.words, self.parts, strict=True) if played == part and word.key]

    @property
    def is_universal(self) -> bool:
        return any(word.text in lexicon.phrases("claims.universal") for word in self.words)

    def preposition(self, word: Word) -> str:
        """The nearest one before a word."""
        prepositions = lexicon.phrases("claims.prepositions")
        return next((other.text for other in self.around(word)[0] if other.text in prepositions), "")

    def around(self, word: Word) -> tuple[list[Word], list[Word]]:
        """The words before it and after it, each nearest first."""
        at = self.words.index(word)
        return self.words[:at][::-1], self.words[at + 1 :]


class Use(NamedTuple):
    """A value of a scale, where a text has it."""

    value: Value
    word: Word
    clause: Clause


def _is_adjective(word: Word) -> bool:
    """`supervised` and `thick-walled` only look like verbs."""
    return word.hyphened or any(value.kind == "categories" for value in word.values)


class Clash(NamedTuple):
    """`ours` and `theirs` are the clashing phrases, as spans of the two texts."""

    kind: str
    ours: Span
    theirs: Span


@cache
def _phrases() -> dict[tuple[str, ...], tuple[Value, ...]]:
    found: dict[tuple[str, ...], tuple[Value, ...]] = defaultdict(tuple)
    for kind, scales in lexicon.table("scales").items():
        for scale, line in enumerate(scales):
            for pole, spellings in enumerate(line.split("|")):
                for phrase in dict.fromkeys(tuple(map(uninflected, words(each))) for each in spellings.split(",")):
                    found[phrase] += (Value(kind, scale, pole),)
    return dict(found)


@cache
def _bases(name: str) -> frozenset[str]:
    return frozenset(map(_base, lexicon.phrases(name)))


def _base(word: str) -> str:
    """`actually` is no form of `actual`."""
    is_kept = word.endswith("ly") or word in lexicon.phrases("claims.lookalikes")
    return word if is_kept else " ".join(map(uninflected, word.split()))


def among(word: Word, name: str) -> bool:
    """Whether a list of `claims.toml` has the word, in any inflection."""
    return _base(word.text) in _bases(name)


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
        self.given = set(_given(subject))

    @cached_property
    def _asides(self) -> list[int]:
        """Where each sentence turns to an aside, which runs to its end."""
        asides, usual = lexicon.pattern("claims.asides"), lexicon.pattern("claims.not_asides")
        plain = usual.sub(lambda found: "x" * len(found[0]), self.text)
        return [(found.start() if (found := asides.search(plain, *span)) else span.end) for span in self.spans]

    @cached_property
    def all_clauses(self) -> list[Clause]:
        return [
            clause
            for number, (span, aside) in enumerate(zip(self.spans, self._asides, strict=True))
            for part in self._parts(span, aside)
            for clause in _clauses(self.text, part, number)
        ]

    def _parts(self, span: Span, aside: int) -> list[Span]:
        """What comes before `like` or `unlike` stands; what comes before `may` is in doubt with it."""
        stands = lexicon.pattern("claims.trailing").match(self.text, aside, span.end)
        return [Span(span.start, aside), Span(aside, span.end)] if stands else [span]

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those that claim something outright. A label such as `Good:` claims nothing."""
        return [
            clause
            for clause in self.all_clauses
            if clause.span.end <= self._asides[clause.sentence]
            and (len(clause.words) > 1 or not self.text.startswith((":", " ("), clause.span.end))
        ]

    @cached_property
    def words(self) -> list[Word]:
        return [word for clause in self.all_clauses for word in clause.content]

    @cached_property
    def keys(self) -> set[str]:
        return {word.key for word in self.words} - self.given

    @cached_property
    def uses(self) -> dict[str, list[Use]]:
        """The values in `clauses`, by kind."""
        found = defaultdict(list)
        for clause in self.clauses:
            for word in clause.words:
                for value in word.values:
                    found[value.kind].append(Use(value, word, clause))
        return found

    @cached_property
    def values(self) -> set[Value]:
        """Every value that the text has and does not deny, even in an aside."""
        return {value for word in self.words if not word.denied for value in word.values}

    @cached_property
    def conditional(self) -> set[int]:
        """The sentences that hold only under a condition. `When it rains` by itself is a definition."""
        sizes = Counter(clause.sentence for clause in self.all_clauses)
        stated = {clause.sentence for clause in self.all_clauses if clause.is_condition and sizes[clause.sentence] > 1}
        # A line that opens with `then` had its `if` on the line before.
        stated |= {
            at for at, span in enumerate(self.spans) if lexicon.pattern("claims.partly").search(self.text, *span)
        }
        return stated | {at for at, span in enumerate(self.spans) if self.text.startswith("then ", span.start)}

    def telling(self, said: Iterable[Word]) -> list[str]:
        """The keys that tell one claim about the subject from another."""
        return [word.key for word in said if word.key and not word.idle and word.key not in self.given]

    def strays(self, clause: Clause, other: "Text") -> bool:
        """Whether a clause has a subject of its own, of which the other text says nothing."""
        subject = clause.playing("subject")
        is_ours = any(word.key in self.given or word.key in other.keys for word in subject)
        return bool(self.telling(subject)) and not is_ours and not clause.is_condition


@lru_cache(maxsize=4096)
def _given(subject: str) -> frozenset[str]:
    keys = {word.key for clause in _clauses(subject, Span(0, len(subject)), 0) for word in clause.content}
    return frozenset(keys | {stem(word) for word in words(subject)})


def _clauses(text: str, span: Span, sentence: int) -> Iterator[Clause]:
    tokens: list[re.Match[str]] = []
    joiners = lexicon.phrases("claims.joiners")
    for token in [*_TOKEN.finditer(text, *span), None]:
        is_word = token is not None and token[0][0].isalnum()
        is_regarded = (
            token
            and token[0] == "as"
            and any(each[0].lower() in lexicon.phrases("claims.regarding") for each in tokens)
        )
        # `the anode is where oxidation happens` is one claim.
        is_regarded = is_regarded or bool(token and token[0] == "where" and tokens and tokens[-1][0] == "is")
        if tokens and (
            not is_word or (token and token[0].lower() in joiners and not is_regarded) or len(tokens) == _LONGEST_CLAUSE
        ):
            yield Clause(list(_words(tokens)), sentence)
            tokens = []
        if token and is_word:
            tokens.append(token)


def _words(tokens: list[re.Match[str]]) -> Iterator[Word]:
    plain = [folded(token[0]) for token in tokens]
    bases, phrases = tuple(map(uninflected, plain)), _phrases()
    at = reach = 0
    while at < len(tokens):
        lengths = range(min(_LONGEST_PHRASE, len(tokens) - at), 1, -1)
        length = next((n for n in lengths if bases[at : at + n] in phrases), 1)
        word = " ".join(plain[at : at + length])
        key, values, idle = _meaning(word)
        start, end = tokens[at].start(), tokens[at + length - 1].end()
        hyphened = at > 0 and tokens[at].string[start - 1] == "-"
        yield Word(word, key, start, end, reach > 0, values, idle, hyphened)
        if is_negator(word):
            reach = 0 if reach and word != "nor" else 1 if word == "non" else _DENIAL_REACH
        elif key:
            reach = max(0, reach - 1)
        at += length


@lru_cache(maxsize=100_000)
def _meaning(word: str) -> tuple[str, tuple[Value, ...], bool]:
    bases = tuple(map(uninflected, word.split()))
    values = () if word in lexicon.phrases("claims.lookalikes") else _phrases().get(bases, ())
    synonym = next((f"={value.scale}" for value in values if value.kind == "synonyms"), "")
    key = synonym or ("" if is_negator(word) or word in lexicon.phrases("english.stop") else stem(word))
    base = _base(word)
    return key, values, word.isdigit() or base in _bases("claims.light") or base in _bases("claims.kinds")


def values_of(word: str) -> tuple[Value, ...]:
    return _meaning(word)[1]


def key_of(word: str) -> str:
    return _meaning(word)[0]


def is_negator(word: str) -> bool:
    return word.replace("'", "") in lexicon.phrases("claims.negators")


def unprefixed(word: Word) -> Iterator[str]:
    """The keys that a word such as `unbiased` may deny."""
    for prefix in _PREFIXES:
        rest = word.text.removeprefix(prefix)
        if rest != word.text and len(rest) > (6 if prefix in ("a", "in", "im", "dis") else 4):
            yield key_of(rest) or stem(rest)
