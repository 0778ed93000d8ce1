from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.model.finding import Fix, Problem
from curate.model.rule import rule


@rule(
    "spelling/typo",
    "warning",
    bad="## Activation\n\nThe simoid squeezes any number into the range from 0 to 1.\n",
    good="## Colour jitter\n\nAn augmentation that randomises hue before featurization.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """A word is misspelt, or two words have run together.

    An unknown word alone is not enough, as notes are full of jargon. A far likelier word, by its use in English, in
    your notes or in the packs, must be a plausible slip away. Words that may be names, compounds or terms of art need
    more evidence. Maths, code, links and other languages are skipped, and British and American spellings both pass.
    Add your own words with `words` or `word-lists`.
    """
    from curate.analysis.spelling.typos import typos

    for place, written, right, is_safe, basis in typos(index):
        yield Problem(
            place,
            basis,
            f"“{written}” should probably be “{right}”",
            help="correct it, or add it to `words` in the config",
            expected=right,
            fix=Fix(place.span, right, is_safe, guess=not is_safe),
        )
