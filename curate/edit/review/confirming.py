"""The entries that only a person can vouch for, as findings to be walked through."""

from collections.abc import Iterator

from curate.engine.collection import Collection
from curate.engine.policy.gaps import key_of
from curate.model.finding import Finding

RULE = "review/unconfirmed"


def unconfirmed(collection: Collection) -> Iterator[Finding]:
    """Those that nothing has checked, and those that a model drafted."""
    for note in collection.entries:
        state = collection.faults.judged(note)[0]
        if state == "unchecked" or (note.is_by_model and state != "stub"):
            message = f"“{note.term}” " + ("was drafted by a model" if note.is_by_model else "has not been checked")
            place, key = collection.analyses[note.path].document.locate(note.entry.term.span()), key_of([note])
            yield Finding(RULE, "info", message, place, note.term, note.number, marks=(key,), fingerprint=key)
