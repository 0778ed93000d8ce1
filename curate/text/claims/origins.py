"""Different authors, or different places."""

import re
from collections.abc import Iterator
from functools import cache

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.opposites import rivals
from curate.text.claims.reading import Clash, Text, Use, Word, among
from curate.text.words import content, stem

# `Mary Shelley, 1818`
_CITATION = re.compile(r"\s*(?P<after>(?P<before>[A-Z][a-z]+(?: [A-Z]\.)? [A-Z][a-z]+))(?:, | \()1[4-9]\d\d\b")


@cache
def _credit() -> re.Pattern[str]:
    name = r"[A-Z][a-z][\w'-]*(?: [A-Z][\w'-]+){0,3}"
    deed = "|".join(sorted(lexicon.phrases("claims.making")))
    works = "|".join(sorted(lexicon.phrases("claims.works")))
    finding = "|".join(sorted(lexicon.phrases("claims.finding")))
    return re.compile(
        rf"\b(?i:{deed}|{finding}|(?:{works})(?: (?:on|about|of)(?: [a-z]+){{1,4}})?)(?: in \d+)?"
        rf" by (?P<after>(?:[A-Z]\. ?)*{name})"
        rf"|\b(?P<before>{name})(?: (?:{deed}|{finding})(?= (?:it|this|the first)\b|\.|$)"
        rf"|['’]s (?:\d+ )?(?:{works})\b)"
    )


def authors(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`written by A` against `B's novel`, where neither text mentions the other's name."""
    own = _author(ours)
    other = _author(theirs) if own else None
    if (
        own
        and other
        and (own.re is not _CITATION or other.re is not _CITATION)
        and not _mentions(theirs, own)
        and not _mentions(ours, other)
    ):
        yield Clash("author", Span(*own.span()), Span(*other.span()))


def _author(text: Text) -> re.Match[str] | None:
    for clause in text.clauses:
        if credit := _credit().search(text.text, *clause.span):
            # `based on a poem by A` credits another work.
            lead = (word.text for word in clause.words if word.end <= credit.start())
            is_own = not (credit["after"] or "").endswith("'s")
            if is_own and lexicon.phrases("claims.borrowing").isdisjoint(lead):
                return credit
    return _CITATION.match(text.text) if text.spans else None


def _mentions(text: Text, credit: re.Match[str]) -> bool:
    name = {stem(word) for word in content(credit["after"] or credit["before"])}
    return not name or not name.isdisjoint(text.given | {stem(word) for word in content(text.text)})


def places(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`made in the liver` against `comes from the pancreas`, but not against `stored in the pancreas`."""
    for use, other in rivals(ours, theirs, "places"):
        tie = _tie(use)
        if tie and tie == _tie(other) and other.value not in ours.values and use.value not in theirs.values:
            yield Clash("place", use.clause.span, other.clause.span)


def _tie(use: Use) -> str:
    """How the concept stands to the place: as its source, as its site, or by some other verb."""
    before, _ = use.clause.around(use.word)
    lead = [word for word in before if word.text not in lexicon.phrases("claims.articles")]
    if use.word in use.clause.playing("subject"):
        verbs = use.clause.playing("verb")
        return "source" if verbs and _is_making(verbs[0]) else ""
    if len(lead) < 2 or lead[0].text not in ("in", "inside", "within", "from", "by", "on"):
        return ""
    is_name = lead[1] in use.clause.playing("name") and not lead[1].text.endswith("ed")
    if _is_making(lead[1]) or (is_name and lead[0].text == "from"):
        return "source"
    # `splits sugar in the cytoplasm` is where the concept itself acts.
    first = use.clause.words[0]
    acts = (
        first in use.clause.playing("verb") and first.text.endswith("s") and lead[0].text in ("in", "inside", "within")
    )
    return "site" if among(lead[1], "claims.lying") or is_name or acts else f"{lead[1].key} {lead[0].text}"


def _is_making(word: Word) -> bool:
    return among(word, "claims.making") or among(word, "claims.arising")
