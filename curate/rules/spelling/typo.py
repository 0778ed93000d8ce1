from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from curate.analysis.index import Index
from curate.model.finding import Fix, Problem
from curate.model.rule import rule

if TYPE_CHECKING:
    from curate.analysis.spelling.corrections import Correction


@rule(
    "spelling/typo",
    "warning",
    bad="## Simoid\n\nSqueezes any number into the range from 0 to 1.\n",
    good="## Colour jitter\n\nAn augmentation that randomises hue before featurization.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """A word is misspelt, or two words have run together.

    An unknown word alone is not enough, as notes are full of jargon. It must be a recorded misspelling, or be rare in
    your notes and a slip away from a word that they or the packs use. Maths, code, links, names and other languages
    are skipped, and British and American spellings both pass. Add your own words with `words` or `word-lists`.
    """
    accepted = index.context.accepted_words
    shown = (wording for path, wording in index.wordings.items() if path in index.reported)
    suspects = [each for wording in shown for each in wording.unknown if each.text.lower() not in accepted]
    if not suspects:
        return
    from curate.analysis.spelling.corrections import Corrector
    from curate.analysis.spelling.safety import is_safe

    notes = {(note.path, note.number): note for note in index.notes if note.path in index.reported}
    counts: Counter[str] = Counter()
    for wording in index.wordings.values():
        counts.update(wording.counts)
    words = {each.text.lower() for each in suspects}
    corrector = Corrector(counts, index.context.dictionary, words)
    corrections = {word: corrector.correct(word) for word in words}
    for written, place, may_be_name in suspects:
        found = corrections[written.lower()]
        if found and not _is_name(written, may_be_name, found):
            right = found.text.capitalize() if written[0].isupper() else found.text
            note = notes[place.path, place.entry]
            # A word that the notes use more often than its correction may be their own term.
            is_stray = counts[written] <= max(1, counts[right])
            safe = found.certain and is_stray and is_safe(note, place.span, written, right, index.context.dictionary)
            fix = Fix(place.span, right, safe, guess=not safe)
            yield Problem(
                place,
                f"“{written}” should probably be “{right}”",
                help="correct it, or add it to `words` in the config",
                expected=right,
                fix=fix,
            )


def _is_name(written: str, mid_sentence: bool, found: "Correction") -> bool:
    """A capital may mark a name, which is corrected only to a name or term that the packs know."""
    if written[0].islower() or found.certain or (found.is_jargon and len(written) > 5):
        return False
    return mid_sentence or len(written) < 6 or found.uses < 2
