from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.prose import context_keys
from curate.model.basis import Basis
from curate.model.finding import Fix, Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.text import acronyms, lexicon

_SUPPORTING_WORDS, _LONG = 2, 600


@rule(
    "fact/acronym",
    "error",
    bad="## PCA\n\nPrimary component analysis, a way to reduce dimensions.\n",
    good="## PCA\n\nPatient-controlled analgesia, a way to relieve pain.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An acronym is spelled out wrongly.

    It is reported when most of the words are those of a pack's concept, or when the entry is plainly about that
    concept. The same letters in another subject are left alone.
    """
    for letters, written, span in note.keys.expansions:
        candidates = [
            (known, right)
            for known in context.library.by_letters.get(letters, ())
            for right in known.expansions(letters)
        ]
        if (
            not candidates
            or context.library.named(written)
            or any(acronyms.same(written, right) for _, right in candidates)
        ):
            continue
        known, right = max(candidates, key=lambda pair: acronyms.overlap(written, pair[1]))
        shared = acronyms.overlap(written, right)
        support = len((context_keys(note) - set(acronyms.parts(written))) & known.stems)
        # A long entry has a few words of any concept.
        is_supported = support >= _SUPPORTING_WORDS + (shared == 0) and len(note.entry.body.text) < _LONG
        is_meant = shared > 0.6 or is_supported
        # Two letters are often a page's own shorthand.
        is_meant &= len(letters) > 2 or letters == note.keys.letters
        if is_meant and not lexicon.pattern("statements.myths").search(f"{note.term} {note.entry.body.text[:300]}"):
            acronym = next(each for each in known.acronyms if (acronyms.letters(each) or each.lower()) == letters)
            right = (
                right.title() if written.istitle() else right[0].upper() + right[1:] if written[0].isupper() else right
            )
            message = f"{acronym} stands for “{right}”, not “{written}”"
            basis = note.basis if letters == note.keys.letters else Basis.TEXT
            # The letters may have a sense of the author's own, as in "Principal Component Assembly (PCA)".
            fix = Fix(span, right, safe=False, guess=True)
            yield Problem(note.at(span), basis, message, help=f"write “{right}”", expected=right, fix=fix)
