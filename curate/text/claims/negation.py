"""One text denies what the other asserts."""

from collections.abc import Iterator
from typing import NamedTuple

from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Word, among, is_negator, unprefixed


class _Denial(NamedTuple):
    """`keys` are denied together, in this order."""

    keys: list[str]
    clause: Clause


def negations(ours: Text, theirs: Text) -> Iterator[Clash]:
    for denial, assertion in _denied(ours, theirs):
        yield Clash("negation", denial.span, assertion.span)
    for denial, assertion in _denied(theirs, ours):
        yield Clash("negation", assertion.span, denial.span)


def _denied(denier: Text, asserter: Text) -> Iterator[tuple[Clause, Clause]]:
    for denial in _denials(denier):
        if denial.keys[-1] not in asserter.keys or _is_common_ground(denial, denier, asserter):
            continue
        for clause in _unconditional(asserter):
            if _asserts(clause, _narrowed(denial, clause, asserter), asserter) and _same_subject(
                denial, denier, clause, asserter
            ):
                yield denial.clause, clause


def _unconditional(text: Text) -> list[Clause]:
    """In `if it is not convex, ...` nothing is denied."""
    return [clause for clause in text.clauses if clause.sentence not in text.conditional]


def _denials(text: Text) -> Iterator[_Denial]:
    for clause in _unconditional(text):
        # Past the definition itself, `the chance that it does not rain` denies nothing.
        opening = text.spans[clause.sentence].start
        if clause.sentence and lexicon.pattern("claims.chances").search(text.text, opening, clause.span.end):
            continue
        # `but not its training error` leans on a verb that stands in another clause.
        is_elliptical = [word.text for word in clause.words[:2]] in (["but", "not"], ["and", "not"]) and len(
            clause.content
        ) > 1
        for scope in () if is_elliptical else _scopes(clause):
            rest = [word for word in scope if not among(word, "claims.promises")]
            if keys := text.telling(rest if len(text.telling(rest)) > 1 else scope):
                yield _Denial(keys, clause)
        for word in clause.content:
            for key in () if word.denied or word.key in text.given else unprefixed(word):
                if word is clause.words[-1] or _is_predicated(word, clause, text):
                    yield _Denial([key], clause)


def _scopes(clause: Clause) -> list[list[Word]]:
    """What each negator denies. `cannot live without water` denies nothing outright."""
    scopes: list[list[Word]] = []
    opens_without = clause.words[0].text == "without"
    for at, word in enumerate(clause.words):
        if (word.denied and word.text == "without") or (at and is_negator(word.text) and opens_without):
            return []
        if is_negator(word.text) or (word.denied and word.text == "or"):
            scopes.append([])
            # In `is not needed`, it is the subject that is denied.
            if word.text != "or" and all(each.idle for each in clause.words[at + 1 :] if each.key):
                scopes[-1] += clause.playing("subject")
            # `loses no heat` denies the losing too.
            elif word.text == "no" and at and clause.parts[at - 1] == "verb":
                scopes[-1].append(clause.words[at - 1])
        elif word.denied and scopes:
            scopes[-1].append(word)
    return scopes


def _is_common_ground(denial: _Denial, denier: Text, asserter: Text) -> bool:
    """The denier says the same words elsewhere, or the asserter denies them too."""
    if any(clause is not denial.clause and _asserts(clause, denial, denier) for clause in denier.all_clauses):
        return True
    denied = {key for word in asserter.words for key in ([word.key] if word.denied else unprefixed(word))}
    return denial.keys[-1] in denied or denial.keys[0] in denied


def _narrowed(denial: _Denial, clause: Clause, text: Text) -> _Denial:
    """In `speeds up a reaction and is consumed`, the setting of `not consumed in the reaction` goes without saying."""
    is_bare = text.telling(clause.content) == denial.keys[:1] and clause.words[0].text == "and"
    return denial._replace(keys=denial.keys[:1]) if is_bare else denial


def _asserts(clause: Clause, denial: _Denial, text: Text) -> bool:
    keys = set(denial.keys)
    found = [word for word in clause.content if word.key in keys]
    missing = keys - {word.key for word in found}
    # In `conditional independence of features`, the adjective may go unsaid.
    adjectives = (
        {word.key for word in denial.clause.words if word.text.endswith(("al", "ly"))} if len(keys) > 2 else set()
    )
    if denial.keys[-1] in missing or len(missing - adjectives) > (len(keys) - 1) // 3:
        return False
    own = {word.key for word in denial.clause.content}
    if any(word.denied or (among(word, "claims.doubts") and word.key not in own) for word in clause.words):
        return False
    # `keeps the iron from rusting` says that it does not rust.
    if lexicon.expression("claims.preventing").search(
        text.text, clause.span.start, clause.span.end
    ) and not lexicon.expression("claims.preventing").search(" ".join(word.text for word in denial.clause.words)):
        return False
    # `coats wires that conduct` speaks of the wires.
    before, _ = clause.around(found[0])
    if len(before) > 1 and before[0].text == "that" and before[1] in clause.playing("rest"):
        return False
    if len(keys) == 1:
        return any(_is_predicated(word, clause, text) for word in found)
    between = [word for word in clause.content if found[0].start < word.start < found[-1].start]
    return len(set(text.telling(between)) - keys) <= (len(keys) < 3)


def _is_predicated(word: Word, clause: Clause, text: Text) -> bool:
    """One word is enough in `has a nucleus` or `a stable sort`, and not in `copies the nucleus`."""
    before, after = clause.around(word)
    if after and text.telling(after[:1]) and word not in clause.playing("verb") and word not in clause.playing("name"):
        return not text.telling(after[1:]) and any(each.idle for each in after[1:]) and not text.telling(before)
    if word in clause.playing("subject"):
        return not text.telling(after)
    lead = [each for each in before if each.text not in lexicon.phrases("claims.articles") and not _is_degree(each)]
    return not lead or lead[0].text in lexicon.phrases("claims.having")


def _is_degree(word: Word) -> bool:
    return word.text in lexicon.phrases("claims.static") or word.text.endswith("ly")


def _same_subject(denial: _Denial, denier: Text, clause: Clause, asserter: Text) -> bool:
    subject = denial.clause.playing("subject")
    is_denied_itself = any(word.key in denial.keys for word in subject)
    has_verb = any(word.text in ("has", "have") for word in denial.clause.words)
    return (is_denied_itself or has_verb or not denier.strays(denial.clause, asserter)) and not asserter.strays(
        clause, denier
    )
