"""The times of the notes in a fixed deck."""

from contextlib import suppress

from platformdirs import user_state_path

from curate.edit.anki.notes import times_in, with_times
from curate.engine.cache.digests import digest
from curate.engine.files import storage
from curate.model.errors import CurateError


class Clock:
    """Anki imports a note only if it is newer than its own.

    A fix must beat every earlier fix of the same deck, but no edit that was made in Anki. So a changed note gets only
    a few seconds more than it had, and the most that were given to a deck are remembered on this machine.
    """

    def __init__(self, deck: bytes, at_start: bytes) -> None:
        self._file = user_state_path("curate") / "fixed" / digest(deck)
        self._exported, self._at_start = times_in(deck), times_in(at_start)
        self._given = max([0, *(time - self._exported[key] for key, time in self._at_start.items())])
        with suppress(OSError, ValueError):
            self._given = max(self._given, int(self._file.read_text()))

    def stamped(self, notes: bytes) -> bytes:
        """The package, in which each edit has added a second to its note, with the times that Anki must see."""
        changed = {key: time for key, time in times_in(notes).items() if time > self._exported[key]}
        added = {key: self._given + max(1, time - self._at_start[key]) for key, time in changed.items()}
        # A home that cannot be written must not stop a fix.
        with suppress(CurateError):
            storage.write(self._file, str(max([self._given, *added.values()])).encode())
        return with_times(notes, {key: self._exported[key] + seconds for key, seconds in added.items()})
