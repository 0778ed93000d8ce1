"""Tells a vocabulary, or a list of keys, where any word or sign may be a whole answer."""

from curate.model.entry import Entry
from curate.model.patterns import lazy

_FEW = 3
_LONGEST_NAME = 120
_PLAIN_WORDS = lazy(r"(?:[^\W\d_]++(?:-[^\W\d_]++)*+[ ,;'’/-]*+){1,3}")
_ASIDE = lazy(r" ?\([^()]*\)")


def pairs_words(entries: list[Entry]) -> bool:
    cards = [entry for entry in entries if entry.kind in ("card", "definition") and not entry.has_children]
    pairs = {each.body.text for each in cards if _is_a_name(each.body.text) and _is_a_name(each.term.text)}
    keys = {each.body.text for each in cards if 0 < len(each.body.text) < _FEW}
    return len(pairs) > max(_FEW, 0.7 * len(cards)) or len(keys) >= max(_FEW, len(cards) / 10)


def _is_a_name(text: str) -> bool:
    """Whether it is a name of up to three words, or several such with slashes between. Asides are ignored."""
    names = _ASIDE.sub("", text).split(" / ") if len(text) < _LONGEST_NAME else [""]
    return all(_PLAIN_WORDS.fullmatch(name.strip()) for name in names)
