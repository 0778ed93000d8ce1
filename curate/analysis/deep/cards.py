"""An entry as the models read it."""

from typing import NamedTuple

from curate.analysis.pairs.rivals import can_conflict
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text.statements.sentences import asserted
from curate.text.terms import is_open_question, topic

_LONGEST_ANSWER, _OPENING, _LONGEST_TERM = 800, 350, 200
_SENTENCES = 4
# A formula, or a tag in brackets.
_NO_PROSE = lazy(r"\[#|\\[a-zA-Z]{2}|\S ?= ?[^\s>].{0,12}[-+*/^(]")
_WRAP = lazy(r"(?<=[\w,])\n(?= *[a-z])")


class Answered(NamedTuple):
    """`sentences` are the opening ones of its answer, by their spans there."""

    note: Note
    question: str
    sentences: dict[Span, str]

    @property
    def answer(self) -> str:
        return " ".join(self.sentences.values())

    def answered(self, answer: str) -> str:
        """The answer under this entry's term. Both answers of a pair get one term, so that only they differ."""
        term = self.note.term
        return f"{term} {answer}" if term.endswith("?") else f"{term.rstrip(':')}: {answer}"


CardPair = tuple[Answered, Answered]


def card(note: Note) -> Answered | None:
    """Nothing unless the answer is short prose: the models cannot do algebra, and a long section says too much."""
    body, name = note.entry.body, topic(note.term).name
    if not (can_conflict(note) and note.owes_answer) or len(body.text) > _LONGEST_ANSWER or len(name) > _LONGEST_TERM:
        return None
    shown, prose = body.shown(), body.masked()
    spans = [
        span for span in asserted(_WRAP.sub(" ", prose)) if span.start < _OPENING and _is_prose(shown, prose, span)
    ]
    sentences = {_tight(shown, span): " ".join(shown[slice(*span)].split()) for span in spans[:_SENTENCES]}
    return (
        Answered(note, f"{name}?" if is_open_question(note.term) else f"What is {name}?", sentences)
        if sentences
        else None
    )


def _is_prose(shown: str, prose: str, span: Span) -> bool:
    is_worded = sum(map(str.isalnum, prose[slice(*span)])) > len(shown[slice(*span)].strip()) / 3
    return is_worded and not shown[slice(*span)].rstrip().endswith(":") and not _NO_PROSE.search(prose, *span)


def _tight(text: str, span: Span) -> Span:
    own = text[slice(*span)]
    return Span(span.end - len(own.lstrip()), span.start + len(own.rstrip()))
