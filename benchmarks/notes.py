"""Makes collections of any size, in any format, from seeded and varied text."""

import json
import random
from itertools import accumulate

from curate.text.dictionary import frequency, listed

_COMMON = sorted(listed(), key=lambda word: (-frequency(word), word))
_WORDS = [word for word in _COMMON[:30_000] if word.isalpha()]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def cards(count, seed=0):
    """About 300 bytes each. One in fifty is a stub, and one in twenty has a formula."""
    chance = random.Random(seed)
    for _ in range(count):
        term = " ".join(chance.choices(_WORDS[2000:], k=chance.randint(1, 3))).capitalize()
        sentences = (" ".join(chance.choices(_WORDS, cum_weights=_ZIPF, k=chance.randint(10, 22))) for _ in range(3))
        body, kind = " ".join(f"{each.capitalize()}." for each in sentences), chance.random()
        yield term, "tbd" if kind < 0.02 else f"{body} {_formula(chance)}" if kind < 0.07 else body


def _formula(chance):
    a, b = chance.randint(2, 99), chance.randint(2, 99)
    return f"$(x + {a})(x + {b}) = x^2 + {a + b}x + {a * b}$"


def _lines(shape):
    return lambda pairs: "".join(shape.format(term, body, "=" * len(term)) for term, body in pairs)


def _notebook(pairs):
    cells = [{"cell_type": "markdown", "source": [f"## {term}\n", body]} for term, body in pairs]
    return json.dumps({"nbformat": 4, "cells": cells}, indent=1)


FORMATS = {
    "md": _lines("## {}\n\n{}\n\n"),
    "txt": _lines("{}\n{}\n\n"),
    "tsv": _lines("{}\t{}\n"),
    "yaml": _lines("- term: {}\n  definition: {}\n"),
    "rst": _lines("{0}\n{2}\n\n{1}\n\n"),
    "org": _lines("* {}\n{}\n"),
    "json": lambda pairs: json.dumps([{"term": term, "definition": body} for term, body in pairs], indent=1),
    "ipynb": _notebook,
}


def files(pairs, each=100, suffix="md"):
    pairs = list(pairs)
    return {f"{at}.{suffix}": FORMATS[suffix](pairs[at : at + each]) for at in range(0, len(pairs), each)}


SHAPES = {
    "one file": lambda count: files(cards(count), count),
    "tiny files": lambda count: files(cards(count), 1),
    "one line": lambda count: files([("Long", " ".join(body for _, body in cards(count)))]),
    "equal stubs": lambda count: files([("Epoch", "tbd")] * count),
    "equal terms": lambda count: files(("Epoch", body) for _, body in cards(count)),
    "formulas": lambda count: files((term, _formula(random.Random(term))) for term, _ in cards(count)),
}
