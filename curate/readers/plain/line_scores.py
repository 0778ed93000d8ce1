"""How much each line of unmarked text looks like a term rather than a part of an answer."""

import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.terms import is_question
from curate.text.words import content, is_unfinished, words

# Cards follow each other with no gap; or blank lines part the cards; or they part every paragraph.
Layout = Literal["packed", "spaced", "headings"]

_BULLET = lazy(r"[-–*•§·▪◦=>→+]|\d+ ?[.)>](?!\d)|\(?[a-z]\)")
_BLANK = lazy(r"___|[a-z] ?(?:\.\.\.|…)$")
_FORMULA = lazy(r"[=^\\$]|\w\(\w.*[-+*/]| [+*/] .*\d")
# A shell's prompt, or the end of a statement or a block.
_CODE = lazy(r"^(?:\S*\w@[\w.-]+[^#$]{0,60}[#$]|\$ |>>> |PS \S+>|[A-Z]:\\\S*>)|(?:[;{}]|^/)$")
_ADDRESS = lazy(r"https?:|www\.")


class TextLine(NamedTuple):
    text: str
    start: int
    end: int
    indent: int
    gap_before: bool
    gap_after: bool

    @property
    def is_alone(self) -> bool:
        return self.gap_before and self.gap_after


def layout(lines: list[TextLine]) -> Layout:
    starts = [line for line in lines if line.gap_before]
    if len(starts) < max(2, len(lines) / 12):
        return "packed"
    openers = [line for line in starts if not _BULLET.match(line.text)]
    return "spaced" if sum(not line.gap_after for line in openers) >= len(openers) * 0.45 else "headings"


def term_scores(lines: list[TextLine], style: Layout) -> tuple[list[float], dict[str, float]]:
    """The log-odds that each line is a term, and the weights that they came from."""
    weights = {**lexicon.table("lines")["weights"], **lexicon.table("lines")[style]}
    scores = [sum(weights[name] * amount for name, amount in signs) for signs in features(lines)]
    return scores, weights


def features(lines: list[TextLine]) -> Iterator[list[tuple[str, float]]]:
    asks = [is_question(line.text) for line in lines]
    # In a deck of questions a statement is seldom a front, however short it is.
    question_deck = min(1.0, max(0.0, sum(asks) / len(lines) - 0.08) * 5)
    # Where nearly every line opens with a capital, one that does not is seldom a term.
    capitals = sum(line.text[0].isupper() for line in lines) / max(1, sum(line.text[0].isalpha() for line in lines))
    counts = [words(line.text) for line in lines]
    edge = TextLine("", 0, 0, 0, True, True)
    for at, line in enumerate(lines):
        before, after = lines[at - 1] if at else edge, lines[at + 1] if at + 1 < len(lines) else edge
        signs = {
            "always": 1.0,
            "question": asks[at],
            "statement_among_questions": question_deck * (not asks[at]),
            "lower_case_among_capitals": line.text[0].islower() * min(1.0, max(0.0, capitals - 0.5) * 4),
            **_own_signs(line, counts[at], asks[at]),
            **_neighbour_signs(before, line, after),
        }
        yield [(name, float(amount)) for name, amount in signs.items() if amount]


def _own_signs(line: TextLine, found: list[str], asks: bool) -> dict[str, float]:
    text = line.text
    length = max(len(found), len(text) / 9)
    return {
        "length": math.log(max(length, 3) / 3) * (not asks),
        "command": bool(re.match(r"\\[a-z]|\$\$(?:.*=|\\begin|$)", text)),
        "question_length": math.log(max(length, 14) / 14) * asks,
        "bullet": bool(_BULLET.match(text)) and not (asks and text[0].isdigit()),
        "full_stop": text.endswith((".", "!", "。", ";", ".”", '."')) and not text.endswith(".."),
        "colon_at_end": text.endswith(":"),
        "colon_inside": ": " in text and not asks,
        "comma": ", " in text and not asks,
        "blank_to_fill": bool(_BLANK.search(text)),
        "formula": bool(_FORMULA.search(text, 0, 200)) and not asks,
        "address": bool(_ADDRESS.search(text)),
        "code": bool(_CODE.search(text)),
        "placeholder": _is_bare_answer(text),
        "opens_like_answer": not asks and (_opens_like_answer(found) or text[0] in '(“"[,'),
        "has_verb": not asks and not lexicon.phrases("lines.verbs").isdisjoint(found[1:]),
        "unfinished": is_unfinished(text),
        "comparison": " vs" in text or " versus " in text,
        "link_text": any(word.rstrip("0123456789") in lexicon.phrases("lines.links") for word in found),
        "indented": line.indent > 0,
        "title_case": len(found) > 1 and all(word[0].isupper() for word in text.split() if len(word) > 3),
        "no_gap_before": not line.gap_before,
        "gap_after": line.gap_after,
    }


def _neighbour_signs(before: TextLine, line: TextLine, after: TextLine) -> dict[str, float]:
    own, next_words = set(content(line.text)), words(after.text[:160])
    echoed = len(own & set(content(after.text[:160]))) / len(own) if 0 < len(own) < 6 else 0.0
    return {
        "echoed_below": echoed,
        "answer_below": _opens_like_answer(next_words) or after.text.startswith("= "),
        "placeholder_below": bool(after.text) and _is_bare_answer(after.text),
        "keyword": line.text.isupper() and after.indent > line.indent and after.text.endswith(";"),
        "list_starts_below": bool(_BULLET.match(after.text)) and not _BULLET.match(line.text),
        "longer_below": math.tanh(math.log((len(after.text) + 10) / (len(line.text) + 10))),
        "indented_below": after.indent > line.indent,
        "continues_above": is_unfinished(before.text) or before.text.count("(") > before.text.count(")"),
        "announced_above": before.text.endswith(":"),
        "question_above": before.text.endswith("?"),
        "sentence_above": before.text.endswith("."),
    }


def _is_bare_answer(text: str) -> bool:
    return len(text) < 2 or not words(text) or text.lower() in lexicon.phrases("lines.answers")


def _opens_like_answer(found: list[str]) -> bool:
    return bool(found) and found[0] in lexicon.phrases("lines.openers")
