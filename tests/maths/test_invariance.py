"""A verdict survives whatever leaves the meaning alone, and no slip survives as verified."""

import random
import re

import pytest

from notes import judged

# Each holds for all values of `a`, `b` and `c`.
IDENTITIES = [
    r"(a + b)^2 = a^2 + 2 a b + b^2",
    r"(a - b) (a + b + c) = a^2 - b^2 + a c - b c",
    r"\frac{a}{b} + \frac{b}{c} = \frac{a c + b^2}{b c}",
    r"\frac{1}{a - b} - \frac{1}{a + b} = \frac{2 b}{a^2 - b^2}",
    r"\frac{d}{da} (a^3 + 2 a^2) = 3 a^2 + 4 a",
    r"\int_0^b (2 a + 1) \, da = b^2 + b",
    r"\sin(a + b) + \sin(a - b) = 2 \sin(a) \cos(b)",
    r"(a + 2)^2 - (a - 2)^2 + b = 2 (4 a + b) - b",
]
SLIPS = [(r" \+ ", " - "), (" - ", " + "), (r"\^2", ""), (r"(?<![\^\d])2", "3")]


def slipped(formula):
    for old, new in SLIPS:
        for site in re.compile(old).finditer(formula, formula.index("=")):
            yield formula[: site.start()] + new + formula[site.end() :]


def renamed(formula, chance):
    letters = dict(zip("abc", chance.sample("qrstuvw", 3), strict=True))
    return re.sub(r"\\[a-z]+|[abc]", lambda found: letters.get(found[0], found[0]), formula)


HARMLESS = {
    "letters": lambda formula, chance: f"${renamed(formula, chance)}$",
    "delimiters": lambda formula, chance: chance.choice(["$$\n{}\n$$", "\\({}\\)", "\\[{}\\]"]).format(formula),
    "sized": lambda formula, _: "$" + formula.replace("(", r"\left(").replace(")", r"\right)") + "$",
    "dfrac": lambda formula, _: "$" + formula.replace(r"\frac", r"\dfrac") + "$",
    "braces": lambda formula, _: "$" + re.sub(r"\^(\d)", r"^{\1}", formula) + "$",
    "clause": lambda formula, _: f"${formula}$, and we will not need more than that.",
    "heading": lambda formula, _: f"Some words.\n\n## Further on\n\n${formula}$",
}


def status(body):
    return [checked.status for checked in judged("Working", body)]


@pytest.mark.parametrize("change", HARMLESS)
@pytest.mark.parametrize("identity", IDENTITIES)
def test_a_verdict_survives(identity, change):
    chance = random.Random(identity + change)
    assert status(f"${identity}$") == ["verified"]
    for formula in (identity, *slipped(identity)):
        assert status(HARMLESS[change](formula, chance)) == status(f"${formula}$"), formula


@pytest.mark.parametrize("identity", IDENTITIES)
def test_a_slip_is_never_verified_and_its_correction_is(identity):
    found = [(formula, checked) for formula in slipped(identity) for checked in judged("Working", f"${formula}$")]
    assert "wrong" in {checked.status for _, checked in found}
    for formula, checked in found:
        assert checked.status != "verified", formula
        if checked.fix:
            start = checked.blame.start - checked.span.start
            mended = formula[:start] + checked.expected + formula[start + checked.blame.end - checked.blame.start :]
            assert status(f"${mended}$") == ["verified"], mended
