"""What the notes leave out: concepts that they refer to, and the terms of a syllabus."""

from collections import defaultdict
from collections.abc import Iterator

from curate.analysis.links import missing
from curate.analysis.targets import Targets, sole_reference
from curate.config import Config
from curate.engine.collection import Collection
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.packs.library import Library
from curate.text.terms import topic


class Definitions:
    """The entry behind each name. A heading is defined by what is written under it."""

    def __init__(self, collection: Collection) -> None:
        self._library = collection.context.library
        self._written: dict[str, Note] = {}
        self._stubs: dict[str, Note] = {}
        entries = [note for note in collection.judge.index.notes if note.is_entry]
        for note in entries:
            for key in (*note.keys.names, note.keys.term):
                (self._stubs if note.is_stub else self._written).setdefault(key, note)
        for note in entries:
            for parent in () if note.is_stub else note.entry.parents:
                self._written.setdefault(topic(parent).key, note)

    def note(self, name: str) -> Note | None:
        keys = [topic(name).key, *(f"={concept}" for concept in self._library.named(name))]
        return next(
            (found[key] for found in (self._written, self._stubs) for key in keys if key and key in found), None
        )

    def state(self, name: str) -> str:
        note = self.note(name)
        return "missing" if note is None else "stub" if note.is_stub else "written"


def undefined(collection: Collection, defined: Definitions) -> list[tuple[str, str, list[Note]]]:
    """Each concept, its state and the entries that refer to it; the most wanted first."""
    targets = collection.judge.index.derive(Targets)
    users: dict[str, dict[tuple[str, int], Note]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    linked = set()
    for note in collection.entries:
        for name, is_link in _references(note, targets, collection.context.library):
            key = topic(name).key
            spellings.setdefault(key, name)
            users[key][note.path, note.number] = note
            if is_link:
                linked.add(key)
    # One passing mention is no sign that the author needs an entry.
    wanted = (key for key in users if key in linked or len(users[key]) > 1)
    found = [(spellings[key], defined.state(spellings[key]), list(users[key].values())) for key in wanted]
    return sorted((gap for gap in found if gap[1] != "written"), key=lambda gap: (-len(gap[2]), gap[0]))


def _references(note: Note, targets: Targets, library: Library) -> Iterator[tuple[str, bool]]:
    """Each name, and whether the note links to it rather than just uses it."""
    body = note.entry.body
    # A broken link to a file or a picture is a finding, but no concept.
    yield from ((name, True) for name, _ in missing(note, targets) if f"]({name}" not in body.text and "/" not in name)
    if name := sole_reference(note):
        yield name, True
    for concepts, first, last in library.mentions(body.masked(fill="¤")):
        # A single word, such as `power` or `mean`, is too often meant in its everyday sense.
        if len(concepts) == 1 and last - first > 1:
            yield concepts[0], False


def syllabus(config: Config) -> list[str]:
    terms = config.settings.syllabus
    if isinstance(terms, str):
        try:
            lines = config.resolve(terms).read_text("utf-8-sig").splitlines()
        except (OSError, ValueError) as error:
            raise CurateError(f"syllabus: {error}") from error
        terms = tuple(line.strip().removeprefix("- ").removeprefix("* ") for line in lines if not line.startswith("#"))
    return list(dict.fromkeys(filter(None, map(str.strip, terms))))
