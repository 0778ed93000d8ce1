"""What an entry holds beside its term and its answer, which must be shown before it is deleted."""

import re
import unicodedata

from curate.edit import removal
from curate.edit.merge import LABELS, NUMBERING
from curate.engine.collection import Collection
from curate.model.analysis import Analysis
from curate.model.note import Note
from curate.model.passage import Span
from curate.readers.anki.sides import sides

_LABEL = "|".join(sorted(LABELS | {"title"}))
# As in `Q:`, `## Back`, `#card`, `<span>`, and the `START` and `END` around a card with its type.
_SYNTAX = re.compile(
    rf"{NUMBERING}|(?im:\b(?:{_LABEL})\W{{0,2}}:|^#+ (?:{_LABEL})\s*$|#(?:flash)?card\b)"
    r"|</?\w+>|(?m:^START\s+.+|^END\b)"
)
_SEPARATORS = " ,;:|\"'#*-"


def beside(collection: Collection, note: Note) -> str:
    """The text of its other columns, fields and comments, such as `Sources: the miller`."""
    entry = note.entry
    if entry.anki:
        shown = sides(entry.anki)[:2]
        return " · ".join(text for at, text in enumerate(entry.anki.fields) if at not in shown and text.strip())
    if note.format in removal.NOT_BY_LINES:
        return ""
    analysis = collection.analyses[note.path]
    read = {part.offset(at) for part in (entry.term, entry.body) for at in range(len(part.text))}
    text, lines = analysis.document.text, extent(analysis, note)
    rest = _SYNTAX.sub(" ", "".join(text[at] for at in range(*lines) if at not in read or text[at].isspace()))
    # A letter, a digit or a symbol such as ★.
    if not any(each.isalnum() or unicodedata.category(each) == "So" for each in rest):
        return ""
    return " ".join(rest.split()).strip(_SEPARATORS)


def extent(analysis: Analysis, note: Note) -> Span:
    """Its lines. Those of a heading run to the next entry, as fields such as `Sources:` may follow the answer."""
    own, following = removal.lines(analysis, note.number), note.number + 1
    if not removal.heading_at(analysis, own.start):
        return own
    end = removal.lines(analysis, following).start if following < len(analysis.notes) else len(analysis.document.text)
    return Span(own.start, max(own.end, end))


def has_comment(note: Note) -> bool:
    """Whether the answer holds a comment, which is no answer but may be worth keeping."""
    body = note.entry.body
    return any(body.text.startswith(("<!--", "%%"), region.start) for region in body.of_kind("markup"))


def tags(note: Note) -> str:
    """The tags of a note from Anki, which are in none of its fields."""
    own = note.entry.anki and note.entry.anki.tags
    return f"tags: {' '.join(own)}" if own else ""
