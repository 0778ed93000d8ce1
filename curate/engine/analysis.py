"""Reads one file and runs the rules that need no other."""

from msgspec.structs import replace

from curate.model.analysis import Analysis
from curate.readers.formats import read
from curate.rules.context import Context
from curate.rules.keys import keys
from curate.rules.registry import ENTRY_RULES, FILE_RULES, STUB_RULES
from curate.rules.spelling.words import wording
from curate.rules.study import study


def analyse(name: str, data: bytes, format: str | None, context: Context) -> Analysis:
    document = read(name, data, format, context.settings.card_separators)
    notes = []
    problems = [(rule.about.name, problem) for rule in FILE_RULES for problem in rule.check(document)]
    for note in study(document, context):
        stubs = ((rule.about, problem) for rule in STUB_RULES for problem in rule.check(note, context))
        if stub := next(stubs, None):
            note = replace(note, is_stub=note.is_draft or stub[0].severity != "info")
            problems.append((stub[0].name, stub[1]))
        note = replace(note, keys=keys(note))
        found = [(rule.about.name, problem) for rule in ENTRY_RULES for problem in rule.check(note, context)]
        problems += found
        notes.append(replace(note, is_refuted=any(name.startswith("fact/") for name, _ in found)))
    # The notes hold the entries, which need not be stored twice.
    return Analysis(replace(document, entries=[]), notes, problems, wording(notes, context.dictionary))
