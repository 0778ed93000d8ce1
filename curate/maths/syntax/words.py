"""Decides where names begin and end: `ab` may be a product, `fan_in` and `true positives` are one name."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from curate.maths.syntax import notation
from curate.maths.syntax.tokens import Token

Choose = Callable[[str], bool]

_EMBEDDED = re.compile(r"arcsin|arccos|arctan|sinh|cosh|tanh|sqrt|sin|cos|tan|exp|log|ln|pi|.")
_ACCENTED = re.compile(r"([a-zA-Z]|mu|beta|theta|sigma)(hat|bar|tilde)")
_FLATTENED = re.compile(r"[a-zA-Z](?:ij|jk|ik|[ijk])")
_INDICES = re.compile(r"[ijklmnt]{1,3}|[ijk][a-z]")
_AFTER_TRANSPOSE = re.compile(r"T(?:[a-zA-Z]|[A-Z][a-zA-Z])")
_LABELS = frozenset({"in", "min", "int", "init", "lin", "kin"})
_LONGEST_PRODUCT = 4


def resolve_words(tokens: list[Token], latex: bool, other: Choose) -> list[Token]:
    """Leaves only `name` tokens where there were words. `other` says when to take the less likely reading."""
    resolved: list[Token] = []
    for at, token in enumerate(tokens):
        if token.kind != "word":
            resolved.append(token)
            continue
        before = resolved[-1] if resolved else None
        after = tokens[at + 1] if at + 1 < len(tokens) else None
        if token.text == "x" and before and after and _may_be_times(before, token, after) and other("x is times"):
            resolved.append(replace(token, kind="*"))
        elif not latex and _runs_on(tokens, at):
            resolved.extend(_letters(token))
        elif before and _is_subscript(tokens, at):
            resolved.extend(_subscript(token, before, latex))
        elif len(token.text) == 1:
            resolved.append(Token("name", token.text, token.start, token.end, token.font))
        elif before and _continues_phrase(before, token) and (not latex or min(len(before.text), len(token.text)) > 3):
            resolved[-1] = Token("name", f"{before.text} {token.text}", before.start, token.end)
        else:
            resolved.extend(_word(token, latex, other, called=bool(after and after.kind == "(")))
    return _with_changes(resolved) if "Δ" in [token.text for token in resolved] else resolved


def _with_changes(tokens: list[Token]) -> list[Token]:
    """`ΔG` is one name."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind == "name" and joined and joined[-1].text == "Δ" and len(token.text) == 1:
            token = replace(token, text=f"Δ{token.text}", start=joined.pop().start)
        joined.append(token)
    return joined


def _may_be_times(before: Token, token: Token, after: Token) -> bool:
    evenly_spaced = (before.end == token.start) == (token.end == after.start)
    between_operands = before.kind in ("num", "name", ")") and after.kind in ("num", "word", "name", "(")
    return evenly_spaced and between_operands


def _runs_on(tokens: list[Token], at: int) -> bool:
    """Whether a script holds or follows only one letter of a word, as in `Q^TQ`, `QQ^T`, `∇_xf(x)` and `w_ix_i`."""
    if len(tokens[at].text) == 2 and [each.text for each in tokens[at + 1 : at + 3]] == ["^", "T"]:
        return tokens[at].text.isupper() and tokens[at - 1].kind != "_"
    if at < 2 or tokens[at - 1].kind not in ("^", "_"):
        return False
    base, mark, word = tokens[at - 2 : at + 1]
    after = tokens[at + 1].kind if at + 1 < len(tokens) else ""
    if mark.kind == "^":
        return bool(_AFTER_TRANSPOSE.fullmatch(word.text))
    is_gradient = base.kind == "∇" and (after == "(" or word.text[-1].isupper())
    return len(word.text) == 2 and (is_gradient or (after == "_" and len(base.text) == 1 and word.text[0] in "ijk"))


def _is_subscript(tokens: list[Token], at: int) -> bool:
    return tokens[at - 1].kind == "_" or (at > 1 and tokens[at - 2].kind == "_" and tokens[at - 1].kind == "{")


def _subscript(token: Token, before: Token, latex: bool) -> Iterator[Token]:
    text = token.text
    if text not in _LABELS and _INDICES.fullmatch(text) and (before.kind == "{" or not latex):
        yield replace(token, kind="indices")
    elif latex and before.kind == "_" and text not in ("hat", "bar"):
        # LaTeX lowers one letter only: `w_ix_i` is a product.
        yield from _letters(token)
    else:
        yield replace(token, kind="name", text=notation.GREEK.get(text, text))


def _continues_phrase(before: Token, token: Token) -> bool:
    def is_prose(text: str) -> bool:
        return len(text) > 1 and not _is_reserved(text)

    long_enough = max(len(before.text), len(token.text)) > 3
    return before.kind == "name" and long_enough and is_prose(before.text) and is_prose(token.text)


def _is_reserved(text: str) -> bool:
    function = notation.FUNCTIONS.get(text.lower())
    return text in notation.GREEK or (function is not None and function not in notation.NEED_BRACKETS)


def _word(token: Token, latex: bool, other: Choose, called: bool) -> Iterator[Token]:
    text = token.text
    if accented := _ACCENTED.fullmatch(text):
        yield replace(token, kind="name", text=f"{notation.GREEK.get(accented[1], accented[1])}_{accented[2]}")
        return
    if not latex and text != "pi" and _FLATTENED.fullmatch(text) and not other("letters multiply: True"):
        yield Token("name", text[0], token.start, token.start + 1)
        yield from (Token(kind, text[1:], token.start + 1, token.end) for kind in ("_", "indices"))
        return
    if text not in notation.GREEK and text.lower() not in notation.FUNCTIONS and text != "Pr":
        pieces = _EMBEDDED.findall(text)
        hides_function = len(pieces) <= 3 and len(pieces) < len(text) and (called or latex or len(pieces) == 2)
        likely_product = hides_function or (len(text) <= (3 if latex else 2) and (latex or text.islower()))
        if len(pieces) <= _LONGEST_PRODUCT and likely_product != other(f"letters multiply: {likely_product}"):
            yield from _letters(token)
            return
    yield replace(token, kind="name", text=notation.GREEK.get(text, text))


def _letters(token: Token) -> Iterator[Token]:
    exact = token.end - token.start == len(token.text)
    for piece in _EMBEDDED.finditer(token.text):
        start, end = (token.start + piece.start(), token.start + piece.end()) if exact else (token.start, token.end)
        yield Token("name", notation.GREEK.get(piece[0], piece[0]), start, end, token.font)
