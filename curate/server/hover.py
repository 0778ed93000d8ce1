"""The verdict on the formula under the pointer."""

from lsprotocol import types

from curate.model.formula import Checked
from curate.output.style import printable
from curate.output.verdicts import explained
from curate.server.positions import Positions, touches
from curate.server.view import View


def hover(view: View, positions: Positions, at: types.Position) -> types.Hover | None:
    notes = view.collection.analyses[view.name].notes if view.is_read else []
    places = ((positions.of_span(view.name, each.span), each) for note in notes for each in note.formulas)
    found = [(place, checked) for place, checked in places if touches(place, types.Range(at, at))]
    if not found:
        return None
    # The steps of a chain may overlap, and each has its own verdict.
    text = "\n\n".join(dict.fromkeys(_verdict(checked) for _, checked in found))
    # It quotes the note, so it is never Markdown.
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), found[0][0])


def _verdict(checked: Checked) -> str:
    why, how, _, known = explained(checked)
    expected = checked.expected and f"write `{checked.expected}`"
    faults = (checked.advice, checked.counterexample, expected) if checked.status in ("wrong", "malformed") else ()
    return "\n".join(map(printable, filter(None, (f"{checked.status.capitalize()}. {why}", known, how, *faults))))
