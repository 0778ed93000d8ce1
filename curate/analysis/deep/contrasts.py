"""Tells the entries that an author has set side by side on purpose. To a model they look like one, or like a clash."""

from curate.analysis.pairs.subjects import SPELL_OUT
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.statements.scales import words_of
from curate.text.terms import is_open_question, topic
from curate.text.words import content, stem, words

# An author has this many cards of a file in view.
_IN_VIEW = 100
_SAME_FRAME = 0.6
_LITERAL = lazy(r"\d+|\S*\w[.\[_]\w\S*")


def are_contrasted(first: Note, second: Note) -> bool:
    # How acronyms are spelled out is left to the rules, which judge it better than the model.
    spelled = [{text.lower() for _, text, _ in note.keys.expansions} for note in (first, second) if note.keys.letters]
    if (spelled[1:] and all(spelled) and spelled[0] != spelled[1]) or all(
        SPELL_OUT.search(note.term) for note in (first, second)
    ):
        return True
    # So is whether one answer under two names is a copy, or true of both.
    if first.entry.body.text == second.entry.body.text and not is_open_question(first.term):
        return True
    return _are_of_two_sides(first, second) or (first.key != second.key and _is_minimal_pair(first, second))


def are_in_view(first: Note, second: Note) -> bool:
    """Whether they stand so close in a file, one being an open question, that their author meant them to differ."""
    is_near = first.path == second.path and abs(first.number - second.number) < _IN_VIEW
    return is_near and any(is_open_question(note.term) for note in (first, second))


def are_siblings(first: Note, second: Note) -> bool:
    """Whether they are in one file and each term has a word that the other lacks. Such terms seldom conflict."""
    own, others = ({stem(word) for word in content(topic(note.term).name)} for note in (first, second))
    return first.path == second.path and bool(own - others and others - own)


def are_turned_twice(first: str, second: str) -> bool:
    """Whether the texts agree by reversing two directions: `more heat, less ice` and `less heat, more ice`."""
    sides = [[word.direction.side for word in words_of(text) if word.direction] for text in (first, second)]
    return all(each[1:] for each in sides) and sum(each.count("1") for each in sides) % 2 == 0


def _are_of_two_sides(first: Note, second: Note) -> bool:
    """Whether either answer opens as a list of good or bad points, and so gives only one side of its subject."""
    return any(lexicon.pattern("terms.sides").match(note.entry.body.text.lstrip("*_-+ ")) for note in (first, second))


def _is_minimal_pair(first: Note, second: Note) -> bool:
    """Whether the terms are worded alike, but for one word, a symbol or the order."""
    from rapidfuzz.distance import LCSseq

    literals = [
        {*_LITERAL.findall(term.text), *(term.text[slice(*each.inner)] for each in term.of_kind("maths", "code"))}
        for term in (first.entry.term, second.entry.term)
    ]
    if (literals[0] - literals[1] and literals[1] - literals[0]) or first.term.lower() == second.term.lower():
        return True
    ours, theirs = ([stem(word) for word in words(note.term)] for note in (first, second))
    own, others = ({stem(word) for word in content(note.term)} for note in (first, second))
    # From one file to another, a question is reworded as often as it is varied.
    is_changed = bool(own - others and others - own and first.path == second.path) or (
        sorted(ours) == sorted(theirs) and is_open_question(first.term)
    )
    return is_changed and LCSseq.similarity(ours, theirs) >= _SAME_FRAME * max(len(ours), len(theirs))
