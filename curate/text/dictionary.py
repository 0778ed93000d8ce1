"""What counts as an English word: a word list, with affixes and British spellings."""

import gzip
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from curate.text import lexicon

_SHORTEST_ROOT = 3


@cache
def frequencies() -> dict[str, int]:
    """pyspellchecker's English list. Its own loader takes five times as long as reading the file."""
    spec = find_spec("spellchecker")
    path = Path(spec.origin if spec and spec.origin else "").parent / "resources" / "en.json.gz"
    listed = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=dict[str, int])
    for word in sorted(lexicon.phrases("spelling.words")):
        listed.setdefault(word, 50)
    return listed


@cache
def _pairs(name: str) -> list[tuple[str, str]]:
    return [(first, second) for line in lexicon.table("spelling")[name] for first, _, second in [line.partition(" ")]]


class Dictionary:
    """Words are in lower case."""

    def __init__(self, extra: frozenset[str]) -> None:
        self.extra = extra
        self.vouches_for = lru_cache(maxsize=None)(self._vouches_for)
        self.knows = lru_cache(maxsize=None)(self._knows)

    def lists(self, word: str) -> bool:
        return word in frequencies() or word in self.extra

    def _spellings(self, word: str) -> list[str]:
        return [word, *(word.replace(ours, theirs) for ours, theirs in _pairs("british") if ours in word[2:])]

    def _vouches_for(self, word: str) -> bool:
        """Surer than `knows`, which also takes words that are only built like real ones."""
        return self.lists(word) or any(map(self.lists, self._spellings(word)))

    def _knows(self, word: str) -> bool:
        spellings = self._spellings(word)
        prefixes = [prefix for prefix in lexicon.phrases("spelling.prefixes") if word.startswith(prefix)]
        roots = [
            each[len(prefix) :] for each in spellings for prefix in prefixes if len(each) - len(prefix) > _SHORTEST_ROOT
        ]
        return any(self.lists(each) or self._is_derived(each) for each in spellings + roots)

    def _is_derived(self, word: str, depth: int = 2) -> bool:
        for ending, before in _pairs("endings"):
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_ROOT:
                root = word[: -len(ending)] + before
                is_doubled = not before and root[-1] == root[-2] and ending[0] in "aei" and self.lists(root[:-1])
                # `spliting` is no word, as `split` doubles its last letter.
                if is_doubled or (self.lists(root) and not self.lists(root + root[-1] + ending)):
                    return True
                if depth > 1 and ending in ("s", "ly") and self._is_derived(root, depth - 1):
                    return True
        return False
