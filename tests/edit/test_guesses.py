"""A correction that rests on a guess about what is meant is offered in `review`, and never applied by `fix`."""

from pathlib import Path

import pytest

import curate as api


@pytest.mark.parametrize(
    "note",
    [
        "## Gradient descent\n\nFor a reward it is $\\theta \\leftarrow \\theta + \\alpha \\nabla J$\n",
        "## Entropy\n\nSeen from below, it is $\\sum_i p_i \\log p_i$.\n",
        "## Entropy, from below\n\n$H = \\sum_i p_i \\log p_i$\n",
        "## Motor\n\nThe Principal Component Assembly (PCA) holds the motor.\n",
        "## Subscripts\n\nTake $x_ij$ and $10^-3$.\n",
    ],
)
def test_a_guess_is_left_to_a_person(note, write, curate):
    write({"a.md": note})
    assert {each.fix.guess for each in api.check(api.load(cache=False)).findings if each.fix} == {True}
    curate("fix", "--unsafe")
    assert Path("a.md").read_text("utf-8") == note


@pytest.mark.parametrize("expansion", ["non-negative matrix factorization", "Non‐negative matrix factorization"])
def test_an_expansion_does_not_start_inside_a_compound(expansion, check):
    assert check(f"## Topics\n\nWe find them by {expansion} (NMF).\n", "--select", "fact") == []
