"""Reads a team's own glossaries as packs, for the rules to consult."""

from pathlib import Path

from curate.analysis.context import Context
from curate.config import Config
from curate.engine.files.discovery import relative
from curate.model.entry import Entry
from curate.model.errors import CurateError, ReadError
from curate.packs.model import Concept, Pack
from curate.readers.formats import read
from curate.text import acronyms
from curate.text.statements.sentences import sentences
from curate.text.terms import is_generic, other_names, topic


def context_for(config: Config) -> Context:
    if missing := [path for path in config.referenced_files() if not path.is_file()]:
        raise CurateError(f"the config names {relative(missing[0])}, which is not a file")
    return Context(config, [glossary(config.resolve(name)) for name in config.settings.trusted])


def glossary(path: Path) -> Pack:
    try:
        entries = read(path.name, path.read_bytes()).entries
    except (OSError, ReadError) as error:
        raise CurateError(f"trusted: cannot read {path.name}: {error}") from error
    named = (entry for entry in entries if entry.kind != "container" and not is_generic(entry.term.text))
    # It has no subject, as its name may be private.
    return Pack("", tuple(map(_concept, named)))


def _concept(entry: Entry) -> Concept:
    term, text = entry.term.text, entry.body.masked()
    names = [topic(term).name, *other_names(term), *map(str, entry.fields.get("aliases", ()))]
    if (letters := acronyms.letters(names[0])) and (span := acronyms.opening_expansion(letters, text)):
        names.append(text[slice(*span)])
    short = tuple(name for name in names if acronyms.letters(name))
    name, *aliases = [name for name in names if name not in short] or names
    return Concept(
        name, tuple(aliases), acronyms=short, facts=tuple(text[slice(*span)].strip() for span in sentences(text))
    )
