"""Reads one file and runs the rules that need no other."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from curate.analysis.context import Context
from curate.analysis.entry.keys import keys
from curate.analysis.entry.notes import notes_of
from curate.analysis.pairs.neighbours import catalogue
from curate.analysis.spelling.near import near_words
from curate.analysis.spelling.words import vocabulary
from curate.model.analysis import Analysis
from curate.model.bugs import Bug, contained
from curate.model.catalogue import Catalogue
from curate.model.entry import Document
from curate.model.finding import Problem
from curate.model.formats import Declared
from curate.model.formula import BUG, Checked
from curate.model.note import Keys, Note
from curate.model.rule import Rule
from curate.model.vocabulary import Vocabulary
from curate.readers.formats import read
from curate.rules.registry import ENTRY_RULES, FILE_RULES, STUB_RULES, VERDICT_RULES

Item = TypeVar("Item")

# In characters. A longer entry with a TODO in it is incomplete, but written.
_LONGEST_STUB = 800


def analyse(name: str, data: bytes, declared: Declared, context: Context, earlier: Analysis | None = None) -> Analysis:
    """`earlier` is that of the file before an edit, under the same settings. It changes only the time taken."""
    document = read(name, data, declared, context.conventions)
    notes, guard = [], _Guard(document)
    problems = [(rule.about.name, problem) for rule in FILE_RULES for problem in guard.check(rule, document)]
    for note in notes_of(document, context.library, earlier):
        guard.bugs += _formula_bugs(note, document)
        stubs = ((rule.about, problem) for rule in STUB_RULES for problem in guard.check(rule, note, context))
        if stub := next(stubs, None):
            is_unwritten = stub[0].severity != "info" and len(note.entry.body.text) < _LONGEST_STUB
            note = replace(note, is_stub=note.is_draft or is_unwritten)
            problems.append((stub[0].name, stub[1]))
        note = replace(note, keys=guard.attempt("compare this entry with others", Keys(), keys, note))
        rules = ENTRY_RULES + VERDICT_RULES if any(each.kind for each in note.formulas) else ENTRY_RULES
        found = [(rule.about.name, problem) for rule in rules for problem in guard.check(rule, note, context)]
        problems += found
        notes.append(replace(note, is_refuted=any(name.startswith("fact/") for name, _ in found)))
    words = guard.attempt("check the spelling", Vocabulary(), vocabulary, notes)
    near: dict[str, list[str]] = guard.attempt("check the spelling", {}, near_words, words, context.library.vocabulary)
    listed = guard.attempt("index this file", Catalogue(), catalogue, document, notes)
    # The notes hold the entries, which need not be stored twice.
    return Analysis(replace(document, entries=[]), notes, problems, words, listed, guard.bugs, near)


def formulas_under(term: str, text: str, context: Context) -> list[Checked]:
    """The verdicts on a Markdown answer that stands in no file."""
    page = f"## {' '.join(term.split())}\n\n{text}\n".encode(errors="replace")
    return [each for note in analyse("answer.md", page, Declared(), context).notes for each in note.formulas]


class _Guard:
    """Does work on a file, or on the note that is the work's first argument, and records the bugs that it meets."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.bugs: list[Bug] = []

    def check(self, rule: Rule[...], *subject: object) -> list[Problem]:
        try:
            return list(rule.check(*subject))
        except Exception as error:
            self._record(f"run {rule.about.name}", error, subject[0])
            return []

    def attempt(self, task: str, otherwise: Item, work: Callable[..., Item], *subject: object) -> Item:
        try:
            return work(*subject)
        except Exception as error:
            self._record(task, error, subject[0])
            return otherwise

    def _record(self, task: str, error: Exception, subject: object) -> None:
        line = self._document.line(subject.entry.span.start) if isinstance(subject, Note) else None
        self.bugs.append(Bug(task, contained(error), self._document.path, line))


def _formula_bugs(note: Note, document: Document) -> Iterator[Bug]:
    for checked in (checked for checked in note.formulas if checked.kind == BUG):
        task = f"check the formula `{' '.join(checked.text.split())[:60]}`"
        yield Bug(task, checked.advice, note.path, document.line(checked.span.start))
