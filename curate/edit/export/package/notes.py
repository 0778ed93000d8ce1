"""Makes Anki's notes of the entries, and says which it cannot."""

import html
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from curate.analysis.entry.topics import given_topic, known_topic
from curate.edit.export.choice import Chosen, fitness
from curate.edit.export.decks import Decks
from curate.edit.export.item import item, tag_name
from curate.edit.export.note_types import BASIC, CLOZE, NoteType
from curate.edit.export.package.fields import FieldWriter, cloze_numbers, is_blank
from curate.edit.export.package.media import Media
from curate.engine.collection import Collection
from curate.engine.files.discovery import absolute
from curate.model.entry import Document, Entry
from curate.model.formats import PAGES
from curate.model.note import Note
from curate.model.passage import Passage
from curate.model.proofreading import DRAFT_MARK
from curate.model.wording import counted
from curate.readers.comments import text_without_comments
from curate.readers.names import USUAL_NAMES
from curate.readers.records import clozes_in, direction
from curate.readers.regions import labelled
from curate.render.faces import faces

_CARDS = {"forward": [0], "backward": [1], "both": [0, 1]}
_MOST_NAMED = 10


class PackedNote(NamedTuple):
    """`cards` are the numbers of its templates or its clozes, from 0."""

    guid: str
    type: NoteType
    fields: tuple[str, ...]
    cards: list[int]
    deck: str
    tags: list[str]


class Notes:
    """`by_topic` names the subdecks after topics, and not after files."""

    def __init__(self, collection: Collection, chosen: list[Chosen], by_topic: bool = False) -> None:
        self._collection, self._by_topic, self._faults = collection, by_topic, fitness(collection)
        tops = [absolute(top if top.is_dir() else top.parent) for top in (*collection.tops, *collection.paths)]
        self._fields = FieldWriter((each.document for each in collection.analyses.read(collection.files)), Media(tops))
        self._sizes = Counter(each.path for each in chosen if each.entry.kind != "container")
        self._paths = {name: absolute(Path(name)) for name in {each.path for each in chosen}}
        self._top = Path(os.path.commonpath(tops))
        self._decks = Decks()
        self._from_anki: list[Chosen] = []
        self.blank: list[Chosen] = []
        self.notes: list[PackedNote] = []
        for each in (each for each in chosen if each.entry.kind != "container"):
            document = collection.analyses[each.path].document
            if each.entry.anki and "guid" in each.entry.fields:
                self._from_anki.append(each)
            elif note := self._note(each, document):
                self.notes.append(note)
            else:
                self.blank.append(each)

    @property
    def media(self) -> dict[str, bytes]:
        return self._fields.media.files

    def warnings(self) -> Iterator[str]:
        for path, count in Counter(each.path for each in self._from_anki).items():
            yield (
                f"{path}: left out {counted(count, 'note')} from Anki, which a new package cannot update; use "
                "`curate fix deck.apkg --out fixed.apkg`, or export to a .txt file"
            )
        by_reason = defaultdict(list)
        for (note, target), reason in self._fields.problems.items():
            by_reason[reason].append(f"{note}: “{target}” {reason}")
        for messages in by_reason.values():
            yield from messages[:_MOST_NAMED]
            if more := len(messages[_MOST_NAMED:]):
                yield f"and {more:,} more like that"

    def _note(self, chosen: Chosen, document: Document) -> PackedNote | None:
        entry, guid, path, number = chosen
        if entry.anki:
            entry = replace(entry, direction=direction(entry.fields, entry.anki.notetype))
        sides, is_cloze = faces(entry, document), entry.kind == "cloze"
        front, back = self._fields.html(sides.front, path, clozes=is_cloze), self._fields.html(sides.back, path)
        cards = [blank - 1 for blank in cloze_numbers(front)] if is_cloze else _CARDS[entry.direction]
        if not cards or is_blank(front) or (is_blank(back) and not is_cloze):
            return None
        said = item(entry, guid).fields
        extras = [self._fields.html(sides.extra, path), *self._extras(said, document)]
        context = " › ".join(self._text(name, path) for name in _context(entry, document, sides.front))
        fields = [front, back, context, "".join(f"<div>{extra}</div>" for extra in extras if extra)]
        fields += [] if is_cloze else ["y" * (1 in cards), "y" * (0 not in cards)]
        tags = [tag_name(tag.lstrip("#")).replace("/", "::") for tag in said.get("tags", ())]
        note = self._collection.analyses[path].notes[number]
        state = self._faults.judged(note)[0]
        tags += [f"curate::{state}"] * (state in ("stub", "faulty")) + ["curate::drafted"] * (DRAFT_MARK in back)
        deck = self._decks.name(self._deck(chosen, note))
        return PackedNote(guid, CLOZE if is_cloze else BASIC, tuple(fields), cards, deck, tags)

    def _text(self, text: str, path: str) -> str:
        return self._fields.html(labelled(Passage.of(text, 0, len(text))), path)

    def _extras(self, said: dict[str, object], document: Document) -> Iterator[str]:
        """The lines under the answer: aliases, sources, more answers and a table's other columns.

        A page's other fields are mostly for its app, and are left out.
        """
        for name, value in said.items():
            values = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
            is_column = document.format not in PAGES and not USUAL_NAMES.is_aside(name)
            if values and (is_column or name in ("aliases", "sources") or USUAL_NAMES.side(name) == "definition"):
                yield self._text(f"{html.escape(name[:1].upper() + name[1:])}: {', '.join(values)}", document.path)

    def _deck(self, chosen: Chosen, note: Note) -> tuple[str, ...]:
        """The deck that the notes name, or else the collection's, with subdecks."""
        entry, path = chosen.entry, self._paths[chosen.path]
        named = (entry.fields.get("deck"), entry.fields.get("cards-deck"), entry.deck, entry.anki and entry.anki.deck)
        if name := next((name for name in named if name and isinstance(name, str)), None):
            return tuple(name.split("::"))
        top = self._top.name or "Notes"
        if self._by_topic:
            topic = text_without_comments(given_topic(note)) or known_topic(note, self._collection.context.library)
            return (top, topic) if topic else (top,)
        folders = path.parent.relative_to(self._top).parts
        return (top, *folders, *[path.stem] * (self._sizes[chosen.path] > 1))


def _context(entry: Entry, document: Document, front: Passage) -> list[str]:
    """Its page and the headings above it, but for any that repeats a side or gives a blank away."""
    page = entry.page or (Path(document.path).stem if document.format in PAGES else "")
    blanks = (front.text[slice(*cloze.inner)] for cloze in clozes_in(front.text))
    hidden = [
        *blanks,
        *[entry.body.text] * (entry.kind != "cloze"),
        *[entry.term.text] * (entry.direction != "forward"),
    ]
    answers = [words for words in map(_words, hidden) if words.strip()]
    above = () if entry.anki else (page.replace("___", "/"), *entry.parents)
    # The front matter of hashcards names its deck, and reads as a heading.
    above = tuple(re.sub(r'^name = "(.*)"$', r"\1", name) for name in above)
    names = {_words(name): name for name in above if re.search(r"[^\W\d_]", name)}
    return [
        name
        for words, name in names.items()
        if words != _words(entry.term.text) and not any(answer in words for answer in answers)
    ]


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
