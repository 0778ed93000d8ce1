"""Which entries, by a model's judgement, contradict or repeat each other in other words."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from curate.analysis.concepts import concepts
from curate.analysis.conflicts import Conflict, quoted, weighed
from curate.analysis.deep.cards import Card, Pair, card
from curate.analysis.deep.contrasts import are_in_view, are_turned_twice
from curate.analysis.index import Index
from curate.analysis.senses import Sense
from curate.model.models import Models

_CERTAIN, _SURE, _LIKELY, _POSSIBLE = 0.99, 0.95, 0.8, 0.3
_JUDGED = "a language model judged these to contradict each other"


class Meanings(NamedTuple):
    conflicts: list[Conflict]
    repeats: list[Pair]


class _Verdict(NamedTuple):
    """The chances that each text entails the other, and that it contradicts it: the lesser first."""

    pair: Pair
    entails: list[float]
    contradicts: list[float]


def meanings(index: Index) -> Meanings:
    """Only what the rules have not already found."""
    models = index.context.models
    cards = list(filter(None, map(card, index.notes))) if models else []
    if models is None or len(cards) < 2:
        return Meanings([], [])
    from curate.analysis.deep.candidates import candidates

    named, renamed = candidates(cards, index, models)
    questions = _same_questions(renamed, models)
    verdicts = _judged([*named, *(each.pair for each in questions)], _answers, models)
    opposed = list(filter(_is_opposed, verdicts))
    doubtful = [each.pair for each in questions if each.entails[0] < _LIKELY]
    found = {id(each.later.note): weighed(each, index.context) for each in _located(opposed, models)}
    return Meanings([*found.values()], [pair for pair in _repeats(verdicts, index) if pair not in doubtful])


def _same_questions(pairs: list[Pair], models: Models) -> list[_Verdict]:
    def questions(first: Card, second: Card) -> tuple[str, str]:
        return first.question, second.question

    # Most fail one way round, and need not be tried the other.
    one_way = models.inferences({questions(*pair): pair[1].note.path for pair in pairs})
    left = [pair for pair in pairs if one_way[questions(*pair)].entails >= _POSSIBLE]
    return [each for each in _judged(left, questions, models) if _do_entail(each)]


def _do_entail(verdict: _Verdict) -> bool:
    return verdict.entails[0] >= _POSSIBLE and verdict.entails[1] >= _LIKELY


def _answers(first: Card, second: Card) -> tuple[str, str]:
    return first.answered(first.answer), first.answered(second.answer)


def _judged(pairs: list[Pair], texts: Callable[[Card, Card], tuple[str, str]], models: Models) -> list[_Verdict]:
    ways = [(texts(*pair), texts(*pair)[::-1]) for pair in pairs]
    found = models.inferences({way: pair[1].note.path for pair, both in zip(pairs, ways, strict=True) for way in both})
    chances = (zip(found[there], found[back], strict=True) for there, back in ways)
    return [_Verdict(pair, *map(sorted, each)) for pair, each in zip(pairs, chances, strict=True)]


def _is_opposed(verdict: _Verdict) -> bool:
    """One sentence against another is clear enough one way round. Longer answers are not."""
    (first, second), _, (lesser, greater) = verdict
    is_brief = len(first.sentences) == len(second.sentences) == 1
    is_judged = (greater >= _SURE and lesser >= _POSSIBLE) or (greater >= _CERTAIN and is_brief)
    return is_judged and not (are_in_view(first.note, second.note) or are_turned_twice(first.answer, second.answer))


def _located(verdicts: list[_Verdict], models: Models) -> Iterator[Conflict]:
    """Each with the two sentences that contradict each other most."""
    for (first, second), _, (lesser, _) in verdicts:
        ways = {
            (ours, theirs)[::way]: (here, there)
            for (here, ours), (there, theirs) in product(first.sentences.items(), second.sentences.items())
            for way in (1, -1)
        }
        found = models.inferences(dict.fromkeys(ways, second.note.path))
        surest = max(ways, key=lambda way: found[way].contradicts)
        (bare,) = _judged([(first, second)], lambda ours, theirs: (ours.answer, theirs.answer), models)
        # Under one term the model takes any two answers for rivals, so if in doubt they must clash by themselves too.
        if lesser >= _CERTAIN or (found[surest].contradicts >= _SURE and bare.contradicts[1] >= _LIKELY):
            earlier, later = map(quoted, (first.note, second.note), ways[surest])
            yield Conflict("meaning", f"“{second.note.term}”", earlier, later, _JUDGED)


def _repeats(verdicts: list[_Verdict], index: Index) -> Iterator[Pair]:
    concept_of = {id(note): at for at, members in enumerate(index.derive(concepts)) for note in members}
    for pair in (each.pair for each in verdicts if _do_entail(each)):
        ours, theirs = (Sense(each.note, index.context.library) for each in pair)
        is_known = concept_of.get(id(ours.note), -1) == concept_of.get(id(theirs.note))
        if not (is_known or ours.is_meant_to_recur(theirs) or are_in_view(ours.note, theirs.note)):
            yield pair
