"""Reads keys and acts on them."""

from functools import partial

import click
from rich.console import Console

from curate.cli.review import editor, screen
from curate.edit.choices import Question
from curate.edit.review import Review
from curate.model.errors import CurateError

_SCROLL = {"j": 3, "\x1b[B": 3, "\x1bOB": 3, "k": -3, "\x1b[A": -3, "\x1bOA": -3}


def walk(review: Review) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    status = "Resuming after the findings that you skipped; --restart shows them." if review.skipped else ""
    question, top = review.question(), 0
    with console.screen():
        while True:
            top = screen.draw(console, review, question, status, top)
            try:
                key = click.getchar()
            except (EOFError, KeyboardInterrupt):
                return
            if key in ("q", ""):
                return
            if key in _SCROLL:
                top += _SCROLL[key]
                continue
            try:
                status = _act(console, review, question, key)
            except CurateError as error:
                status = f"Not done: {error}."
            question, top = review.question(), 0


def _act(console: Console, review: Review, question: Question | None, key: str) -> str:
    """Returns what to tell the user."""
    if key == "u":
        return f"Undone: {review.undo()}."
    if question and key in question.choices:
        review.decide(question, key)
        return f"Saved: {question.choices[key].label}."
    if question and key in ("s", " "):
        review.skip(question.finding)
        return "Skipped."
    if question and key in ("e", "E"):
        places = screen.places(question)
        path, line = places[0 if key == "e" else -1]
        if path in review.collection.analyses and review.collection.analyses[path].document.format == "anki":
            raise CurateError("an Anki package can be changed only in Anki")
        console.set_alt_screen(False)
        console.show_cursor(True)
        try:
            review.edit(question.finding, path, partial(editor.run, path, line))
        finally:
            console.set_alt_screen(True)
            console.show_cursor(False)
        return "Checked again."
    return "Press one of the keys below."
