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
            strays = ours.strays(use.clause, theirs), theirs.strays(other.clause, ours)
            if use.clause.sentence in ours.conditional or other.clause.sentence in theirs.conditional or all(strays):
                continue
            if (
                kind == "manners"
                or _of_one_noun(use, other)
                or _of_one_noun(other, use)
                or (_defines(use, ours, strays[0]) and _defines(other, theirs, strays[1]))
            ):
                yield Clash("category", use.clause.span, other.clause.span)


def _of_one_noun(use: Use, other: Use) -> bool:
    """`lossy image compression` against `the compression is lossless`."""
    subject, names = other.clause.playing("subject"), use.clause.playing("name")
    is_named = use.word in names and not use.clause.playing("subject") and other.word in other.clause.playing("name")
    return is_named and len(subject) == 1 and subject[0].key == names[-1].key


def _defines(use: Use, text: Text, strays: bool) -> bool:
    """Whether a category word is said of the concept itself, and not of its input or one of its parts."""
    _, word, clause = use
    before, after = clause.around(word)
    if word in clause.playing("name"):
        return (
            not strays
            and _continues_a_name(use, text)
            and all(each.key in text.given or each.idle for each in clause.playing("subject"))
        )
    lead = [each.text for each in before if each.text not in lexicon.phrases("claims.articles")][:2]
    is_cause = lead[:1] == ["by"] and any(each.text in lexicon.phrases("claims.defining") for each in before)
    return is_cause or (not strays and (lead == ["is", "that"] or (word.text.endswith("ly") and not after)))


def _continues_a_name(use: Use, text: Text) -> bool:
    """`Fast and lossy` goes on naming the concept; `handles discrete and continuous inputs` does not."""
    at = text.all_clauses.index(use.clause)
    previous = text.all_clauses[at - 1]
    if not at or previous.sentence != use.clause.sentence or "verb" in use.clause.parts:
        return True
    opening = use.clause.words[0].text
    return previous.parts[-1] == "name" or (opening in ("as", "a", "an") and previous.parts[-1] != "rest")
