"""Each text puts the concept in a category that excludes the other's."""

from collections.abc import Iterator

from curate.text import lexicon
from curate.text.claims.opposites import rivals
from curate.text.claims.reading import Clash, Text, Use


def categories(ours: Text, theirs: Text) -> Iterator[Clash]:
    for kind in ("categories", "manners"):
        for use, other in rivals(ours, theirs, kind):
            if other.value in ours.values or use.value in theirs.values:
                continue
            if ours.strays(use.clause, theirs) or theirs.strays(other.clause, ours):
                is_about_concept = kind == "manners" and not (
                    use.clause.sentence in ours.conditional or other.clause.sentence in theirs.conditional
                )
            else:
                is_about_concept = kind == "manners" or (_defines(use, ours) and _defines(other, theirs))
            if is_about_concept:
                yield Clash("category", use.clause.span, other.clause.span)


def _defines(use: Use, text: Text) -> bool:
    """Whether a category word is said of the concept itself, and not of its input or one of its parts."""
    _, word, clause = use
    before, after = clause.around(word)
    if clause.sentence in text.conditional:
        return False
    if word in clause.playing("name"):
        return _continues_a_name(use, text) and all(
            each.key in text.given or each.idle for each in clause.playing("subject")
        )
    lead = [each.text for each in before if each.text not in lexicon.phrases("claims.articles")][:2]
    is_classed = len(text.telling(after)) < 2
    return (lead[:1] == ["by"] and is_classed) or lead == ["is", "that"] or (word.text.endswith("ly") and not after)


def _continues_a_name(use: Use, text: Text) -> bool:
    """`Fast and lossy` goes on naming the concept; `handles discrete and continuous inputs` does not."""
    at = text.all_clauses.index(use.clause)
    previous = text.all_clauses[at - 1]
    if not at or previous.sentence != use.clause.sentence or "verb" in use.clause.parts:
        return True
    opening = use.clause.words[0].text
    return previous.parts[-1] == "name" or (opening in ("as", "a", "an") and previous.parts[-1] != "rest")
