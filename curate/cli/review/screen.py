"""Lays a question out. All text passes through `_text`, so none is read as markup or obeyed by the terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.panel import Panel
from rich.screen import Screen
from rich.segment import SegmentLines
from rich.table import Table
from rich.text import Text

from curate.edit import removal
from curate.edit.choices import Question
from curate.edit.review import Review
from curate.model.finding import Finding, Location, Related
from curate.model.note import Note
from curate.output.style import printable, shortened
from curate.text.words import WORD, folded, words

_COLOURS = {"error": "bold red", "warning": "bold yellow", "info": "bold cyan"}
_NARROW = 70
_CONTEXT = 4


def draw(console: Console, review: Review, question: Question | None, status: str, top: int) -> int:
    """The keys stay in view while the rest scrolls. Returns the first line shown."""
    body = Group(*_body(question, console.width)) if question else _text("\nThat was the last one.", "bold green")
    lines, keys = console.render_lines(body), console.render_lines(_keys(review, question))
    said = console.render_lines(_text(status, "italic"))
    room = max(1, console.height - len(keys) - len(said) - 1)
    top = max(0, min(top, len(lines) - room))
    shown = lines[top : top + room]
    progress = f"{len(review.waiting):,} left" + (" · ↑↓ to scroll" if len(lines) > room else "")
    rule = _text(f"── {progress} ".ljust(console.width, "─"), "dim")
    console.control(Control.home())
    parts = SegmentLines(shown, new_lines=True), rule, SegmentLines(keys + said, new_lines=True)
    console.print(Screen(*parts), end="")
    return top


def places(question: Question) -> list[tuple[str, int]]:
    """The path and line of each side."""
    if len(question.notes) < 2:
        return [(question.finding.location.path, question.finding.location.line)]
    analyses = question.collection.analyses
    return [(note.path, analyses[note.path].document.line(note.entry.span.start)) for note in question.notes]


def _text(text: str, style: str = "") -> Text:
    return Text("\n".join(map(printable, re.split(r"\r\n?|\n", text))), style, overflow="fold")


def _body(question: Question, width: int) -> Iterator[RenderableType]:
    finding = question.finding
    label = _text(f"{finding.severity}[{finding.rule}] ", _COLOURS[finding.severity])
    yield Text.assemble(label, _text(shortened(finding.message, 400), "bold"))
    panels = list(_panels(question))
    grid = Table.grid(expand=True)
    for _ in panels:
        grid.add_column(ratio=1)
    grid.add_row(*panels)
    yield Group(*panels) if width < _NARROW else grid
    yield from (_text(line) for line in finding.evidence)
    if finding.help and not question.choices:
        yield _text(f"help: {finding.help}")
    for key, choice in question.choices.items():
        if choice.preview:
            yield Text.assemble((f"{key} ", "bold cyan"), _text(choice.preview, "green"))
    labels = defaultdict(list)
    for name, reason in question.withheld.items():
        labels[reason].append(f"“{name}”")
    yield from (_text(f"No {' or '.join(names)}: {reason}.", "dim") for reason, names in labels.items())


def _panels(question: Question) -> Iterator[Panel]:
    notes, finding = question.notes, question.finding
    for at, (path, line) in enumerate(places(question)):
        text = _source(question, notes[at]) if notes else _text(finding.location.excerpt)
        if len(notes) > 1 and finding.family == "duplicate":
            other = notes[1 - at]
            shared = set(words(f"{other.term} {other.entry.body.text}"))
            for word in (word for word in WORD.finditer(text.plain) if folded(word[0]) not in shared):
                text.stylize("yellow", *word.span())
        number = f"{at + 1} · " if len(notes) > 1 else ""
        is_blamed = len(notes) > 1 and finding.one_sided and _is_at(notes[at], finding)
        yield Panel(
            text,
            title=_text(f"{number}{path}:{line}", "bold"),
            title_align="left",
            subtitle=Text("at fault") if is_blamed else None,
            border_style="red" if is_blamed else "blue",
        )


def _is_at(note: Note, place: Finding | Related) -> bool:
    return (note.path, note.number) == (place.location.path, place.entry)


def _source(question: Question, note: Note) -> Text:
    """As it is written, with the finding marked. A long entry on its own is cut down to the lines around that."""
    analysis = question.collection.analyses[note.path]
    span = removal.lines(analysis, note.number)
    first = analysis.document.line(span.start)
    lines = [_text(line) for line in re.split(r"\r\n?|\n", analysis.document.text[slice(*span)])]
    if analysis.document.format in ("json", "notebook", "anki"):
        return _text(f"{note.term}\n{note.entry.body.text}")
    sides: list[Finding | Related] = [question.finding, *question.finding.related]
    for side in (side for side in sides if _is_at(note, side) and question.finding.family != "duplicate"):
        _mark(lines, first, side.location)
    if len(question.notes) == 1:
        place = question.finding.location
        start, end = max(0, place.line - first - _CONTEXT), max(0, place.end_line - first) + _CONTEXT + 1
        lines = [Text("…")] * (start > 0) + lines[start:end] + [Text("…")] * (end < len(lines))
    return Text("\n", overflow="fold").join(lines)


def _mark(lines: list[Text], first: int, place: Location) -> None:
    for number, line in enumerate(lines, first):
        if place.line <= number <= place.end_line:
            start = place.column - 1 if number == place.line else 0
            line.stylize("bold underline yellow", start, place.end_column - 1 if number == place.end_line else None)


def _keys(review: Review, question: Question | None) -> Columns:
    keys = {}
    if question:
        keys = {key: choice.label for key, choice in question.choices.items()}
        keys |= {"e": "edit 1", "E": "edit 2"} if len(question.notes) > 1 else {"e": "edit"}
        keys["s"] = "skip"
    keys |= ({"u": "undo"} if review.steps else {}) | {"q": "quit"}
    return Columns(
        [Text.assemble((key, "bold cyan"), " ", _text(label)) for key, label in keys.items()], padding=(0, 3)
    )
