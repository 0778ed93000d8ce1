"""The topic that an entry is filed under."""

from curate.model.note import Note
from curate.packs.library import Library
from curate.text.terms import asked_about


def given_topic(note: Note) -> str:
    """The top heading or deck, or else the first tag."""
    tags = note.entry.fields.get("tags")
    names = [*note.entry.parents, note.entry.fields.get("deck"), *(tags if isinstance(tags, list) else ())]
    own = note.term if note.entry.has_children else ""
    return next((name for name in names if name and isinstance(name, str)), own)


def known_topic(note: Note, library: Library) -> str:
    """The subject of the pack that knows its concept."""
    named = [note.concept] if note.concept else library.named(asked_about(note.subject))
    return library.subjects[named[0]].capitalize() if len(named) == 1 else ""
