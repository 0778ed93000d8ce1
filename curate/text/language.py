"""A rough guess at a text's language, from its script and its commonest words."""

import re
from functools import cache

from curate.text import lexicon

_SCRIPTS = {
    "cjk": "\u3040-\u30ff\u3400-\u9fff",
    "hangul": "\uac00-\ud7af",
    "cyrillic": "\u0400-\u04ff",
    "arabic": "\u0600-\u06ff",
    "hebrew": "\u0590-\u05ff",
    "indic": "\u0900-\u0dff",
    "thai": "\u0e00-\u0e7f",
    "ethiopic": "\u1200-\u137f",
    "vietnamese": "\u1ea0-\u1ef9ơưđ",
}
_WORD = re.compile(r"[^\W\d_]{2,}")


@cache
def _script() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>[{letters}])" for name, letters in _SCRIPTS.items()))


@cache
def _common_words() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in lexicon.table("languages"):
        for word in lexicon.phrases(f"languages.{name}"):
            found.setdefault(word, []).append(name)
    return found


def language(text: str) -> str:
    """Empty where the text gives no sign."""
    text, common = text[:1000].lower(), _common_words()
    votes = [name for word in _WORD.findall(text) if word in common for name in common[word]]
    if not text.isascii():
        votes += [match.lastgroup or "" for match in _script().finditer(text)]
    count, _, best = max([(votes.count(name), name == "english", name) for name in set(votes)], default=(0, False, ""))
    return best if count > 1 or best == "english" else ""
