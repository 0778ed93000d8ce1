"""Two figures for the same quantity, allowing for units and rounding."""

from collections.abc import Iterator
from itertools import takewhile

from curate.text import lexicon
from curate.text.claims.figures import Figure, figures, is_measure
from curate.text.claims.reading import Clash, Text, Word
from curate.text.words import stem

_ALIKE = 1.5
_FEW_YEARS = 5


def numbers(ours: Text, theirs: Text) -> Iterator[Clash]:
    own = list(figures(ours))
    others = list(figures(theirs)) if own else []
    for figure in own:
        for other in others:
            if (
                _count_alike(figure, other)
                and not any(_agree(figure, each) for each in others)
                and not any(_agree(other, each) for each in own)
                and _same_conditions(_beside(figure, own), _beside(other, others), figure.counts)
                and (_same_setting(figure, ours, other, theirs) or _is_restated(figure, ours, other, theirs))
            ):
                yield Clash("number", figure.span, other.span)


def _count_alike(a: Figure, b: Figure) -> bool:
    """`12 hidden layers` and `6 layers` count the same thing; `12 hidden layers` and `6 output layers` do not."""
    return (
        a.counts == b.counts
        or (a.counts == b.counts.rpartition(" ")[2] != "" and b.counts[0] != "=")
        or (b.counts == a.counts.rpartition(" ")[2] and a.counts[0] != "=")
    )


def _agree(a: Figure, b: Figure) -> bool:
    slack = max(a.slack, b.slack)
    return _count_alike(a, b) and all(
        abs(x - y) <= slack + 1e-9 * abs(x) for x, y in zip(a.values, b.values, strict=False)
    )


def _beside(figure: Figure, found: list[Figure]) -> list[Figure]:
    """`32 bits, or 4 bytes` says one thing twice."""
    return [other for other in found if other.clause.sentence == figure.clause.sentence and not _agree(figure, other)]


def _same_conditions(own: list[Figure], others: list[Figure], counts: str) -> bool:
    """A figure that goes with another one, as 95% goes with 2 standard deviations, meets only its like."""
    if any(figure.counts == counts for figure in own + others):
        return False
    return all(_agree(a, b) for a in own for b in others if a.counts == b.counts)


def _same_setting(figure: Figure, ours: Text, other: Figure, theirs: Text) -> bool:
    """`freezes at 0 °C` and `boils at 100 °C` share nothing but the unit."""
    strays = ours.strays(figure.clause, theirs), theirs.strays(other.clause, ours)
    # A noun of its own ties two figures together, as a bare unit does not.
    has_partner = bool(_counted(figure, ours) & _counted(other, theirs) - {figure.counts})
    if (all(strays) if _is_count(figure) or has_partner else any(strays)) or _is_rate(figure, other) != _is_rate(
        other, figure
    ):
        return False
    # `28 without the spares` counts under other terms.
    if len({any(word.text in ("without", "excluding") for word in each.clause.words) for each in (figure, other)}) > 1:
        return False
    if figure.counts != other.counts and (_has_others(figure, ours) or _has_others(other, theirs)):
        return False
    if figure.clause.sentence in ours.conditional or other.clause.sentence in theirs.conditional:
        return False
    if figure.counts != "share" and _is_subject(figure) != _is_subject(other):
        return False
    if figure.counts == "share":
        # A percentage means nothing until we know of what.
        own, others = _setting(figure, ours, figure.clause.content), _setting(other, theirs, other.clause.content)
        if _is_complement(figure, other):
            return False
        return has_partner or own == others or (bool(own & others) and (own <= others or others <= own))
    own, others = _setting(figure, ours, _predicate(figure)), _setting(other, theirs, _predicate(other))
    return not own or not others or 2 * len(own & others) >= min(len(own), len(others))


def _is_restated(figure: Figure, ours: Text, other: Figure, theirs: Text) -> bool:
    """A figure that is the concept's own value, and one so like it that it is no other quantity."""
    if figure.counts in ("year", "share", "range") or figure.counts[0] == "=":
        return False
    sides = (figure, ours), (other, theirs)
    if any(each.clause.sentence in text.conditional or len(_counted(each, text)) > 2 for each, text in sides):
        return False
    if figure.counts == "period":
        return figure.values[0] == other.values[0] and abs(figure.values[1] - other.values[1]) <= _FEW_YEARS
    # `fever starts at 38 °C` marks the threshold of something else.
    if any(text.text.endswith(" at ", 0, each.at) and each.clause.playing("subject") for each, text in sides):
        return False
    if figure.counts in ("constant", "size"):
        return any(len(_setting(each, text, each.clause.content)) <= 1 for each, text in sides)
    low, high = sorted((figure.values[0], other.values[0]))
    is_bare = any(
        each.clause is text.clauses[0] and not _setting(each, text, each.clause.content) for each, text in sides
    )
    return is_bare and not _is_count(figure) and low > 0 and high / low < _ALIKE


def _has_others(figure: Figure, text: Text) -> bool:
    """`two red balls and a blue ball` are three balls."""
    noun = figure.counts.rpartition(" ")[2]
    return " " in figure.counts and sum(word.key == noun and word.start > figure.at for word in text.words) > 1


def _is_complement(a: Figure, b: Figure) -> bool:
    """`5% lie outside` is another way to say `95% lie inside`."""
    rest = 100 - b.values[0]
    return any(abs(a.values[0] - share) <= max(a.slack, b.slack) for share in (rest, rest / 2, b.values[0] / 2))


def _is_count(figure: Figure) -> bool:
    return figure.counts not in (*lexicon.table("units"), "year", "range", "period") and figure.counts[0] != "="


def _predicate(figure: Figure) -> list[Word]:
    """What leads up to the figure, and what it goes on to be of. Words that merely name the concept are left out."""
    clause = figure.clause
    names = clause.playing("name")
    if figure.counts == "year":
        return [word for word in clause.content if word.end <= figure.at and (word not in names or len(names) == 1)]
    main = takewhile(lambda word: word.text != "that" or word.end < figure.at, clause.words)
    # What trails a named thing, as in `a 32-bit number identifying a host`, describes it and sets no scene.
    is_name = not clause.playing("subject") and any(word.end > figure.at for word in names)
    return [
        word
        for word in main
        if word not in names
        and not (
            is_name and word.start > figure.at and clause.preposition(word) not in ("at", "in", "for", "on", "per")
        )
    ]


def _setting(figure: Figure, text: Text, said: list[Word]) -> set[str]:
    own = figure.counts.replace("#", "=").split()
    return set(
        text.telling(
            word for word in said if not is_measure(word) and word.key not in own and stem(word.text) not in own
        )
    )


def _counted(figure: Figure, text: Text) -> set[str]:
    return {other.counts for other in figures(text) if other.clause.sentence == figure.clause.sentence}


def _is_subject(figure: Figure) -> bool:
    """`four judges must agree` counts some of them, not all."""
    verbs = [word for word in figure.clause.words[:4] if word.text in lexicon.phrases("claims.auxiliaries")]
    return figure.at == figure.clause.span.start and bool(verbs)


def _is_rate(figure: Figure, other: Figure) -> bool:
    """`two each` is not a total; `each one has two` speaks of the concept."""
    words = figure.clause.words
    # `in each cell` adds nothing where the other figure is of a cell too.
    if words[-1].key in {word.key for word in other.clause.playing("subject")} - {figure.counts}:
        return False
    opens = [word.text for word in words[:2]] == ["each", "one"]
    return any(word.text in lexicon.phrases("claims.rates") for word in words[opens:])
