"""What the notes leave out: concepts that they refer to, and the terms of a syllabus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from curate.analysis.entry.answer import sole_reference
from curate.analysis.pairs.links import dead_links, dead_mentions
from curate.analysis.pairs.targets import Targets
from curate.config import Config
from curate.engine.collection import Collection
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.packs.library import Library
from curate.text import lexicon
from curate.text.terms import topic
from curate.text.words import WORD, stem, words


class Definitions:
    """The entry behind each name. A heading is defined by what is written under it."""

    def __init__(self, collection: Collection) -> None:
        self._library = collection.context.library
        self._written: dict[str, Note] = {}
        self._stubs: dict[str, Note] = {}
        entries = [note for each in collection.analyses.values() for note in each.notes if note.is_entry]
        for note in entries:
            for key in (*note.keys.names, note.keys.term):
                (self._stubs if note.is_stub else self._written).setdefault(key, note)
        for note in entries:
            for parent in () if note.is_stub else note.entry.parents:
                self._written.setdefault(topic(parent).key, note)
        written = (note for note in entries if not note.is_stub)
        self._titles = {title for note in written for title in (note.term, *note.entry.parents, Path(note.path).stem)}

    def note(self, name: str) -> Note | None:
        keys = [topic(name).key, *(f"={concept}" for concept in self._library.named(name))]
        return next(
            (found[key] for found in (self._written, self._stubs) for key in keys if key and key in found), None
        )

    def is_treated(self, name: str) -> bool:
        """Whether a written entry's term, or a heading above one, has the name or all of its words."""
        holders = [self._titles_with.get(word, set()) for word in _stems(name)]
        concepts = (f"={concept}" for concept in self._library.named(name))
        return bool(holders and set.intersection(*holders)) or any(map(self._titles_with.get, concepts))

    @cached_property
    def _titles_with(self) -> dict[str, set[str]]:
        """The titles, by each word and each pack concept in them."""
        found = defaultdict(set)
        for title in self._titles:
            concepts = (f"={concept}" for each in self._library.mentions(title) for concept in each.concepts)
            for key in (*_stems(title), *concepts):
                found[key].add(title)
        return found

    def state(self, name: str) -> str:
        note = self.note(name)
        return "missing" if note is None else "stub" if note.is_stub else "written"


def undefined(
    collection: Collection, defined: Definitions, concepts: list[list[str]]
) -> list[tuple[str, str, list[Note]]]:
    """Each concept, its state and the entries that refer to it; the most wanted first.

    `concepts` are those that each entry names.
    """
    targets = collection.judge.index.derive(Targets)
    users: dict[str, dict[tuple[str, int], Note]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    linked = set()
    for note, named in zip(collection.entries, concepts, strict=True):
        links = list(_links(note, targets))
        for name in (*links, *named):
            key = " ".join(_stems(name))
            spellings.setdefault(key, name)
            users[key][note.path, note.number] = note
            if name in links:
                linked.add(key)
    # One passing mention is no sign that the author needs an entry.
    wanted = (key for key in users if key in linked or len(users[key]) > 1)
    used = ((spellings[key], list(users[key].values())) for key in wanted)
    gaps = [
        (name, state, notes)
        for name, notes in used
        if (state := defined.state(name)) != "written"
        and not (_is_place(name) or defined.is_treated(name) or any(_defines(note, name) for note in notes))
    ]
    return sorted(gaps, key=lambda gap: (-len(gap[2]), gap[0]))


def _stems(text: str) -> list[str]:
    return list(map(stem, words(text)))


def _is_place(name: str) -> bool:
    """Whether it names a part of a book or a course, or a date, and so no concept."""
    places = {word for kind in ("places", "whereabouts", "numbered") for word in lexicon.phrases(f"stubs.{kind}")}
    said = [word for word in words(name) if len(word) > 1 and not word[0].isdigit()]
    return places.issuperset(said) or (said[0] in places and any(map(str.isdigit, name)))


def _defines(note: Note, name: str) -> bool:
    """Whether an entry on something else defines the name in passing."""
    before, after = (lexicon.table("terms")[key] for key in ("before_definition", "after_definition"))
    term = r"[\s-]*".join(map(re.escape, re.split(r"[\s-]+", name.removesuffix("s")))) + "s?"
    ways = (
        rf"(?:{before})(?:(?:an?|the) )?[*_]*{term}\b",
        rf"{term}[*_]*(?: \([^()]*\))?(?:{after})",
        rf"\*\*{term}\*\*",
    )
    return bool(re.search("|".join(ways), note.entry.body.text, re.IGNORECASE))


def _links(note: Note, targets: Targets) -> Iterator[str]:
    # A broken link to a file or a picture is a finding, but no concept.
    for name, _ in (*dead_links(note, targets), *dead_mentions(note, targets)):
        if f"]({name}" not in note.entry.body.text and "/" not in name:
            yield name
    if target := sole_reference(note):
        yield target


def concepts_named(note: Note, library: Library) -> Iterator[str]:
    """The packs' concepts that its prose uses, as it writes them."""
    prose = note.entry.body.masked(fill="¤")
    for concepts, first, last in library.mentions(prose):
        # A single word, such as `power` or `mean`, is too often meant in its everyday sense.
        if len(concepts) == 1 and last - first > 1:
            said = list(islice(WORD.finditer(prose), first, last))
            if re.fullmatch(r"[\w '’-]+", written := prose[said[0].start() : said[-1].end()]):
                yield written


def syllabus(config: Config) -> list[str]:
    terms = config.settings.syllabus
    if isinstance(terms, str):
        try:
            lines = config.resolve(terms).read_text("utf-8-sig").splitlines()
        except (OSError, ValueError) as error:
            raise CurateError(f"syllabus: {error}") from error
        terms = tuple(line.strip().removeprefix("- ").removeprefix("* ") for line in lines if not line.startswith("#"))
    return list(dict.fromkeys(filter(None, map(str.strip, terms))))
