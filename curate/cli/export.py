"""Write the entries as Markdown, JSON or an Anki import file."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from curate.cli.common import PASSED, add_paths, complain, start
from curate.engine.discovery import would_find
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.output.style import printable

_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".json": "json", ".txt": "anki", ".tsv": "anki"}


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    command.add_argument("--format", choices=("markdown", "json", "anki"), help="default: by the suffix of --out")
    command.add_argument("--out", type=Path, metavar="FILE", help="write here (default: standard output)")
    command.add_argument("--force", action="store_true", help="overwrite FILE if it exists")
    command.add_argument("--no-stubs", action="store_true", help="leave out entries that have no real answer")
    command.add_argument("--merge-duplicates", action="store_true", help="write each group of duplicates as one entry")


def execute(options: argparse.Namespace) -> int:
    from curate.edit.export import anki, choice, markdown, records
    from curate.edit.export.item import UNSAFE, references
    from curate.engine.storage import write

    out: Path | None = options.out
    suffix = out.suffix.lower() if out else ""
    if suffix in (".apkg", ".colpkg"):
        raise CurateError("the Anki export is a text file, not a package; end its name in .txt")
    name = options.format or _SUFFIXES.get(suffix)
    if name is None:
        raise CurateError("choose a format with --format markdown, json or anki")

    def refuse_to_overwrite() -> None:
        if out and os.path.lexists(out) and not options.force:
            raise CurateError(f"{out} exists; overwrite it with --force")

    refuse_to_overwrite()
    collection = start(options)
    if any(each.source.chosen for each in collection.unreadable):
        raise CurateError("nothing was exported, as a file could not be read")
    if out and _is_among(out, collection.files) and not _is_among(out, collection.paths):
        # An earlier export would double every entry, and leaving out a file of real notes would lose them.
        raise CurateError(f"{out} is among the notes to export; delete it first, exclude it, or write elsewhere")
    items = choice.items(collection, stubs=not options.no_stubs, merge=options.merge_duplicates)
    if name == "anki":
        for warning in anki.warnings(items):
            complain("warning", warning)
        items = anki.importable(items)
    size = sum(item.shape != "container" for item in items)
    if not size:
        raise CurateError("there are no entries to export")
    if name != "markdown" and (lost := sum(item.shape == "container" and bool(item.back) for item in items)):
        complain("warning", f"left out {counted(lost, 'introduction')} outside any entry; only Markdown keeps those")
    for path in collection.files:
        document = collection.analyses[path].document
        for flaw in document.flaws:
            complain("warning", f"{path}:{document.line(flaw.span.start)}: {flaw.message}")
    text = {"markdown": markdown.render, "json": records.render, "anki": anki.render}[name](items)
    if out:
        write(out, text.encode(), before_replacing=refuse_to_overwrite)
        print(f"Exported {size:,} {'entry' if size == 1 else 'entries'} to {printable(str(out))}.")
        if not _is_among(out, collection.paths) and would_find(out, collection.tops, collection.config):
            advice = "move it, or list it in .gitignore or the config's exclude"
            complain("warning", f"{out} is inside the collection, so its entries will count as duplicates; {advice}")
    else:
        # Fields from Anki are not escaped, and a terminal might obey them.
        sys.stdout.write(references(UNSAFE, text) if sys.stdout.isatty() else text)
    return PASSED


def _is_among(file: Path, others: Iterable[str | Path]) -> bool:
    return file.exists() and any(Path(other).exists() and file.samefile(other) for other in others)
