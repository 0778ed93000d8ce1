"""Lays a session out. All text passes through `_text`, so none is read as markup or obeyed by the terminal."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from curate.cli.review.session import Session
from curate.edit import removal
from curate.edit.review import hidden
from curate.edit.review.choices import Question
from curate.edit.review.lists import Listed
from curate.model.finding import Location
from curate.model.note import Note
from curate.model.wording import counted
from curate.output.style import printable, shortened
from curate.text.words import WORD, folded, words

_COLOURS = {"error": "bold red", "warning": "bold yellow", "info": "bold cyan"}
_MARK = "bold underline yellow"
_NARROW = 70
_CONTEXT = 4


def drawn(session: Session, width: int, height: int) -> str:
    """The screen as text, with the terminal's codes for colour. The keys stay in view while the rest scrolls."""
    console = Console(
        file=(out := io.StringIO()),
        width=width,
        color_system="standard",
        no_color=bool(os.environ.get("NO_COLOR")),
        force_terminal=True,
        legacy_windows=False,
    )
    keys = (Text.assemble((key, "bold cyan"), " ", _text(label)) for key, label in session.labels().items())
    foot = console.render_lines(Group(Columns(keys, padding=(0, 2)), _text(session.status, "italic")))
    room = max(2, height - len(foot) - 1)
    if session.question:
        lines = console.render_lines(Group(*_question(session, session.question, width)))
        session.top = top = max(0, min(session.top, len(lines) - room))
        session.is_cut |= len(lines) > room
    elif session.items:
        lines, top = _list(session, console, room), 0
    else:
        lines, top = console.render_lines(_text("\nThat was the last one.", "bold green")), 0
    can_scroll = len(lines) > room or session.top > 0
    progress = f"{counted(session.left, 'decision')} left" + " · ↑↓ to scroll" * can_scroll
    rule = console.render_lines(_text(f"── {progress} ".ljust(width, "─")[:width], "dim"))
    shown = lines[top : top + room]
    console.print(SegmentLines([*shown, *[[]] * (room - len(shown)), *rule, *foot], new_lines=True), end="")
    return out.getvalue().removesuffix("\n")


def _text(text: str, style: str = "") -> Text:
    return Text("\n".join(map(printable, re.split(r"\r\n?|\n", text))), style, overflow="fold")


