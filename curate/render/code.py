"""A block of code, with the classes `comment`, `keyword`, `string`, `number` and `name`."""

import html
from functools import lru_cache
from typing import Any

from pygments import lexers, token, util  # type: ignore[import-untyped]

_CLASSES = (
    (token.Comment.Preproc, "keyword"),
    (token.Comment, "comment"),
    (token.Keyword, "keyword"),
    (token.Operator.Word, "keyword"),
    (token.Name.Tag, "keyword"),
    (token.String, "string"),
    (token.Number, "number"),
    (token.Name.Function, "name"),
    (token.Name.Class, "name"),
    (token.Name.Builtin, "name"),
)
_LONGEST = 20_000


def coloured(code: str, language: str) -> str:
    lexer = _lexer(language) if language and len(code) < _LONGEST else None
    parts = list(lexer.get_tokens(code)) if lexer else []
    # Some lexers add or drop text.
    if "".join(text for _, text in parts) != code + "\n":
        return html.escape(code, quote=False)
    return "".join(_span(kind, text) for kind, text in [*parts[:-1], (parts[-1][0], parts[-1][1][:-1])])


def _span(kind: Any, text: str) -> str:
    name = next((name for family, name in _CLASSES if kind in family), "")
    escaped = html.escape(text, quote=False)
    return f'<span class="{name}">{escaped}</span>' if name and text.strip() else escaped


@lru_cache(maxsize=256)
def _lexer(language: str) -> Any:
    try:
        return lexers.get_lexer_by_name(language)
    except util.ClassNotFound:
        return None
