"""Which entries, by a model's judgement, contradict or repeat each other in other words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from curate.analysis.deep.cards import Answered, CardPair, card
from curate.analysis.deep.contrasts import are_in_view, are_siblings, are_turned_twice
from curate.analysis.pairs.concepts import concept_numbers
from curate.analysis.pairs.conflicts import Conflict, quoted, weighed
from curate.analysis.pairs.index import Index
from curate.analysis.pairs.subjects import Subject
from curate.model.basis import Basis
from curate.model.models import Models
from curate.text.terms import is_open_question

_CERTAIN, _SURE, _LIKELY, _PROBABLE, _POSSIBLE = 0.99, 0.95, 0.8, 0.5, 0.3
_JUDGED = "a language model judged these to contradict each other"


class Meanings(NamedTuple):
    conflicts: list[Conflict]
    repeats: list[CardPair]


class _Chances(NamedTuple):
    """The chances that each text entails the other, and that it contradicts it: the lesser first."""

    pair: CardPair
    entails: list[float]
    contradicts: list[float]


def meanings(index: Index) -> Meanings:
    """The conflicts and repeats that the models find, and the rules have not."""
    models = index.context.models
    cards = list(filter(None, map(card, index.notes)))
    if models is None or len(cards) < 2:
        return Meanings([], [])
    from curate.analysis.deep.candidates import candidates

    named, renamed = candidates(cards, index, models)
    questions = _questions(renamed, models)
    same, partly = ([each.pair for each in questions if _do_entail(each) == whole] for whole in (True, False))
    verdicts = _judged([*named, *same], _answers, models)
    # Where one question is only a part of the other, the answers must leave no doubt.
    opposed = [*verdicts, *(each for each in _judged(partly, _answers, models) if each.contradicts[0] >= _SURE)]
    found = {id(each.later.note): each for each in _located(filter(_is_opposed, opposed), models)}
    doubtful = {id(each.pair) for each in questions if each.entails[0] < _LIKELY}
    repeats = [pair for pair in _repeats(verdicts, index) if id(pair) not in doubtful]
    return Meanings([weighed(each, index.context) for each in found.values()], repeats)


def _questions(pairs: list[CardPair], models: Models) -> list[_Chances]:
    """The chances of the pairs that ask the same or, from two files, where one asks a part of what the other does."""

    def questions(first: Answered, second: Answered) -> tuple[str, str]:
        return first.question, second.question

    def may_be_part(first: Answered, second: Answered) -> bool:
        return first.note.path != second.note.path and any(is_open_question(each.note.term) for each in (first, second))

    # Most fail one way round, and need not be tried the other.
    one_way = models.inferences({questions(*pair): pair[1].note.path for pair in pairs})
    left = [pair for pair in pairs if one_way[questions(*pair)].entails >= _POSSIBLE or may_be_part(*pair)]
    return [
        each
        for each in _judged(left, questions, models)
        if _do_entail(each) or (may_be_part(*each.pair) and (each.entails[1] >= _PROBABLE or _is_side(*each.pair)))
    ]


def _is_side(first: Answered, second: Answered) -> bool:
    """Whether one asks what the other's term does or shows."""
    return first.note.key in second.note.keys.subjects or second.note.key in first.note.keys.subjects


def _do_entail(verdict: _Chances) -> bool:
    return verdict.entails[0] >= _POSSIBLE and verdict.entails[1] >= _LIKELY


def _answers(first: Answered, second: Answered) -> tuple[str, str]:
    return first.answered(first.answer), first.answered(second.answer)


def _judged(
    pairs: list[CardPair], texts: Callable[[Answered, Answered], tuple[str, str]], models: Models
) -> list[_Chances]:
    ways = [(texts(*pair), texts(*pair)[::-1]) for pair in pairs]
    found = models.inferences({way: pair[1].note.path for pair, both in zip(pairs, ways, strict=True) for way in both})
    chances = (zip(found[there], found[back], strict=True) for there, back in ways)
    return [_Chances(pair, *map(sorted, each)) for pair, each in zip(pairs, chances, strict=True)]


def _is_opposed(verdict: _Chances) -> bool:
    """Whether the answers contradict each other. Only for single sentences is one direction enough."""
    (first, second), _, (lesser, greater) = verdict
    is_brief = len(first.sentences) == len(second.sentences) == 1
    is_judged = (greater >= _SURE and lesser >= _POSSIBLE) or (greater >= _CERTAIN and is_brief)
    is_meant = are_in_view(first.note, second.note) or are_siblings(first.note, second.note)
    return is_judged and not (is_meant or are_turned_twice(first.answer, second.answer))


def _located(verdicts: Iterable[_Chances], models: Models) -> Iterator[Conflict]:
    """A conflict for each verdict that holds up, placed at the two sentences that contradict each other most."""
    for (first, second), _, (lesser, _) in verdicts:
        ways = {
            (ours, theirs)[::way]: (here, there)
            for (here, ours), (there, theirs) in product(first.sentences.items(), second.sentences.items())
            for way in (1, -1)
        }
        found = models.inferences(dict.fromkeys(ways, second.note.path))
        surest = max(ways, key=lambda way: found[way].contradicts)
        # Under one term the model tends to see a contradiction, so a doubtful one must also show without the term.
        if lesser >= _CERTAIN or (found[surest].contradicts >= _SURE and _clash_bare((first, second), models)):
            earlier, later = map(quoted, (first.note, second.note), ways[surest])
            yield Conflict("meaning", f"“{second.note.term}”", earlier, later, Basis.MODEL_SURE, _JUDGED)


def _clash_bare(pair: CardPair, models: Models) -> bool:
    (bare,) = _judged([pair], lambda first, second: (first.answer, second.answer), models)
    return bare.contradicts[1] >= _LIKELY


def _repeats(verdicts: list[_Chances], index: Index) -> Iterator[CardPair]:
    concept_of = index.derive(concept_numbers)
    for pair in (each.pair for each in verdicts if _do_entail(each)):
        ours, theirs = (Subject(each.note, index.context.library) for each in pair)
        is_known = concept_of.get(id(ours.note), -1) == concept_of.get(id(theirs.note))
        if not (is_known or ours.asks_otherwise(theirs) or are_in_view(ours.note, theirs.note)):
            yield pair
