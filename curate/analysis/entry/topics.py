"""The topic that an entry is filed under."""

from collections import Counter

from curate.model.note import Note
from curate.packs.library import Library

_ENOUGH = 2


def given_topic(note: Note) -> str:
    """The top heading or deck, or else the first tag."""
    tags = note.entry.fields.get("tags")
    names = [*note.entry.parents, note.entry.fields.get("deck"), *(tags if isinstance(tags, list) else ())]
    own = note.term if note.entry.has_children else ""
    return next((name for name in names if name and isinstance(name, str)), own)


def known_topic(note: Note, library: Library) -> str:
    """The subject of the pack that knows its concept, or else the concepts that it names."""
    if note.concept and library.subjects[note.concept]:
        return library.subjects[note.concept].capitalize()
    votes = Counter[str]()
    # One name in an answer may be a word in another sense, so it takes two, or one in the term.
    for passage, weight in ((note.entry.term, _ENOUGH), (note.entry.body, 1)):
        named = dict.fromkeys(each.concepts[0] for each in library.mentions(passage.masked()) if not each.concepts[1:])
        votes.update([library.subjects[name] for name in named if not library.knowledge[name].cues] * weight)
    return next((subject.capitalize() for subject, count in votes.most_common(1) if count >= _ENOUGH), "")
