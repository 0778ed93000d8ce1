from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.rule import rule
from curate.packs.knowledge import Knowledge
from curate.packs.library import Library
from curate.rules.context import Context
from curate.rules.fact.statements import statements
from curate.text.claims.compare import clash
from curate.text.claims.reading import Text
from curate.text.terms import phrase_key

_TELLING_WORDS = 3
_BRIEF = 250


@rule(
    "fact/contradicted",
    "warning",
    bad="## K-means\n\nA supervised algorithm that groups points around centroids.\n",
    good="## K-means\n\nAn unsupervised algorithm that groups points around centroids.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A statement contradicts a pack, or describes a neighbouring concept instead.

    The entry is compared with the pack's correct statements in the way that two entries are compared for a conflict.
    A misconception that the note quotes in order to reject it is fine.
    """
    for known, text in statements(note, context.library):
        if found := clash(text, known.text):
            fact = next(known.text.text[slice(*span)] for span in known.text.spans if span.end >= found.theirs.end)
            evidence = (f"the note says “{text.text[slice(*found.ours)]}”", f"{known.name}: {fact.strip()}")
            yield Problem(
                note.in_body(*found.ours),
                f"this contradicts what is known of {known.name}",
                evidence,
                "check it against a source",
            )
        elif len(text.text) < _BRIEF and (other := _described_instead(text, known, context.library)):
            place = note.in_body(*Span(text.clauses[0].span.start, text.clauses[-1].span.end))
            evidence = (f"{other.name}: {other.facts[0]}", f"{known.name}: {known.facts[0]}")
            yield Problem(
                place, f"this describes {other.name}, not {known.name}", evidence, "check it against a source"
            )


def _described_instead(text: Text, known: Knowledge, library: Library) -> Knowledge | None:
    """A neighbour whose telling words the note uses, while it uses almost none of its own concept's."""
    said = {word.key for clause in text.clauses for word in clause.content if not word.denied} - text.given
    own = _asserted_keys(known)
    for other in (library.knowledge[name] for name in known.unlike if name in library.knowledge):
        theirs = _asserted_keys(other)
        for_other, for_own = len(said & theirs - own), len(said & own - theirs)
        is_compared = any(
            phrase_key(name) in phrase_key(text.text)
            for name in other.names
            if phrase_key(name) not in phrase_key(known.name)
        )
        if for_other >= max(_TELLING_WORDS + 2 * for_own, len(said) / 5) and not is_compared:
            return other
    return None


def _asserted_keys(known: Knowledge) -> set[str]:
    return {word.key for word in known.text.words if not word.denied}
