"""The faults that stop both KaTeX and MathJax: in groups, scripts and arguments."""

from msgspec import Struct

from curate.maths.syntax.form.lexemes import EDGE, Lexeme
from curate.maths.syntax.form.mistyping import Mistyping

_CLOSERS = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_SCRIPTS = {"^": "superscript", "_": "subscript"}
_STRUCTURAL = frozenset({*_CLOSERS, *_OPENERS, *_SCRIPTS, "&", "'"})
_ARGUMENTS = {
    f"\\{name}": count
    for count, names in (
        (1, "sqrt hat bar vec dot ddot tilde widehat widetilde overline underline boldsymbol text"),
        (1, "mathbf mathbb mathrm mathcal mathit mathsf mathfrak"),
        (2, "frac dfrac tfrac binom overset underset stackrel"),
    )
    for name in names.split()
}


class _OpenGroup(Struct):
    """`scripts` are the `^` and `_` seen on its last atom, the `base`.

    `owes` counts the arguments that the command or script `asker` still needs.
    """

    opener: Lexeme
    base: Lexeme = EDGE
    scripts: str = ""
    asker: Lexeme = EDGE
    owes: int = 0


def breakage(formula: list[Lexeme]) -> Mistyping | None:
    groups = [_OpenGroup(EDGE)]
    for lexeme in formula:
        if lexeme.text in _STRUCTURAL and (found := _fault(lexeme, groups)):
            return found
        _take(lexeme, groups)
    return _unfed(groups[-1]) or (_unpaired(groups[-1].opener) if len(groups) > 1 else None)


def _fault(lexeme: Lexeme, groups: list[_OpenGroup]) -> Mistyping | None:
    text, group = lexeme.text, groups[-1]
    if group.owes and (text in _OPENERS or text in _SCRIPTS or text == "&"):
        return _unfed(group)
    if lexeme.kind == "sized" and not lexeme.argument:
        return _fatal(lexeme, f"`{text}` needs a delimiter, such as `(`, `\\{{` or `.`")
    if text in _OPENERS and group.opener.text != _OPENERS[text]:
        is_awaited = any(each.opener.text == _OPENERS[text] for each in groups)
        return _unpaired(group.opener if is_awaited else lexeme)
    if text == r"\end" and lexeme.argument.strip() != group.opener.argument.strip():
        return _fatal(lexeme, f"`\\begin{{{group.opener.argument}}}` is ended by `\\end{{{lexeme.argument}}}`")
    if text == "&" and group.opener.text == r"\left" and groups[-2].opener.text == r"\begin":
        return _fatal(group.opener, r"this `\left` has no `\right` before the next `&`")
    # MathJax lets a prime follow the limits of an operator, and any command may be one.
    is_prime = text == "'" and not group.owes and (group.base.kind == "word" or group.base.text in (")", "]"))
    script = "^" if is_prime else text
    if script in _SCRIPTS and script in group.scripts:
        return _fatal(lexeme, f"this `{text}` is a second {_SCRIPTS[script]}")
    return None


def _take(lexeme: Lexeme, groups: list[_OpenGroup]) -> None:
    text, group = lexeme.text, groups[-1]
    if text in _OPENERS:
        groups.pop()
    elif text in _SCRIPTS:
        group.scripts, group.asker, group.owes = group.scripts + text, lexeme, 1
    elif text in _ARGUMENTS:
        group.base, group.scripts = lexeme, ""
        group.asker, group.owes = lexeme, _ARGUMENTS[text]
    else:
        atoms = len(text) if lexeme.kind in ("word", "number") else 1
        if atoms > group.owes or text == "'":
            group.base, group.scripts = lexeme, ""
        group.owes = group.owes - atoms if group.owes > atoms else 0
        if text in _CLOSERS:
            groups.append(_OpenGroup(lexeme))


def _unfed(group: _OpenGroup) -> Mistyping | None:
    lack = "has nothing after it" if group.asker.text in _SCRIPTS else "lacks an argument"
    return _fatal(group.asker, f"this `{group.asker.text}` {lack}") if group.owes else None


def _unpaired(lexeme: Lexeme) -> Mistyping:
    text = lexeme.text
    if lexeme.kind != "sign":
        return _fatal(lexeme, f"this `{text}` has no `{(_CLOSERS | _OPENERS)[text]}`")
    message = f"this `{text}` {'is never closed' if text == '{' else 'closes nothing'}"
    return Mistyping("unbalanced", lexeme.start, lexeme.end, message)


def _fatal(lexeme: Lexeme, reason: str) -> Mistyping:
    return Mistyping("invalid-latex", lexeme.start, lexeme.end, f"this will not render: {reason}")
