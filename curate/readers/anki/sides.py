"""Which fields of a note are its front and its back."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from curate.model.entry import AnkiNote
from curate.model.patterns import lazy
from curate.readers.names import USUAL_NAMES, Names

# The shapes of Anki's own image occlusion, and the pictures that the add-on lays over its image.
_MASK = lazy(r"\{\{c\d+::image-occlusion:|<img src=\"[^\"]*-[QAO]\.svg\"")
_REPLACEMENT = lazy(r"\{\{(?![#^/!])(?:([^{}]*):)?([^{}:]+)\}\}")
_CLOZE = lazy(r"\{\{c\d+(?:,\d+)*::")
_FILLED = lazy(r"<(?:img|video|audio|iframe|embed|svg)\b|(?:\A|>)(?:\s|&nbsp;)*+[^<]")
_TAG = lazy(r"<[^<>]*>|&nbsp;")
_PREAMBLE = lazy(
    r"(?:\\[(\[]|\[\$+\]|\[latex\]|[\s$])*+"
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let|require|usepackage)(?![a-zA-Z])"
)
_ID = lazy(r"(?=.*\d)[\da-f-]{20,}\S*")
_SWITCH_OR_ADDRESS = lazy(r"(?i)[xy✓]|yes|true|on|\d+|https?://\S+")


class Template(NamedTuple):
    """The names of the fields that the two sides of a card show."""

    question: frozenset[str]
    answer: frozenset[str]

    @classmethod
    def of(cls, question: str, answer: str) -> "Template":
        asked, shown = (_REPLACEMENT.findall(re.sub(r"(?s)<!--.*?-->", "", side)) for side in (question, answer))
        # A field that is to be typed in, or that is folded away, is not a part of what is asked.
        visible = {name.strip() for filters, name in asked if not re.search(r"\b(?:type|hint)\b", filters)}
        answered = {name.strip() for _, name in shown}
        return cls(frozenset(visible), frozenset(answered | (visible if "FrontSide" in answered else set())))


class StoredType(NamedTuple):
    name: str = ""
    fields: tuple[str, ...] = ()
    templates: tuple[Template, ...] = ()


class Sides(NamedTuple):
    """`beside` are the other fields of the question. A note may have no field where its `back` would be."""

    front: int
    back: int
    beside: tuple[int, ...] = ()


def sides(
    note: AnkiNote, names: Names = USUAL_NAMES, templates: Sequence[Template] = (), labels: Collection[int] = ()
) -> Sides:
    """`labels` are the fields that, to judge by the other notes, hold only tags and the like."""
    fields = _Fields(note, names, labels)
    found = fields.of_picture() or fields.by_templates(templates) or fields.by_order()
    is_given = note.sides and 0 <= note.sides[0] < len(note.fields) and 0 <= note.sides[1] <= len(note.fields)
    return Sides(*note.sides, found.beside) if note.sides and is_given else found


def has_masks(fields: Iterable[str]) -> bool:
    """Whether they are those of an image occlusion."""
    return any(map(_MASK.search, fields))


class _Fields:
    def __init__(self, note: AnkiNote, names: Names, labels: Collection[int]) -> None:
        self.values, self.names = note.fields, names
        self.all = range(len(note.fields))
        self.called = [*note.names, *[""] * len(note.fields)]
        self.filled = [at for at in self.all if _FILLED.search(self.values[at])]
        # An export pads its rows with fields that the note's type does not have.
        padding = {*self.all[len(note.names) :]} - {*self.filled} if note.names else set()
        self.asides = {*labels, *padding, *filter(self._is_aside, self.all)}

    def _text(self, at: int) -> str:
        return _TAG.sub("", self.values[at]).strip()

    def _is_aside(self, at: int) -> bool:
        if self.names.side(self.called[at]):
            return False
        text = self._text(at)
        is_numbering = text.isdigit() and len(self.filled) > 2 and at == self.filled[0]
        is_machinery = is_numbering or _PREAMBLE.match(text) or _ID.fullmatch(text)
        return bool(is_machinery) or self.names.is_aside(self.called[at])

    def _showing(self, names: Collection[str]) -> list[int]:
        return [at for at in self.all if self.called[at] in names]

    def of_picture(self) -> Sides | None:
        """The sides of an image occlusion: its picture is the back, and also the front if it has no header."""
        masks = tuple(at for at in self.filled if _MASK.search(self.values[at]))
        picture = next((at for at in self.filled if at not in masks and "<img" in self.values[at]), None)
        if not masks or picture is None:
            return None
        beside = [at for at in (picture - 1, picture + 1) if at in self.filled and at not in masks]
        return Sides(next((at for at in beside if not _ID.fullmatch(self._text(at))), picture), picture, masks)

    def by_templates(self, templates: Sequence[Template]) -> Sides | None:
        questions = {name for each in templates for name in each.question}
        asked = [at for at in self._showing(questions) if at in self.filled]
        if not asked:
            return None
        front = self._front(asked)
        own = [each for each in templates if self.called[front] in each.question]
        revealed = self._showing({name for each in own for name in each.answer - each.question})
        if not revealed:
            return None
        # A script may hide the answer in the question, unless there is a field that is plainly meant for it.
        is_meant = any(self.names.is_sure("definition", self.called[at]) for at in revealed)
        shown = {
            name
            for each in templates
            for name in (each.answer - each.question if is_meant else each.answer | each.question)
        }
        back = self._back(revealed, [at for at in self._showing(shown) if at != front])
        return Sides(front, back, tuple({*self._showing(own[0].question)} - {front, back} - self.asides))

    def by_order(self) -> Sides:
        if named := self.names.sides(tuple(self.called[: len(self.values)])):
            return Sides(named[0], self._back([named[1]], [at for at in self.all if at > named[0]]))
        front = self._front(self.filled or [0])
        others = [at for at in self.all if at > front or self.names.is_sure("definition", self.called[at])]
        others = [at for at in others if at != front]
        return Sides(front, self._back(others, others) if others else len(self.values))

    def _front(self, places: Iterable[int]) -> int:
        def doubt(at: int) -> tuple[bool, bool, float, bool]:
            is_cloze, rank = _CLOZE.search(self.values[at]), self.names.rank("term", self.called[at])
            return not is_cloze, at in self.asides, rank, self.names.is_sure("definition", self.called[at])

        return min(places, key=doubt)

    def _back(self, meant: list[int], others: list[int]) -> int:
        """The likeliest field of those `meant` for the answer. If it is empty, any that holds more than a switch."""

        def likeliest_first(places: list[int]) -> list[int]:
            kept = [at for at in places if at not in self.asides]
            return sorted(kept, key=lambda at: not self.names.is_sure("definition", self.called[at]))

        first, *rest = likeliest_first(meant) or meant[:1]
        spare = [at for at in (*rest, *likeliest_first(others)) if not _SWITCH_OR_ADDRESS.fullmatch(self._text(at))]
        return next((at for at in (first, *spare) if at in self.filled), first)
