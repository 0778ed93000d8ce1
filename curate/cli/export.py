"""Write the entries as an Anki deck, Markdown, JSON or an Anki import file."""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from curate.cli.common import PASSED, add_paths, complain, out_path, start
from curate.edit.anki import must_be_importable
from curate.engine.files.discovery import would_find
from curate.engine.files.signs import is_exported
from curate.model.entry import Entry
from curate.model.errors import CurateError
from curate.model.formats import is_package
from curate.model.wording import counted
from curate.output.style import printable, shortened

if TYPE_CHECKING:
    from curate.edit.export.choice import Chosen
    from curate.edit.export.identity.ledger import Ledger
    from curate.engine.collection import Collection
    from curate.model.note import Note

_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".json": "json", ".txt": "anki", ".tsv": "anki"}


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    command.add_argument("--format", choices=("markdown", "json", "anki"), help="default: by the suffix of --out")
    command.add_argument(
        "--out", type=out_path, metavar="FILE", help="write here; FILE.apkg is an Anki deck (default: standard output)"
    )
    command.add_argument("--force", action="store_true", help="overwrite FILE if it exists")
    command.add_argument("--no-stubs", action="store_true", help="leave out entries that have no real answer")
    command.add_argument("--merge-duplicates", action="store_true", help="write each group of duplicates as one entry")
    deck = command.add_argument_group("a deck to study (FILE.apkg)")
    deck.add_argument("--with-faults", action="store_true", help="put in stubs and faulty entries too, tagged")
    deck.add_argument("--subdecks", choices=("files", "topics"), default="files", help="default: files")


def execute(options: argparse.Namespace) -> int:
    from curate.edit.export import choice
    from curate.edit.export.identity.ledger import Ledger
    from curate.edit.export.item import UNSAFE, references
    from curate.engine.files.storage import write

    out: Path | None = options.out
    name = _format(options.format, out)

    def refuse_to_overwrite() -> None:
        if out and os.path.lexists(out) and not options.force and not is_exported(str(out)):
            raise CurateError(f"{out} exists; overwrite it with --force")

    refuse_to_overwrite()
    collection = start(options)
    if any(each.source.chosen for each in collection.unreadable):
        raise CurateError("nothing was exported, as a file could not be read")
    # An earlier export would double every entry, and leaving out a file of real notes would lose them. A new package
    # has none of the notes of an old one.
    if out and _is_among(out, collection.files) and (name == "apkg" or not _is_among(out, collection.paths)):
        raise CurateError(f"{out} is among the notes to export; delete it first, exclude it, or write elsewhere")
    ledger = Ledger(collection, out) if name in ("anki", "apkg") else None
    left_out = _left_out(collection, options.no_stubs, is_to_study=name == "apkg" and not options.with_faults)
    chosen = choice.chosen(collection, ledger.guids if ledger else {}, left_out, options.merge_duplicates)
    if ledger and name == "apkg":
        data, summary = _package(collection, chosen, ledger, options.subdecks == "topics")
    else:
        # Notes that are rewritten in place are not being shared.
        is_in_place = out and _is_among(out, collection.files)
        data, summary = _text(name, chosen if is_in_place else _without_comments(collection, chosen), ledger)
    if name != "markdown" and (lost := sum(e.kind == "container" and bool(e.body.text.strip()) for e, *_ in chosen)):
        complain("warning", f"left out {counted(lost, 'introduction')} outside any entry; only Markdown keeps those")
    for path in collection.files:
        document = collection.analyses[path].document
        for slip in document.slips:
            complain("warning", f"{path}:{document.line(slip.span.start)}: {slip.message}")
    # Saved first, as a deck whose GUIDs are not recorded could never be updated.
    for message in ledger.save() if ledger else ():
        complain("info", message)
    if out:
        write(out, data, before_replacing=refuse_to_overwrite)
        print(f"Exported {summary} to {printable(str(out))}.")
        if not _is_among(out, collection.paths) and would_find(out, collection.tops, collection.config):
            advice = "move it, or list it in .gitignore or the config's exclude"
            complain("warning", f"{out} is inside the collection, so its entries will count as duplicates; {advice}")
    else:
        # Fields from Anki are not escaped, and a terminal might obey them.
        sys.stdout.write(references(UNSAFE, data.decode()) if sys.stdout.isatty() else data.decode())
    return PASSED


