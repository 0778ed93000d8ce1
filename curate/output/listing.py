"""How each file was read, for people."""

from collections.abc import Iterator
from itertools import groupby

from curate.engine.collection import Collection
from curate.model.wording import counted
from curate.output.style import Style, printable, shortened

_COLOURS = {"verified": "good", "wrong": "error", "malformed": "error", "defined": "dim", "unchecked": "dim"}


def entries(collection: Collection, style: Style, show_formulas: bool) -> Iterator[str]:
    by_file = {path: list(notes) for path, notes in groupby(collection.notes, lambda note: note.path)}
    for path in collection.files:
        document, notes = collection.analyses[path].document, by_file.get(path, [])
        total = counted(sum(note.is_entry for note in notes), "entry")
        yield f"{style(printable(path), 'bold')}: {total}, read as {document.format} ({document.genre})"
        for note in notes:
            if note.is_entry or (show_formulas and note.formulas):
                term = printable(shortened(note.term, 60))
                body = printable(shortened(note.entry.body.text, 100 - len(term))) or "(empty)"
                yield f"{document.line(note.entry.term.span().start):>6}  {term}  {style(body, 'dim')}"
            for checked in note.formulas if show_formulas else ():
                status = style(f"{checked.status:<9}", _COLOURS[checked.status])
                text, reason = printable(shortened(checked.text, 60)), printable(checked.reason)
                yield f"{'':8}{status}  {text}  {style(reason, 'dim')}"


def skipped(collection: Collection) -> Iterator[str]:
    return (printable(f"{each.name}: {each.reason}") for each in sorted(collection.skipped))
