"""One tokenizer for LaTeX, ASCII and Unicode maths."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from curate.maths.syntax import notation


class Token(NamedTuple):
    """`kind` is num, word, name (a word that never splits into letters), accent, unknown or an operator."""

    kind: str
    text: str
    start: int
    end: int


_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱˣᵀᵗᵏ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜₓₘ"
_FRACTIONS = "½⅓⅔¼¾⅕⅙⅛"
_LONG_OPERATORS = sorted(
    (spelling for spelling in notation.OPERATORS if len(spelling) > 1 and not spelling[1].isalpha()),
    key=len,
    reverse=True,
)
_TOKEN = re.compile(
    rf"""
      (?P<skip>\n[ \t]*>(?!=)|[^\S\n]+|[\n$]|\\\$|\\[,;:!\ ]|\\(?:left|right)\.
        |\\(?:tag|label|hspace|color|textcolor|phantom)\*?\{{[^{{}}]*\}}
        )
    | (?P<prefix>\\(?:{"|".join(notation.LAYOUT)})(?![a-zA-Z])\s*
        |\b(?:np|numpy|math|torch|tf)\.(?:linalg\.)?(?=[a-zA-Z]))
    | (?P<num>(?:\d{{1,3}}(?:(?:,|\{{,\}}|\\,)\d{{3}})+(?!\d)|\d+)(?:\.(?!\.\.)\d*)?(?:[eE][-+]?\d+)?|\.\d+)
    | (?P<transposed>(?<=[\w)])\.T\b)
    | (?P<ion>\[[A-Z][A-Za-z\d]{{0,5}}\^?\d?[+-]\])
    | (?P<word>[a-zA-Z]+)
    | \\(?:{"|".join(notation.TEXT_STYLES)})\*?\s*\{{(?P<text>[^{{}}\\^=]*)\}}
    | \\(?:{"|".join(notation.FONTS)})(?![a-zA-Z])\s*(?:\{{\s*(?P<styled>[a-zA-Z]+|\\[a-zA-Z]+)\s*\}})?
    | \\(?:stackrel|overset)\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}\s*\{{?(?P<defined>=)\}}?
    | \\begin\\?\{{(?P<begin>\w+)\*?\\?\}}(?:\{{[lcr|\ ]+\}})?
    | \\end\\?\{{(?P<end>\w+)\*?\\?\}}
    | (?P<raised>[{_SUPERSCRIPTS}]+)
    | (?P<lowered>[{_SUBSCRIPTS}]+)
    | (?P<other>\\[a-zA-Z]+|{"|".join(map(re.escape, _LONG_OPERATORS))}|.)
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ALIGNMENTS = frozenset("aligned align alignat split equation eqnarray gather gathered multline".split())
_CALCULUS = re.compile(
    r"∫|\\int|(?:/|\}\s*\{)\s*(?:d|\\(?:mathrm|text)\{d\})\s*[^\W\d_]|[/{]d\s*\\|^\s*d[a-z]\s*=.*d[a-z]\b"
)
_LETTER_D = re.compile(r"(?<![a-zA-Z\\])d[a-zA-Z]?(?![a-zA-Z])|(?<=[a-z])d[xyt]\b|\bd(?:theta|sigma|mu)")
_DIFFERENTIAL = re.compile(r"([a-z]*?)d([a-zA-Z]|theta|sigma|mu)")


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    prefix = None
    for match in _TOKEN.finditer(text):
        if match.lastgroup is None or match.lastgroup == "prefix":
            prefix = match.start() if prefix is None else prefix
        elif match.lastgroup != "skip" and (read := _read(match, match.lastgroup)):
            # `\\left(` and `np.exp` are spelled, and replaced, as a whole.
            tokens += read if prefix is None else [read[0]._replace(start=prefix), *read[1:]]
            prefix = None
    # A lone `df` under a fraction bar is a name.
    is_calculus = _CALCULUS.search(text) and ("int" in text or "∫" in text or len(_LETTER_D.findall(text)) > 1)
    return _mark_differentials(tokens) if is_calculus else tokens


