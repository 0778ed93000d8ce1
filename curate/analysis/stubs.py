"""What the stub rules ask of an answer."""

from curate.model.note import Note
from curate.text import lexicon

WRITE_IT = "write it, or delete the entry"
_SHORT = 200


def short_prose(note: Note) -> str | None:
    """The answer, if it is short and has no formula, code, picture or link."""
    body = note.entry.body
    if len(body.text) > _SHORT or any(region.kind != "markup" for region in body.regions):
        return None
    return body.masked().strip()


def is_literal(note: Note) -> bool:
    """Whether the term asks for a symbol or a word, so that anything may be its answer."""
    return bool(lexicon.pattern("stubs.literal").search(note.term))


def ending(note: Note) -> tuple[str, int]:
    """The last line of an answer that ends in prose, and its offset. An entry with others under it runs on."""
    body = note.entry.body
    start = body.text.rfind("\n") + 1
    last = body.regions[-1] if body.regions else None
    if note.entry.has_children or (last and last.end >= len(body.text.rstrip(" .,;:*_)"))):
        return "", start
    return body.masked(fill="x")[start:].rstrip(), start
