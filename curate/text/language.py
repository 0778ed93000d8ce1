"""A rough guess at a text's language, from its script and its commonest words."""

from functools import cache, lru_cache

from curate.model.patterns import lazy
from curate.text import lexicon

# The first and the last letter of each range.
_SCRIPTS = {
    "cjk": [("\u3040", "\u30ff"), ("\u3400", "\u9fff")],
    "hangul": [("\uac00", "\ud7af")],
    "cyrillic": [("\u0400", "\u04ff")],
    "arabic": [("\u0600", "\u06ff")],
    "hebrew": [("\u0590", "\u05ff")],
    "indic": [("\u0900", "\u0dff")],
    "thai": [("\u0e00", "\u0e7f")],
    "ethiopic": [("\u1200", "\u137f")],
    "vietnamese": [("\u1ea0", "\u1ef9"), ("ơ", "ơ"), ("ư", "ư"), ("đ", "đ")],
}
_NOT_ASCII = lazy(r"[^\0-\x7f]")
_WORD = lazy(r"[^\W\d_]{2,}")


@lru_cache(maxsize=8192)
def _script(letter: str) -> str:
    ranges = ((name, *each) for name, listed in _SCRIPTS.items() for each in listed)
    return next((name for name, first, last in ranges if first <= letter <= last), "")


@cache
def _common_words() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in lexicon.table("languages"):
        for word in lexicon.phrases(f"languages.{name}"):
            found.setdefault(word, []).append(name)
    return found


@lru_cache(maxsize=1024)
def language(text: str) -> str:
    """Empty where the text gives no sign."""
    text, common = text[:1000].lower(), _common_words()
    votes = [name for word in filter(common.__contains__, _WORD.findall(text)) for name in common[word]]
    if not text.isascii():
        votes += [script for script in map(_script, _NOT_ASCII.findall(text)) if script]
    count, _, best = max([(votes.count(name), name == "english", name) for name in set(votes)], default=(0, False, ""))
    return best if count > 1 or best == "english" else ""
