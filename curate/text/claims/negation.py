"""One text denies what the other asserts."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Word, among, is_negator, key_of, unprefixed


class _Denial(NamedTuple):
    """`keys` are denied together, in this order."""

    keys: list[str]
    clause: Clause
    condition: tuple[Word, ...] = ()


def negations(ours: Text, theirs: Text) -> Iterator[Clash]:
    for denial, assertion in _denied(ours, theirs):
        yield Clash("negation", denial.span, assertion.span)
    for denial, assertion in _denied(theirs, ours):
        yield Clash("negation", assertion.span, denial.span)


def _denied(denier: Text, asserter: Text) -> Iterator[tuple[Clause, Clause]]:
    for denial in _denials(denier):
        if asserter.keys.isdisjoint((denial.keys[0], denial.keys[-1])) or _is_common_ground(denial, denier, asserter):
            continue
        for clause in _assertions(asserter, denial):
            if (
                _asserts(clause, _narrowed(denial, clause, asserter), asserter)
                and _same_subject(denial, denier, clause, asserter)
                and not _is_narrower(clause, denial, asserter)
                and not _is_elsewhere(clause, denial, denier, asserter)
            ):
                yield denial.clause, clause


def _unconditional(text: Text) -> list[Clause]:
    """In `if it is not convex, ...` nothing is denied."""
    return [clause for clause in text.clauses if clause.sentence not in text.conditional]


def _assertions(text: Text, denial: _Denial) -> list[Clause]:
    """Those that hold where the denial does. `never negative` is refuted even by `negative when ...`."""
    main = [clause for clause in text.clauses if not clause.is_condition]
    if denial.condition:
        return [
            clause
            for clause in main
            if _is_alike(denial.condition, _condition(clause, text))
            or (clause.is_universal and len(denial.condition) == 1 and clause.sentence not in text.conditional)
        ]
    if _denies_a_need(denial):
        # `works only if it is sorted` calls for sorting.
        only = {clause.sentence for clause in main if any(word.text == "only" for word in clause.words)}
        return [
            clause
            for clause in text.clauses
            if (clause.is_condition and clause.sentence in only)
            or (clause.sentence not in text.conditional and any(among(word, "claims.needing") for word in clause.words))
        ]
    is_never = "never" in [word.text for word in denial.clause.words[:3]]
    return main if is_never else _unconditional(text)


def _denies_a_need(denial: _Denial) -> bool:
    return any(word.denied and word.text in ("need", "require") for word in denial.clause.words)


def _condition(clause: Clause, text: Text) -> tuple[Word, ...]:
    conditions = (each for each in text.all_clauses if each.sentence == clause.sentence and each.is_condition)
    return tuple(word for each in conditions if each is not clause for word in each.content)


def _is_alike(own: tuple[Word, ...], others: tuple[Word, ...]) -> bool:
    said = {(word.key, word.denied) for word in others}
    return len(own) > 1 and said.issuperset((word.key, word.denied) for word in own)


def _denials(text: Text) -> Iterator[_Denial]:
    for clause in text.clauses:
        condition = _condition(clause, text)
        if clause.sentence in text.conditional and not condition:
            continue
        # Past the definition itself, `the chance that it does not rain` denies nothing.
        opening = text.spans[clause.sentence].start
        denied_at = next((word.start for word in clause.words if word.denied), clause.span.end)
        if clause.sentence and lexicon.pattern("claims.chances").search(text.text, opening, denied_at):
            continue
        # `but not its training error` leans on a verb that stands in another clause.
        is_elliptical = [word.text for word in clause.words[:2]] in (["but", "not"], ["and", "not"]) and len(
            clause.content
        ) > 1
        for scope in () if is_elliptical else _scopes(clause):
            rest = [word for word in scope if not among(word, "claims.promises")]
            if keys := text.telling(rest if len(text.telling(rest)) > 1 else scope):
                yield _Denial(keys, clause, condition)
                # `the order does not matter`
                if len(keys) == 1 and (subject := text.telling(clause.playing("subject"))[-1:]) not in ([], keys):
                    yield _Denial([*subject, *keys], clause, condition)
        for word in () if condition else clause.content:
            for key in () if word.denied or word.key in text.given else unprefixed(word):
                if word is clause.words[-1] or _is_predicated(word, clause, text):
                    yield _Denial([key], clause)
                # `unaffected by heat`, `works on unsorted lists`
                is_plain = word not in clause.playing("subject") and not any(
                    among(each, "claims.doubts") for each in clause.words
                )
                if is_plain and (following := text.telling(clause.around(word)[1])[:1]):
                    yield _Denial([key, *following], clause)


def _scopes(clause: Clause) -> list[list[Word]]:
    """What each negator denies. `cannot live without water` denies nothing outright."""
    scopes: list[list[Word]] = []
    opens_without = clause.words[0].text == "without"
    for at, word in enumerate(clause.words):
        if (word.denied and word.text == "without") or (at and is_negator(word.text) and opens_without):
            return []
        # `a lack of iron` names a cause.
        if word.text == "lack" and [each.text for each in clause.words[at + 1 : at + 2]] == ["of"]:
            return []
        if is_negator(word.text) or (word.denied and word.text == "or"):
            scopes.append([])
            # In `is not needed`, it is the subject that is denied.
            if word.text != "or" and all(each.idle for each in clause.words[at + 1 :] if each.key):
                scopes[-1] += clause.playing("subject")
            # `loses no heat` denies the losing too.
            elif word.text in ("no", "nothing") and at and clause.parts[at - 1] == "verb":
                scopes[-1].append(clause.words[at - 1])
        elif word.denied and scopes:
            scopes[-1].append(word)
    return scopes


def _is_common_ground(denial: _Denial, denier: Text, asserter: Text) -> bool:
    """The denier says the same words elsewhere, or the asserter denies them too."""
    if any(clause is not denial.clause and _asserts(clause, denial, denier) for clause in denier.all_clauses):
        return True
    denied = {key for word in asserter.words for key in ([word.key] if word.denied else unprefixed(word))}
    # `not robust to outliers` denies the robustness, and leaves the outliers be.
    heads = {
        key
        for clause in asserter.all_clauses
        for word in clause.content
        for key in ([word.key] if word.denied else unprefixed(word))
        if not clause.preposition(word)
    }
    return denial.keys[-1] in heads or denial.keys[0] in denied


def _narrowed(denial: _Denial, clause: Clause, text: Text) -> _Denial:
    """In `speeds up a reaction and is consumed`, the setting of `not consumed in the reaction` goes without saying."""
    if text.telling(clause.content) != denial.keys[:1]:
        return denial
    nearby = {word.key for each in text.clauses if each.sentence == clause.sentence for word in each.content}
    is_nearby = clause.words[0].key == denial.keys[0] and nearby.issuperset(denial.keys)
    links = {denial.clause.preposition(word) for word in denial.clause.content if word.key == denial.keys[-1]}
    is_implied = clause.words[0].text == "and" or is_nearby or links <= {"after", "during"}
    return denial._replace(keys=denial.keys[:1]) if is_implied else denial


def _asserts(clause: Clause, denial: _Denial, text: Text) -> bool:
    keys = set(denial.keys)
    found = [word for word in clause.content if word.key in keys]
    missing = keys - {word.key for word in found}
    # In `conditional independence of features`, the adjective may go unsaid.
    adjectives = (
        {word.key for word in denial.clause.words if word.text.endswith(("al", "ly"))} if len(keys) > 2 else set()
    )
    # So may the middle of `negative edge weights`.
    if len(keys) == 3 and len(found) == 2 and found[0].end + 1 == found[1].start:
        adjectives.add(denial.keys[1])
    needed = missing - adjectives
    if denial.keys[-1] in missing or denial.keys[0] in needed or len(needed) > (len(keys) - 1) // 3:
        return False
    if _stops_short(clause, denial):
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
    # One of several alternatives is not asserted.
    if len(clause.content) == 1 and ", or " in text.text[slice(*text.spans[clause.sentence])]:
        return False
    if len(keys) == 1:
        return any(_is_predicated(word, clause, text) or _is_same_use(word, clause, denial, text) for word in found)
    between = [word for word in clause.content if found[0].start < word.start < found[-1].start]
    is_given = any(word.text in lexicon.phrases("claims.conditioning") for word in between)
    return len(set(text.telling(between)) - keys) <= (not is_given and len(keys) < 4)


def _stops_short(clause: Clause, denial: _Denial) -> bool:
    """The clause denies or doubts. A doubt that the denial shares, or `only` against a need, does not count."""
    own = {word.key or word.text for word in denial.clause.words}
    own |= {key_of("only")} if _denies_a_need(denial) else set()
    own |= {key_of("another")} if "other" in own else set()
    return any(
        word.denied or is_negator(word.text) or (among(word, "claims.doubts") and (word.key or word.text) not in own)
        for word in clause.words
    )


def _is_predicated(word: Word, clause: Clause, text: Text) -> bool:
    """One word is enough in `has a nucleus` or `a stable sort`, and not in `copies the nucleus`."""
    before, after = clause.around(word)
    if after and text.telling(after[:1]) and word not in clause.playing("verb") and word not in clause.playing("name"):
        return not text.telling(after[1:]) and any(each.idle for each in after[1:]) and not text.telling(before)
    if word in clause.playing("verb") and _acts_on_it(clause):
        return True
    if word in clause.playing("subject"):
        return not text.telling(after)
    lead = [each for each in before if each.text not in lexicon.phrases("claims.articles") and not _is_degree(each)]
    return not lead or lead[0].text in lexicon.phrases("claims.having")


def _is_same_use(word: Word, clause: Clause, denial: _Denial, text: Text) -> bool:
    """`used at night` against `not used at night`: the same light verb and preposition lead up to the word."""
    before, _ = clause.around(word)
    verbs = {each.key for each in before if each.idle} & {each.key for each in denial.clause.content if each.denied}
    links = {denial.clause.preposition(each) for each in denial.clause.content if each.key == word.key}
    return bool(verbs) and (clause.preposition(word) in links or " " in word.text) and not text.telling(before)


def _is_degree(word: Word) -> bool:
    return word.text in lexicon.phrases("claims.static") or word.text.endswith("ly") or word.text == "very"


def _is_narrower(clause: Clause, denial: _Denial, text: Text) -> bool:
    """`need not be` and `not every` allow for some cases."""
    said = [word.text for word in denial.clause.words]
    is_universal = any(each.is_universal for each in text.clauses if each.sentence == clause.sentence)
    if ("need", "not") in pairwise(said) and clause is not text.clauses[0] and not is_universal:
        return True
    last = next((word for word in reversed(clause.words) if word.key in denial.keys), clause.words[-1])
    return "every" in said and bool(text.telling(clause.around(last)[1]))


def _is_elsewhere(clause: Clause, denial: _Denial, denier: Text, text: Text) -> bool:
    """The denied words are there, but in other roles."""
    found = [word for word in clause.content if word.key in denial.keys]
    if clause.preposition(found[0]) in ("after", "before") or len(found) > len({word.key for word in found}):
        return True
    # `not outside` agrees with `inside`.
    own, others = ({value for word in each.words for value in word.values} for each in (denial.clause, clause))
    if {value[:2] for value in own - others} & {value[:2] for value in others - own}:
        return True
    subject = clause.playing("subject")
    # `A does not imply B` agrees with `B implies A`.
    is_turned = bool(denier.telling(denial.clause.playing("subject"))) and any(
        word.key == denial.keys[-1] and word.key not in denier.telling(denial.clause.playing("subject"))
        for word in subject
    )
    nearby = {
        word.key for each in denier.all_clauses if each.sentence == denial.clause.sentence for word in each.content
    }
    is_foreign = bool(text.telling(subject)) and (nearby | text.given).isdisjoint(word.key for word in subject)
    return is_turned or (is_foreign and not _acts_on_it(clause))


def _acts_on_it(clause: Clause) -> bool:
    """`courts admit it` speaks of the concept, whatever its subject."""
    return any(a in clause.playing("verb") and b.text == "it" for a, b in pairwise(clause.words))


def _same_subject(denial: _Denial, denier: Text, clause: Clause, asserter: Text) -> bool:
    subject = denial.clause.playing("subject")
    is_denied_itself = any(word.key in denial.keys for word in subject)
    has_verb = any(word.text in ("has", "have") for word in denial.clause.words)
    return (is_denied_itself or has_verb or not denier.strays(denial.clause, asserter)) and (
        not asserter.strays(clause, denier) or _acts_on_it(clause)
    )
