from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.terms_used import terms_used
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.rule import GOVERNED, rule
from curate.text import lexicon
from curate.text.statements.sentences import sentences

_OLD = GOVERNED + "## Patron\n\nA person who borrows.\n\nStatus: deprecated\n\n"


@rule(
    "link/deprecated",
    "warning",
    bad=_OLD + "<!-- new.md -->\n## Loan\n\nA book that a patron has taken home.\n",
    good="## Loan\n\nA book that a member has taken home.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """An entry of a governed glossary uses a term whose status is deprecated, obsolete, retired or superseded.

    A sentence that says what the term was, with a word such as "formerly" or "replaces", is fine.
    """
    for note in index.reported_notes:
        uses = index.derive(terms_used).deprecated_in(note)
        firsts = {id(use.term): use for use in reversed(uses) if not _looks_back(note, use.span)}
        for term, span in firsts.values():
            message, where = f"“{term.term}” is deprecated", (term.at_term("deprecated here"),)
            advice = "use the term that replaces it"
            yield Problem(note.in_body(*span), Basis.TEXT, message, (), advice, where, one_sided=True)


def _looks_back(note: Note, use: Span) -> bool:
    text = note.entry.body.text
    around = next((span for span in sentences(text) if use.start < span.end), use)
    return bool(lexicon.pattern("terms.looking_back").search(text, *around))
