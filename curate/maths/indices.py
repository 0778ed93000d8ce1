"""Slips in subscripts. They are found in the tokens, so the formula need not be one that we can evaluate."""

from collections.abc import Iterator
from itertools import pairwise

from curate.maths.syntax.statement import Side, Statement
from curate.maths.syntax.tokens import Token
from curate.maths.verdict import Verdict

_COUNTERS = frozenset("ijk")
_SERIES = ("∑", "∏")
_DOTS = ("...", "…", "⋯", "\\dots", "\\ldots", "\\cdots")


def idle_counter(statement: Statement, context: str) -> Verdict | None:
    """A sum counts with one letter while its terms use another, which nothing else explains."""
    for side in statement.sides:
        tokens = side.tokens
        for at, token in enumerate(tokens):
            if token.kind not in _SERIES or not _has_counter(tokens[at + 1 : at + 5]):
                continue
            counter, body = tokens[at + 3].text, tokens[at + 5 :]
            outside = side.source[: token.start] + side.source[side.end :]
            plain = (each.tokens for each in statement.sides if all(one.kind not in _SERIES for one in each.tokens))
            elsewhere = _letters(tokens[:at]).union(*map(_letters, plain))
            used = _letters(body) & _COUNTERS
            if counter not in _COUNTERS or len(used) != 1 or counter in used or used & elsewhere:
                continue
            other = used.pop()
            is_explained = f"${other}$" in context or f" {other} " in context or f"{other}=" in outside.replace(" ", "")
            if not is_explained and _only_subscripts(body, other) and not any(each.kind in _SERIES for each in body):
                reason = f"the terms are indexed by `{other}`, but the counter is `{counter}`"
                return Verdict("wrong", reason, "step", side, advice="use one letter for both")
    return None


def _has_counter(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens] in (["_", "{", "word", "="], ["_", "{", "indices", "="])


def _letters(tokens: list[Token]) -> set[str]:
    short = (token.text for token in tokens if token.kind in ("word", "indices") and len(token.text) < 4)
    return {letter for text in short for letter in text}


def _only_subscripts(tokens: list[Token], letter: str) -> bool:
    places = [at for at, token in enumerate(tokens) if token.text == letter and token.kind in ("word", "indices")]
    return bool(places) and all(
        next((each.kind for each in reversed(tokens[:at]) if each.kind not in ("{", "(")), "") in ("_", "^")
        for at in places
    )


def broken_pattern(statement: Statement) -> Verdict | None:
    """In `a_1 b_1 + a_2 b_1 + ... + a_n b_n`, the first and last terms set a pattern that a middle one breaks."""
    for side in statement.sides:
        if not any(dots in side.text for dots in _DOTS):
            continue
        for terms in _sums(side):
            gap = next((at for at, term in enumerate(terms) if term in _DOTS), 0)
            if gap < 2 or gap != len(terms) - 2:
                continue
            last = terms[-1]
            counter = next((letter for letter in "nNmkdp" if f"_{letter}" in last), None)
            if counter is None:
                continue
            pattern = [last.replace(f"_{counter}", f"_{at}") for at in range(gap + 1)]
            first = next((at for at in range(gap) if terms[at] == pattern[1]), gap)
            for written, wanted in zip(terms[first + 1 : gap], pattern[2:], strict=False):
                if written != wanted and _is_near(written, wanted) and last.count(counter) == last.count(f"_{counter}"):
                    reason = f"`{written}` breaks the pattern of the terms around it"
                    return Verdict("wrong", reason, "step", side, advice=f"it may be meant as `{wanted}`")
    return None


def _sums(side: Side) -> Iterator[list[str]]:
    """The terms inside each pair of brackets, and outside them all, without spaces and braces."""
    open_sums = [[side.start]]
    for token in side.tokens:
        if token.kind in ("(", "[", "{"):
            open_sums.append([token.end])
        elif token.kind == "+":
            open_sums[-1] += [token.start, token.end]
        elif token.kind in (")", "]", "}") and len(open_sums) > 1:
            yield _terms(side.source, [*open_sums.pop(), token.start])
    yield _terms(side.source, [*open_sums[0], side.end])


def _terms(source: str, edges: list[int]) -> list[str]:
    return [source[start:end].translate(str.maketrans("", "", " {}\n")) for start, end in list(pairwise(edges))[::2]]


def _is_near(written: str, wanted: str) -> bool:
    """One subscript is stale, or the square is lost."""
    changed = [at for at, pair in enumerate(zip(written, wanted, strict=False)) if pair[0] != pair[1]]
    is_stale = len(written) == len(wanted) and len(changed) == 1 and wanted[changed[0] - 1] == "_"
    return is_stale or written == wanted.removesuffix("^2")
