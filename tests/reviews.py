"""Drives a review by its keys, with no terminal."""

import re

from curate.cli.review import screen
from curate.cli.review.session import Session
from curate.edit.anki.fixed_deck import FixedDeck
from curate.edit.review.walk import Review
from curate.engine.collection import load


def reviewing(*paths, out=None, confirm=False):
    collection = load(*paths)
    deck = out and FixedDeck(collection, out, force=False)
    return Session(Review(collection, deck=deck, confirm=confirm), lambda place: None)


def press(session, keys, size=()):
    """The screen is drawn before each key, as in a terminal."""
    for key in keys.split():
        before = shown(session, *size)
        assert key in (*session.labels(), "down"), before
        session.press(key)
    return session


def typed(session, change, key="t"):
    """`change` is the new text, or makes it from the old."""
    press(session, key).submit(change(session.blank.text) if callable(change) else change)
    return session


def shown(session, width=120, height=40):
    return re.sub(r"\x1b\[[\d;]*m", "", screen.drawn(session, width, height))
