"""Sorts repeated entries into groups, each under the one rule that fits it best."""

import re
from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note
from curate.rules.collection import Collection, groups
from curate.rules.conflict.formula import conflicts
from curate.text.terms import is_generic
from curate.text.words import folded

_SHORTEST_ANSWER = 6
_TOKEN = re.compile(r"\w+|[+/^=<>]|(?<!\w)-|-(?!\w)")


def _text(note: Note) -> str:
    return " ".join(_TOKEN.findall(folded(note.entry.body.masked(keep=("maths", "code", "block", "image")))))


def duplicates(collection: Collection) -> list[tuple[str, list[Note]]]:
    notes = [note for note in collection.notes if note.is_entry and not is_generic(note.subject)]
    clashing = {(problem.place.path, problem.place.entry) for problem in collection.derive(conflicts)}
    found = []
    for group in groups(notes, lambda note: note.key):
        copies = groups(group, lambda note: "" if note.is_stub else _text(note))
        found += [("exact", copy) for copy in copies]
        later = {id(note) for copy in copies for note in copy[1:]}
        found.append(("concept", [n for n in group if id(n) not in later and (n.path, n.number) not in clashing]))
    for group in groups(notes, lambda note: _text(note).count(" ") >= _SHORTEST_ANSWER - 1 and _text(note)):
        found.append(("answer", list({note.key: note for note in reversed(group)}.values())[::-1]))
    return found


def problems(collection: Collection, kind: str, message: str, help: str) -> Iterator[Problem]:
    for _, (first, *later) in (pair for pair in collection.derive(duplicates) if pair[0] == kind and pair[1]):
        for note in later:
            yield Problem(note.at_term(), message.format(note.term), help=help, related=(first.at_term("first here"),))
