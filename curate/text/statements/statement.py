"""Two texts contradict each other if they have the same sentence but for a figure, a name, an opposite or a denial."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from curate.model.basis import Basis
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.statements.quantities import quantities
from curate.text.statements.scales import Word, is_negator, words_of
from curate.text.statements.values import NAME, Quantity, StatedValue, Thing, exclude, is_same
from curate.text.words import stem, words

_NAME = lazy(r"\b[A-Z][^\W\d_]+(?:[ -](?:(?:of|de|von|van|da) )?[A-Z][^\W\d_]*)*")
_OPENING = lazy(r"\s*(?:[^\s,]+ ){3,}[^\s,]+(?=, )")
_TRUTH = "truth"


class Statement(NamedTuple):
    """A value, and the `frame` of telling words that is left of its sentence without it."""

    value: StatedValue
    frame: tuple[str, ...]
    span: Span


class Contradiction(NamedTuple):
    ours: Span
    theirs: Span
    basis: Basis


def statements(text: str, spans: Iterable[Span], subject: str, wants_one: bool = False) -> list[Statement]:
    """What the sentences say. The subject's own words tell nothing, so `It` and `A leap year` are alike.

    A term `wants_one` if it asks for one thing, as `Who wrote it?` does, so that a bare name is a whole answer.
    """
    parts = (part for span in spans for part in _with_opening(text, span))
    return [each for part in parts for each in _of_sentence(text, part, _keys(subject), wants_one)]


def _with_opening(text: str, sentence: Span) -> list[Span]:
    """The sentence and, if that can stand alone, its first clause: `It is in series, to limit the current`."""
    opening = _OPENING.match(text, *sentence)
    is_whole = opening and not lexicon.pattern("statements.conditions").search(text, *sentence)
    return [sentence, Span(*opening.span())] if opening and is_whole else [sentence]


def contradiction(ours: list[Statement], theirs: list[Statement]) -> Contradiction | None:
    """The plainest way in which two texts cannot both be right."""
    opposed = [(a, b) for a, b in product(ours, theirs) if exclude(a.value, b.value)]
    for a, b in opposed:
        if a.frame == b.frame and not (_is_among(a, theirs) or _is_among(b, ours)):
            return Contradiction(a.span, b.span, Basis.ONE_WORD)
    figures = Counter(each.value.scale for each in (*ours, *theirs) if isinstance(each.value, Quantity))
    for a, b in opposed:
        # `It lasts 14 days` meets `10 days`. If more than a word differs, they measure different things.
        differing = {*a.frame} ^ {*b.frame}
        if figures[a.value.scale] == 2 and len(differing) <= 1 and not any(map(str.isdigit, differing)):
            return Contradiction(a.span, b.span, Basis.ONE_FIGURE)
    return None


def _is_among(statement: Statement, others: list[Statement]) -> bool:
    """Whether the other text has this value too, as one that sets both cases side by side does."""
    is_truth = statement.value.scale == _TRUTH
    return any(
        is_same(each.value, statement.value) and (each.frame == statement.frame or not is_truth) for each in others
    )


def _of_sentence(text: str, sentence: Span, given: frozenset[str], wants_one: bool) -> Iterator[Statement]:
    said = words_of(text, sentence)
    if not said:
        return
    span = Span(said[0].start, said[-1].end)
    telling = [word for word in said if not word.idle and word.key not in given]
    is_denied = sum(is_negator(word.text) for word in said) % 2 == 1
    if telling:
        yield Statement(Thing(_TRUTH, str(is_denied)), _frame(telling, Span(0, 0)), span)
    # `Not red` agrees with `not blue`, and `may rise` with `may fall`.
    if is_denied or lexicon.pattern("statements.hedges").search(text, *sentence):
        return
    for value, at in quantities(text, sentence):
        yield Statement(value, _frame(telling, at), span)
    for word in said:
        if word.key not in given:
            yield from (Statement(thing, _frame(telling, Span(word.start, word.end)), span) for thing in word.things)
    for name in _NAME.finditer(text, *sentence):
        frame = _frame(telling, Span(*name.span()))
        # Any sentence opens with a capital, so a name there counts only as a whole answer.
        is_name = name.start() > span.start if frame else wants_one
        if is_name and len(frame) < len(telling):
            yield Statement(Thing(NAME, " ".join(words(name[0]))), frame, span)


def _frame(telling: list[Word], value: Span) -> tuple[str, ...]:
    return tuple(word.key for word in telling if word.end <= value.start or value.end <= word.start)


@lru_cache(maxsize=4096)
def _keys(subject: str) -> frozenset[str]:
    said = (word.key for word in words_of(subject))
    return frozenset({*said, *map(stem, words(subject))} - {""})
