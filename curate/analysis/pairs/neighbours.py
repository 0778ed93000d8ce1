"""Finds the files that some others can meet in a finding, so that an edit need not read the rest.

An entry offers keys, and wants those of the entries that a rule would compare it with. A key's first character is
its kind.
"""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from curate.analysis.pairs.concepts import may_slip
from curate.analysis.pairs.copied_files import is_known_by_front
from curate.analysis.pairs.targets import names_in
from curate.model.analysis import Analysis
from curate.model.catalogue import Catalogue, hashed
from curate.model.entry import Document
from curate.model.interruption import interruptible
from curate.model.note import Note
from curate.text import acronyms, similarity
from curate.text.terms import halves, is_slip, topic

# A name; its first and its last half; an acronym; a phrase that one may stand for; an acronym that is spelled out.
_NAME, _START, _END, _ACRONYM, _PHRASE, _EXPANDED = "n<>ape"
# A band of an answer's words; a whole entry; a card's front; a short answer; a right and a wrong pack formula.
_BAND, _EXACT, _FRONT, _WORDING, _RIGHT, _WRONG = "bxfwrR"

# How many times shared keys are followed, as whether a neighbour takes part in a finding may depend on its own.
_STEPS = 3
# Past this share of the files, it is quicker to read them all.
_MOST = 0.5
_COPIED = (_EXACT, _FRONT)
# Any other kind wants its own.
_PARTNERS = {_ACRONYM: _PHRASE, _PHRASE: _ACRONYM, _RIGHT: _WRONG, _WRONG: _RIGHT}
# By kind, whether the details of two postings allow a finding.
_MATCHES: dict[str, Callable[[str, str], bool]] = {
    _ACRONYM: lambda phrase, letters: acronyms.spells(letters, phrase),
    _PHRASE: lambda letters, phrase: acronyms.spells(letters, phrase),
    _BAND: lambda ours, theirs: similarity.may_be_near(int(ours, 16), int(theirs, 16)),
    **dict.fromkeys((_START, _END), lambda ours, theirs: ours != theirs and is_slip(*sorted((ours, theirs)))),
}

_Place = tuple[str, int]


def catalogue(document: Document, notes: list[Note]) -> Catalogue:
    postings = [(key, note.number, detail) for note in interruptible(notes) for key, detail in _offers(note)]
    return Catalogue.of(postings, names_in(document, notes))


def _offers(note: Note) -> Iterator[tuple[str, str]]:
    """Each key, with a detail for `_MATCHES`."""
    keys = note.keys
    if keys.is_concept:
        yield from ((_NAME + name, "") for name in (*keys.names, *keys.subjects))
        yield from ((half, name) for name in filter(may_slip, keys.names) for half in halves(name, len(name)))
        if keys.letters:
            yield _ACRONYM + keys.letters[0] + keys.letters[-1], keys.letters
        if keys.ends:
            yield _PHRASE + keys.ends, topic(note.subject).name
    yield from ((f"{_BAND}{band}", keys.signature.hex()) for band in keys.bands)
    yield from ((_EXPANDED + letters, "") for letters, _, _ in keys.expansions)
    front = note.key if note.is_entry and is_known_by_front(note) else ""
    texts = {_EXACT: keys.exact.hex(), _FRONT: front, _WORDING: keys.wording}
    yield from ((kind + key, "") for kind, key in texts.items() if key)
    for checked in note.formulas:
        if checked.reference and checked.status in ("verified", "wrong"):
            yield (_RIGHT if checked.status == "verified" else _WRONG) + checked.reference, ""


def _wants(note: Note) -> Iterator[tuple[str, str]]:
    for key, detail in _offers(note):
        if key[0] == _START:
            yield from ((half, detail) for more in (-1, 1) for half in halves(detail, len(detail) + more))
        else:
            yield _PARTNERS.get(key[0], key[0]) + key[1:], detail


def neighbourhood(
    reported: set[str], catalogues: Mapping[str, Catalogue], read: Callable[[Iterable[str]], list[Analysis]]
) -> set[str]:
    """The paths, with the reported ones."""
    notes = [note for analysis in read(reported) for note in analysis.notes]
    seen, paths = {(note.path, note.number) for note in notes}, set(reported)
    for step in range(_STEPS):
        met = _met((want for note in notes for want in _wants(note)), catalogues)
        new = {place for _, place in met} - seen
        paths |= {path for path, _ in new}
        if not step:
            paths |= _with_copies(reported, {path for key, (path, _) in met if key[0] in _COPIED}, catalogues)
        if len(paths) > _MOST * len(catalogues):
            return set(catalogues)
        seen |= new
        analyses = read({path for path, _ in new})
        notes = [note for analysis in analyses for note in analysis.notes if (note.path, note.number) in new]
    return paths


def _met(wants: Iterable[tuple[str, str]], catalogues: Mapping[str, Catalogue]) -> list[tuple[str, _Place]]:
    wanted, found = defaultdict(set), defaultdict(list)
    for key, detail in wants:
        wanted[key].add(detail)
    hashes = set(hashed(wanted))
    for path, each in catalogues.items() if hashes else ():
        for key, number, detail in each.find(hashes):
            if key in wanted:
                found[key].append(((path, number), detail))
    met = []
    for key, postings in found.items():
        matches = _MATCHES.get(key[0])
        # The first texts of a crowded band decide which of the others are compared.
        kept = similarity.MOST_RIVALS if key[0] == _BAND and len(postings) > similarity.MOST_RIVALS else 0
        met += [
            (key, place)
            for at, (place, detail) in enumerate(postings)
            if at < kept or not matches or any(matches(ours, detail) for ours in wanted[key])
        ]
    return met


def _with_copies(reported: set[str], sharing: set[str], catalogues: Mapping[str, Catalogue]) -> set[str]:
    """Whether a file or a folder is a copy depends on all of it, and on all that it shares an entry with."""
    if not (sharing := sharing - reported):
        return set()
    folders = {posixpath.dirname(path) for path in reported | sharing}
    whole = sharing | {path for path in catalogues if len(folders) > 1 and posixpath.dirname(path) in folders}
    hashes = set(hashed(key for path in whole for key in catalogues[path].keys if key[0] in _COPIED))
    return {path for path, each in catalogues.items() if each.find(hashes)} | whole
