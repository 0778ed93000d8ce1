"""Takes a formula all the way: read, judged, compared with a second entry's, and typeset. Any exception is a bug.

For a long run, `pip install atheris` and then `python tests/fuzz/formulas.py -max_total_time=300`.
"""

import os
import random
import re
import sys
from functools import cache
from pathlib import Path

_TOKEN = re.compile(r"\\[a-zA-Z]+|\w+|\s+|.", re.DOTALL)
_PIECES = (
    r"' '' ^T ^{-1} ^2 _i _{i+1} _0^1 ! | = ≈ < , 0 1 -1 0.5 1e308 % e x t n d dx dx' () {} \infty \dots \pm \\ & "
    r"\frac{d}{dx} \frac{dy}{dt} \partial \nabla \sum \sum_{i=1}^n \prod \int \int_0^1 \lim_{x\to0} \sqrt \log \max "
    r"\binom{n}{k} \hat \bar P( E[ Var( \begin{bmatrix}1&2\\3&4\end{bmatrix} [1,2] \text{if}"
).split()
_NOTATIONS = ("${}$", "$$\n{}\n$$", "{}", "`{}`", "The density is ${}$ for $x > 0$.")


@cache
def seeds():
    """The formulas of the packs and of the project's notes, each as a term, a line break and the formula."""
    import rtoml

    import curate

    top = Path(curate.__file__).parent
    found = [
        f"{concept['name']}\n{' = '.join([*formula.get('left', ())[:1], form])}"
        for file in sorted(top.glob("packs/data/**/*.toml"))
        for concept in rtoml.load(file)["concept"]
        for formula in concept.get("formula", ())
        for form in formula["forms"]
    ]
    notes = curate.load(top.parent / "notes", cache=False).notes
    return found + [f"{note.term}\n{checked.text}" for note in notes for checked in note.formulas]


def mutated(case, chance):
    """Changes whole tokens, as most changes of single bytes only make a formula unreadable."""
    term, _, formula = case.partition("\n")
    tokens = _TOKEN.findall(formula)
    for _ in range(chance.randint(1, 3)):
        other = chance.choice([tokens, _TOKEN.findall(chance.choice(seeds()).partition("\n")[2])])
        start, at = chance.randint(0, len(other)), chance.randint(0, len(tokens))
        new = chance.choice([[], [chance.choice(_PIECES), " "], other[start : start + chance.randint(1, 9)]])
        tokens[at : at + chance.choice([0, 0, 1, 2])] = new
    return f"{term}\n{''.join(tokens)}"


@cache
def _context():
    from curate.analysis.context import Context
    from curate.config import Config

    return Context(Config())


def verdicts(case):
    from curate.analysis.pairs.index import Index
    from curate.engine.run.analysis import analyse
    from curate.engine.run.comparing import Comparisons
    from curate.model.formats import Declared
    from curate.report.page.mathml import typeset
    from curate.rules.conflict.formula import check as conflicts

    term, _, formula = case.partition("\n")
    notation = _NOTATIONS[len(case) % len(_NOTATIONS)]
    text = "".join(f"## {term}\n\n{notation.format(each)}\n\n" for each in (formula, f"{formula} + 1"))
    analysis = analyse("note.md", text.encode(), Declared(), _context())
    assert not analysis.bugs, analysis.bugs
    notes = analysis.notes
    compare = Comparisons({"note.md": ""}, _context(), None, 1)
    list(conflicts.check(Index({"note.md": analysis}, {"note.md"}, None, compare, _context(), None)))
    found = [checked for note in notes for checked in note.formulas]
    for checked in found:
        assert checked.reason
        assert 0 <= checked.span.start <= checked.span.end <= len(text)
        typeset(checked.text, checked.latex)
    return found


def main():
    import atheris

    def mutate(data, limit, seed):
        chance = random.Random(seed)
        case = data.decode(errors="ignore") if data and chance.random() < 0.9 else chance.choice(seeds())
        return atheris.Mutate(data, limit) if chance.random() < 0.1 else mutated(case, chance).encode()[:limit]

    def run(data):
        # Control characters make it no text file.
        verdicts(re.sub("[\0-\x08\x0e-\x1f]", "", data.decode(errors="ignore")))

    os.environ["CURATE_TRACEBACK"] = "1"
    with atheris.instrument_imports(include=["curate.maths", "curate.rules.formula", "curate.rules.conflict"]):
        verdicts(seeds()[0])
    atheris.Setup([sys.argv[0], "-max_len=300", "-len_control=0", *sys.argv[1:]], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