def _format(asked: str | None, out: Path | None) -> str:
    file = out.name.lower() if out else ""
    if out and is_package(file):
        must_be_importable(out)
        if asked not in (None, "anki"):
            raise CurateError(f"{out} would be an Anki package, not {asked}; end its name otherwise")
        return "apkg"
    if name := asked or _SUFFIXES.get(Path(file).suffix):
        return name
    raise CurateError("choose a format with --format markdown, json or anki, or write a deck with --out deck.apkg")


def _left_out(collection: "Collection", no_stubs: bool, is_to_study: bool) -> list["Note"]:
    from curate.edit.export import choice

    if is_to_study:
        faults, reasons = choice.fitness(collection), {"stub": "with no whole answer", "faulty": "with a known fault"}
        states = [(note, faults.judged(note)[0]) for note in collection.entries]
        groups = {reason: [note for note, state in states if state == name] for name, reason in reasons.items()}
    else:
        groups = {"with no real answer": choice.unanswered(collection) if no_stubs else []}
    for reason, notes in groups.items():
        _name_each(collection, [(note.path, note.entry) for note in notes], f"left out {{}} {reason}")
    if is_to_study and any(groups.values()):
        complain("info", "mend them with 'curate review', or put them in, tagged, with --with-faults")
    return [note for notes in groups.values() for note in notes]


def _without_comments(collection: "Collection", chosen: list["Chosen"]) -> list["Chosen"]:
    """A note from Anki goes back as it came."""
    from curate.readers.comments import entry_without_comments

    bare = [each if each.entry.anki else each._replace(entry=entry_without_comments(each.entry)) for each in chosen]
    changed = [(new.path, new.entry) for old, new in zip(chosen, bare, strict=True) if old != new]
    _name_each(collection, changed, "left out the comments of {}")
    return bare


def _text(name: str, chosen: list["Chosen"], ledger: "Ledger | None") -> tuple[bytes, str]:
    from curate.edit.export import anki, markdown, records
    from curate.edit.export.item import item

    items = [item(each.entry, each.guid) for each in chosen]
    if ledger:
        for warning in anki.warnings(items):
            complain("warning", warning)
        items = anki.importable(items)
        ledger.add(each.guid for each in items)
        if again := sum(each.guid in ledger.known for each in items):
            complain(
                "warning",
                f"an import replaces your edits in Anki to {counted(again, 'note')} exported before, and the tags of "
                "those that have tags here; a deck (--out deck.apkg) replaces only the notes that changed",
            )
    summary = _entries(sum(item.shape != "container" for item in items))
    return {"markdown": markdown.render, "json": records.render, "anki": anki.render}[name](items).encode(), summary


def _package(collection: "Collection", chosen: list["Chosen"], ledger: "Ledger", by_topic: bool) -> tuple[bytes, str]:
    from curate.edit.export.package.archive import packed
    from curate.edit.export.package.notes import Notes

    notes = Notes(collection, chosen, by_topic)
    _name_each(collection, [(each.path, each.entry) for each in notes.blank], "left out {} with an empty side")
    for warning in notes.warnings():
        complain("warning", warning)
    summary = f"{_entries(len(notes.notes))} as {counted(sum(len(note.cards) for note in notes.notes), 'card')}"
    ledger.add(note.guid for note in notes.notes)
    before = {note.guid: ledger.content(note.guid) for note in notes.notes}
    data = packed(notes, ledger)
    updated = {guid for guid, content in before.items() if content not in ("", ledger.content(guid))}
    _name_each(
        collection,
        [(each.path, each.entry) for each in chosen if each.guid in updated],
        "an import replaces the edits and the tags (marked and leech too) that you gave in Anki to {} changed here",
    )
    return data, summary + f" with {counted(len(notes.media), 'media file')}" * bool(notes.media)


def _name_each(collection: "Collection", entries: list[tuple[str, Entry]], message: str) -> None:
    """Warns once for each file, naming all of its entries. The message has `{}` for their number."""
    by_file = defaultdict(list)
    for path, entry in entries:
        line = collection.analyses[path].document.line(entry.term.offset(0))
        by_file[path].append(f"“{shortened(entry.term.text, 40)}” (line {line})")
    for path, names in by_file.items():
        complain("warning", f"{path}: {message.format(counted(len(names), 'entry'))}: {', '.join(names)}")


def _entries(number: int) -> str:
    if not number:
        raise CurateError("there are no entries to export")
    return counted(number, "entry")


def _is_among(file: Path, others: Iterable[str | Path]) -> bool:
    return file.exists() and any(Path(other).exists() and file.samefile(other) for other in others)
