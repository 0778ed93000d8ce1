"""What the page shows of each file's entries, whatever is found in them. It is slow to render, and so is cached."""

from functools import partial
from typing import NamedTuple

from curate.analysis.entry.topics import given_topic, known_topic
from curate.engine.collection import Collection
from curate.engine.run.pool import aside
from curate.model.bugs import Bug
from curate.model.note import Note
from curate.output.verdicts import explained
from curate.report.page import gaps
from curate.report.page.details import Details

_KIND = "page"
# In entries.
_WORTH_A_CORE = 300


class Shown(NamedTuple):
    """`term_html` is empty for a term that needs none. `concepts` are the known ones that it names in passing."""

    term: str
    term_html: str
    html: str
    topic: str
    concepts: list[str]
    formulas: list[str | None]


def shown(collection: Collection, details: Details) -> dict[str, list[Shown]]:
    """By file, for each of its notes."""
    keys, store = {name: collection.analyses.cache_keys[name] for name in collection.files}, collection.cache
    found = store.recall(_KIND, keys.values(), list[Shown]) if store else {}
    new = {key: name for name, key in keys.items() if key not in found}
    notes = {key: each.notes for key, each in zip(new, collection.analyses.read(new.values()), strict=True)}

    def draw(share: list[str]) -> tuple[dict[str, list[Shown]], list[Bug]]:
        return {key: [_shown(note, collection, details) for note in notes[key]] for key in share}, collection.bugs

    cores = max(1, min(collection.analyses.work.workers, sum(map(len, notes.values())) // _WORTH_A_CORE))
    own, *others = (partial(draw, [*new][at::cores]) for at in range(cores))
    waits = list(map(aside, others))
    for drawn, bugs in (own(), *(wait() for wait in waits)):
        found |= drawn
        for bug in [bug for bug in bugs if bug not in collection.bugs]:
            collection.record_bug(bug)
    if store and new and not collection.bugs:
        store.remember(_KIND, {key: found[key] for key in new}, new)
    return {name: found[key] for name, key in keys.items()}


def _shown(note: Note, collection: Collection, details: Details) -> Shown:
    library, term = collection.context.library, details.term(note)
    formulas = [details.formula(each, note, explained(each).is_unread) for each in note.formulas]
    if not note.is_entry:
        return Shown("", "", "", "", [], formulas)
    text, html = (term, "") if isinstance(term, str) else term
    topic = given_topic(note) or known_topic(note, library)
    return Shown(text, html, details.text(note), topic, list(gaps.concepts_named(note, library)), formulas)
