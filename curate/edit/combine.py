"""What several entries on one concept say together."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any

from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.text import lexicon
from curate.text.statements.scales import is_negator, words_of
from curate.text.statements.values import exclude
from curate.text.words import WORD, content, folded, singular, words

_LISTS = ("aliases", "tags", "sources", "see_also")
# After a sentence, a paragraph or a list item. A line that is only wrapped goes on, and so does `e.g. This`.
_BREAK = re.compile(r"(?<=[^\s.]{2}[.!?])\s+(?=[^\sa-z])|\n[ \t]*\n\s*|\n(?=[ \t]*(?:[-*+]|\d+[.)]) )")
_BLOCK = re.compile(r"\s*(?:[-*+] |\d+[.)] |```|~~~|\$\$|[|>#])")
_BULLET = re.compile(r"(?m)^[ \t]*(?:[-*+•]|\d+[.)]) ")
_FIGURE = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:[.,:/]\d+)*")
_TOKEN = re.compile(rf"{WORD.pattern}|[-−+*/^=<>≤≥≠%°$€£]")
_INNER_WORD = re.compile(rf"(?<=[\w,;)] ){WORD.pattern}")
_ARTICLES = ("a", "an", "the")
_SHORT = 4


def combined(entries: Sequence[Entry]) -> tuple[str, dict[str, Any]]:
    """The first entry's body, then each sentence that only a later one has; and the fields of them all.

    Other terms become aliases. A field on which the entries differ becomes a list, except for `status`.
    """
    text = entries[0].body.text
    for addition in additions(entries):
        is_prose = "\n" not in text + addition and text.endswith(tuple(".!?")) and not _BLOCK.match(addition)
        text += ("" if not text else " " if is_prose else "\n\n") + addition
    return text, _fields(entries)


def disagree(first: Entry, second: Entry) -> bool:
    """Whether one answer made of both might contradict itself. In doubt, yes: keeping both loses nothing."""
    return bool(difference(first, second))


def difference(first: Entry, second: Entry) -> str:
    """Where the two may disagree, or nothing.

    Only what each says and the other does not is compared, so an answer agrees with any that merely adds sentences.
    """
    terms = first.term.text, second.term.text
    if _each_has_more(*map(_figures, terms)) or _is_denial(terms[0]) != _is_denial(terms[1]) or _opposed(*terms):
        return _against([terms[0]], [terms[1]])
    ours, theirs = _only_in(first, second), _only_in(second, first)
    if not ours or not theirs:
        return ""
    own, other = first.body.shown(), second.body.shown()
    rivals = (pair for pair in product(ours, theirs) if _denies(*pair) or _rewords(*pair))
    return (
        _apart(_figures(own), _figures(other))
        or _apart(_literals(first.body), _literals(second.body))
        or _against(_new_names(_INNER_WORD, own, other), _new_names(WORD, other, own))
        or _against(_new_names(WORD, own, other), _new_names(_INNER_WORD, other, own))
        or (_apart(set(content(own)), set(content(other))) if _is_short(own) and _is_short(other) else "")
        or next((_against([one], [another]) for one, another in rivals), "")
        or _opposed(own, other)
    )


def missing_from(text: str, answers: Sequence[Passage]) -> list[str]:
    """The sentences of the answers that a merged text does not keep word for word, signs and figures too.

    One may be left out if another that is kept has its words in the same order, and denies no more.
    """
    lines = (line for body in answers for sentence in sentences(body) for line in sentence.splitlines())
    said, whole = {line.strip(): _wording(line) for line in lines}, f" {' '.join(_wording(text))} "
    kept = [own for own in said.values() if f" {' '.join(own)} " in whole]
    return [line for line, own in said.items() if own and not any(_says_all(other, own) for other in kept)]


def _wording(text: str) -> list[str]:
    return [folded(token) for token in _TOKEN.findall(_BULLET.sub("", text)) if folded(token) not in _ARTICLES]


def _says_all(longer: list[str], shorter: list[str]) -> bool:
    rest = iter(longer)
    return all(token in rest for token in shorter) and sum(map(is_negator, longer)) == sum(map(is_negator, shorter))


def _apart(ours: set[str], theirs: set[str]) -> str:
    return _against(ours - theirs, theirs - ours)


def _against(ours: Collection[str], theirs: Collection[str]) -> str:
    """Empty unless each side has something."""
    sides = (", ".join(f"“{textwrap.shorten(each, 80)}”" for each in sorted(side)[:3]) for side in (ours, theirs))
    return " against ".join(sides) if ours and theirs else ""


def _only_in(entry: Entry, other: Entry) -> list[str]:
    said = set(map(_key, sentences(other.body)))
    return [key for key in map(_key, sentences(entry.body)) if key not in said]


def _each_has_more(ours: set[Any], theirs: set[Any]) -> bool:
    return bool(ours - theirs and theirs - ours)


def _figures(text: str) -> set[str]:
    spelled = lexicon.table("english")["numbers"]
    # The words for 1 are seldom counts.
    found = {str(spelled[word]) for word in words(text) if spelled.get(word, 1) != 1}
    return found | set(_FIGURE.findall(text))


def _literals(body: Passage) -> set[str]:
    """Formulas, code and pictures, in which any difference may matter."""
    regions = body.of_kind("maths", "code", "block", "image")
    return {"".join(body.text[slice(*region.inner)].split()) for region in regions}


def _new_names(pattern: re.Pattern[str], text: str, other: str) -> set[str]:
    """The capitalised words that the other text lacks. One that opens a sentence is a name only opposite another."""
    names = " ".join(word for word in pattern.findall(text) if not word.islower() and not word.isdigit())
    return set(content(names)) - set(content(other))


def _is_short(answer: str) -> bool:
    """Whether the answer is so short that it leaves no room for another. One with a pronoun is only a remark."""
    return len(content(answer)) <= _SHORT and lexicon.phrases("english.pronouns").isdisjoint(words(answer))


def _is_denial(text: str) -> bool:
    return any(map(is_negator, words(text)))


def _denies(ours: str, theirs: str) -> bool:
    """Whether only one is a denial, and they share a word or one is too short to speak of something else."""
    own, others = set(content(ours)), set(content(theirs))
    return _is_denial(ours) != _is_denial(theirs) and (bool(own & others) or min(len(own), len(others)) < 3)


def _rewords(ours: str, theirs: str) -> bool:
    """Whether they are one sentence, but for words that were replaced or moved, or an added figure or sign."""
    from rapidfuzz.distance import LCSseq

    own, others = (
        [singular(token) for token in _TOKEN.findall(text) if folded(token) not in _ARTICLES]
        for text in (re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", each) for each in (ours, theirs))
    )
    own[:1], others[:1] = map(folded, own[:1]), map(folded, others[:1])
    shared, shorter = LCSseq.similarity(own, others), min(len(own), len(others))
    if shared == shorter:
        adds_figure = any(not token[0].isalpha() for token in {*own} ^ {*others})
        return adds_figure and 2 * shared >= max(len(own), len(others))
    return 2 * shared >= shorter or len({*own} & {*others}) > 0.7 * len({*own, *others})


def _opposed(ours: str, theirs: str) -> str:
    """Words of the two from different sides of one scale, whatever those are said of."""
    own, others = ({thing: word.text for word in words_of(text) for thing in word.things} for text in (ours, theirs))
    pairs = product(sorted(own.keys() - others.keys()), sorted(others.keys() - own.keys()))
    return next((_against([own[one]], [others[another]]) for one, another in pairs if exclude(one, another)), "")


def additions(entries: Sequence[Entry]) -> Iterator[str]:
    """What each later entry adds to those before it, in its own layout."""
    seen = set(map(_key, sentences(entries[0].body)))
    for entry in entries[1:]:
        own, text = sentences(entry.body), ""
        for sentence in own:
            if _key(sentence) not in seen:
                text += sentence
            elif "\n" in (gap := sentence[len(sentence.rstrip()) :]) and not text.endswith("\n\n"):
                text = text.rstrip() + gap
        seen.update(map(_key, own))
        if text.strip():
            yield text.strip()


def sentences(body: Passage) -> list[str]:
    """Each with the space that follows it. Maths and code are never cut."""
    cuts = [0, *(found.end() for found in _BREAK.finditer(body.masked(keep=("markup",), fill="X")))]
    parts = (body.text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [part for part in parts if part.strip()]


def _key(sentence: str) -> str:
    """The sentence as it is compared. Case is kept, as it tells `mW` from `MW`, except in an opening word."""
    plain = " ".join(sentence.split()).removesuffix(".")
    return plain[0].lower() + plain[1:] if re.match(r"[A-Z][a-z]{2}|An? [a-z]", plain) else plain


def _fields(entries: Sequence[Entry]) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    lists, names = set(_LISTS), {entries[0].term.text.casefold()}
    for entry in entries:
        for name, value in entry.fields.items():
            lists |= {name} if isinstance(value, list) else set()
            known = values.setdefault(name, [])
            known += [item for item in (value if isinstance(value, list) else [value]) if item not in known]
        term = entry.term.text
        if entry.is_titled and term.casefold() not in names and term not in values.get("aliases", ()):
            values.setdefault("aliases", []).append(term)
            names.add(term.casefold())
    return {
        name: items if name in lists or (len(items) > 1 and name != "status") else items[0]
        for name, items in values.items()
    }