def _list(session: Session, console: Console, room: int) -> list[list[Segment]]:
    """The heading, and the rows around the cursor. Where they must be read whole, they wrap."""
    assert session.decision and session.decision.likeness
    likeness, items, size, width = session.decision.likeness, session.items, room - 1, console.width
    heading = _text(f"{len(items):,} {likeness.title}", _COLOURS[items[0].finding.severity])
    heading.append(f" · {sum(map(session.is_ticked, items)):,} ticked · row {session.at + 1:,}", "not bold default")
    heading.truncate(width, overflow="ellipsis")

    @cache
    def lines(number: int) -> list[list[Segment]]:
        item, is_here = items[number], number == session.at
        place = printable(item.finding.location.name)
        place = place if len(place) <= width // 3 else "…" + place[1 - width // 3 :]
        table = Table.grid(padding=(0, 1), expand=True)
        table.add_column(width=5)
        table.add_column(
            ratio=1, no_wrap=not likeness.is_shown_whole, overflow="fold" if likeness.is_shown_whole else "ellipsis"
        )
        table.add_column(max_width=width // 3, no_wrap=True, style="dim", justify="right")
        box = Text(f"{'>' if is_here else ' '} [{'x' if session.is_ticked(item) else ' '}]")
        table.add_row(box, _row(item, likeness.is_shown_whole), Text(place), style="reverse" if is_here else None)
        return console.render_lines(table)

    top = min(max(session.top, session.at - size + 1), session.at)
    while top < session.at and sum(len(lines(number)) for number in range(top, session.at + 1)) > size:
        top += 1
    session.top, page = top, console.render_lines(heading)
    for number in range(top, len(items)):
        page += lines(number)
        if len(page) > room:
            break
        if likeness.is_shown_whole:
            session.saw(items[number])
    return page


def _row(item: Listed, is_whole: bool) -> Text:
    subject, remark = (
        printable(shortened(text, len(text) if is_whole else limit))
        for text, limit in ((item.subject, 60), (item.remark, 200))
    )
    before, after = map(printable, item.context)
    row = Text.assemble(
        (subject, "bold"),
        " " if item.finding.fix or not remark else " · ",
        (remark, "green" if item.finding.fix else ""),
    )
    return (
        row + Text.assemble("  …", before[-20:], (subject, "underline"), after, style="dim")
        if any(item.context)
        else row
    )


def _question(session: Session, question: Question, width: int) -> Iterator[RenderableType]:
    finding = question.finding
    label = _text(f"{finding.severity}[{finding.rule}] ", _COLOURS[finding.severity])
    yield Text.assemble(label, _text(shortened(finding.message, 400), "bold"))
    panels = list(_panels(session, question))
    grid = Table.grid(expand=True)
    for _ in panels:
        grid.add_column(ratio=1)
    grid.add_row(*panels)
    yield Group(*panels) if width < _NARROW else grid
    yield from (_text(line) for line in finding.evidence)
    if finding.help and "a" not in question.choices and len(question.notes) < 2:
        yield _text(f"help: {finding.help}")
    for key, choice in question.choices.items():
        if choice.preview:
            yield Text.assemble((f"{key} ", "bold cyan"), _text(choice.preview, "green"))
    labels = defaultdict(list)
    for name, reason in question.withheld.items():
        labels[reason].append(f"“{name}”")
    yield from (_text(f"No {' or '.join(names)}: {reason}.", "dim") for reason, names in labels.items())


def _panels(session: Session, question: Question) -> Iterator[Panel]:
    notes, finding = question.notes, question.finding
    for at, place in enumerate(question.places):
        text = _source(session, question, notes[at]) if notes else _text(finding.location.excerpt)
        if len(notes) > 1 and finding.family == "duplicate":
            other = notes[1 - at]
            shared = set(words(f"{other.term} {other.entry.body.text}"))
            for word in (word for word in WORD.finditer(text.plain) if folded(word[0]) not in shared):
                text.stylize("yellow", *word.span())
        name = _text(f"{f'{at + 1} · ' if len(notes) > 1 else ''}{place.name}", "bold")
        is_blamed = len(notes) > 1 and finding.one_sided and finding.location in question.marks(notes[at])
        reviews = question.bench.reviews(notes[at]) if notes else 0
        remarks = ["at fault"] * is_blamed + [counted(reviews, "review")] * bool(reviews)
        # A border would cut a deck's name short, and its id with it.
        is_inside = bool(notes) and notes[at].format == "anki"
        yield Panel(
            Group(name, text) if is_inside else text,
            title=None if is_inside else name,
            title_align="left",
            subtitle=Text(", ".join(remarks)) if remarks else None,
            border_style="red" if is_blamed else "blue",
        )


def _source(session: Session, question: Question, note: Note) -> Text:
    """The entry's source, with the finding marked. A long one on its own is cut to the lines around the mark."""
    analysis, is_marked = question.collection.analyses[note.path], question.finding.family != "duplicate"
    if note.format in removal.NOT_BY_LINES or note.entry.anki:
        parts = [(each, _text(each.text)) for each in (note.entry.term, note.entry.body)]
        for passage, text in parts:
            if is_marked and (span := question.marked(note, passage)):
                text.stylize(_MARK, *span)
        rest = filter(None, (hidden.beside(question.collection, note), hidden.tags(note)))
        return Text("\n", overflow="fold").join([*(text for _, text in parts), *(_text(each, "dim") for each in rest)])
    own = hidden.extent(analysis, note)
    first = analysis.document.line(own.start)
    lines = [_text(line) for line in re.split(r"\r\n?|\n", analysis.document.text[slice(*own)].rstrip())]
    for place in question.marks(note) if is_marked else ():
        _mark(lines, first, place)
    if len(question.notes) == 1 and not session.shows_all:
        place = question.finding.location
        start, end = max(0, place.line - first - _CONTEXT), max(0, place.end_line - first) + _CONTEXT + 1
        session.is_cut |= start > 0 or end < len(lines)
        lines = [Text("…")] * (start > 0) + lines[start:end] + [Text("…")] * (end < len(lines))
    return Text("\n", overflow="fold").join(lines)


def _mark(lines: list[Text], first: int, place: Location) -> None:
    for number, line in enumerate(lines, first):
        if place.line <= number <= place.end_line:
            start = place.column - 1 if number == place.line else 0
            line.stylize(_MARK, start, place.end_column - 1 if number == place.end_line else None)