def _read(match: re.Match[str], kind: str) -> list[Token]:
    text, (start, end) = match[kind], match.span()
    if kind == "num":
        return [Token("num", re.sub(r"[^\d.eE+-]", "", text), start, end)]
    if kind == "transposed":
        return _placed(tokenize("^⊤"), start, end)
    if kind == "ion":
        return [Token("name", text, start, end)]
    if kind == "word":
        return [Token(";" if text in ("where", "otherwise") else "word", text, start, end)]
    if kind == "text":
        return _styled_text(text.replace("_", " ").strip(), start, end)
    if kind in ("begin", "end"):
        return [] if text in _ALIGNMENTS else [Token(kind, text, start, end)]
    if kind in ("raised", "lowered"):
        inner = ("^{" if kind == "raised" else "_{") + unicodedata.normalize("NFKC", text) + "}"
        return _placed(tokenize(inner), start, end)
    if kind == "styled" and text.isalpha():
        return [Token("word", text, start, end)]
    return _symbol(text, start, end)


def _styled_text(text: str, start: int, end: int) -> list[Token]:
    words = text.lower().strip(",.;").split()
    if not words or words[0] in notation.CONNECTIVES:
        return [Token(";", text, start, end)] if text else []
    return [Token("name" if text[0].isalpha() else "unknown", text, start, end)]


def _symbol(text: str, start: int, end: int) -> list[Token]:
    if text in notation.OPERATORS:
        return [Token(notation.OPERATORS[text], text, start, end)]
    if text in notation.ACCENTS:
        return [Token("accent" if text[0] == "\\" else "accented", notation.ACCENTS[text], start, end)]
    if text[0] == "\\":
        name = text[1:]
        known = name in notation.GREEK or name in notation.FUNCTIONS or name in ("Pr", "arg", "Var", "Cov", "E")
        return [Token("name" if known else "unknown", notation.GREEK.get(name, name), start, end)]
    plain = unicodedata.normalize("NFKD", text)
    if plain != text:
        return _placed(tokenize(f"({plain})" if text in _FRACTIONS else plain), start, end)
    is_greek = "α" <= text <= "ω" or text == "ħ" or "Α" <= text <= "Ω"
    return [Token("name" if is_greek else "unknown", text, start, end)]


def _placed(tokens: list[Token], start: int, end: int) -> list[Token]:
    return [Token(token.kind, token.text, start, end) for token in tokens]


def _mark_differentials(tokens: list[Token]) -> list[Token]:
    """Turns the `d` of `dx` into the token that `∂` gives."""

    def marked() -> Iterator[Token]:
        for at, token in enumerate(tokens):
            after = "".join(following.kind[0] for following in tokens[at + 1 : at + 3])
            parts = _DIFFERENTIAL.fullmatch(token.text) if token.kind == "word" else None
            if token.text == "d" and after.startswith(("w", "n", "}{", "/w", "/n", "^n", "(")):
                yield token._replace(kind="∂")
            elif parts and token.text not in notation.FUNCTIONS:
                cut = token.start + len(parts[1])
                if parts[1]:
                    yield Token("word", parts[1], token.start, cut)
                yield Token("∂", "d", cut, cut + 1)
                yield Token("word", parts[2], cut + 1, token.end)
            else:
                yield token

    return list(marked())


def depths(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    """Each token with the number of brackets around it; a bracket counts as outside itself."""
    depth = 0
    for token in tokens:
        if token.kind in notation.CLOSERS:
            depth -= 1
        yield depth, token
        if token.kind in notation.BRACKETS:
            depth += 1


def split(tokens: list[Token], separator: str) -> list[list[Token]]:
    """Cuts at every separator that no bracket encloses."""
    parts: list[list[Token]] = [[]]
    for depth, token in depths(tokens):
        if depth == 0 and token.kind == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
