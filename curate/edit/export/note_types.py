"""Anki updates a note only while its type keeps its id, its fields and its cards, so these must never change."""

from importlib.resources import files
from typing import Any, NamedTuple

# Older than any restyling in Anki, which an import would otherwise undo.
_MODIFIED = 1_700_000_000
_CONTEXT = '{{#Context}}<div class="context">{{Context}}</div>{{/Context}}'
_EXTRA = '{{#Extra}}<div class="extra">{{Extra}}</div>{{/Extra}}'
_TEXT = '<div dir="auto">{{cloze:Text}}</div>'
_BACK_EXTRA = '{{#Back Extra}}<hr id="answer"><div dir="auto">{{Back Extra}}</div>{{/Back Extra}}'


class NoteType(NamedTuple):
    """Each of the `cards` has a name, a question and an answer."""

    id: int
    name: str
    fields: tuple[str, ...]
    cards: tuple[tuple[str, str, str], ...]

    def as_stored(self) -> dict[str, Any]:
        field = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
        return {
            "id": self.id,
            "name": self.name,
            "type": int(self is CLOZE),
            "mod": _MODIFIED,
            "usn": 0,
            "sortf": 0,
            "did": None,
            "css": files(__package__).joinpath("card.css").read_text(encoding="utf-8"),
            "flds": [{"name": name, "ord": at, "id": self.id + at, **field} for at, name in enumerate(self.fields)],
            "tmpls": [
                {"name": name, "ord": at, "id": self.id + at, "qfmt": question, "afmt": answer}
                for at, (name, question, answer) in enumerate(self.cards)
            ],
        }


def _side(*parts: str) -> str:
    return "\n".join(['<div class="note">', *parts, "</div>"])


def _card(name: str, asked: str, answer: str, condition: str) -> tuple[str, str, str]:
    question = _side(_CONTEXT, '<div dir="auto">{{' + asked + "}}</div>")
    # With `FrontSide`, Anki does not play the question's sounds again.
    back = "{{FrontSide}}\n" + _side('<hr id="answer">', '<div dir="auto">{{' + answer + "}}</div>", _EXTRA)
    return name, "{{" + condition + "}}" + question + "{{/" + condition[1:] + "}}", back


BASIC = NoteType(
    1_700_000_417_100,
    "curate Basic",
    ("Front", "Back", "Context", "Extra", "Add Reverse", "Only Reverse"),
    (_card("Forward", "Front", "Back", "^Only Reverse"), _card("Reverse", "Back", "Front", "#Add Reverse")),
)
CLOZE = NoteType(
    1_700_000_417_200,
    "curate Cloze",
    ("Text", "Back Extra", "Context", "Extra"),
    (("Cloze", _side(_CONTEXT, _TEXT), _side(_CONTEXT, _TEXT, _BACK_EXTRA, _EXTRA)),),
)
