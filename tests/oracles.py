"""Holds a pack formula to an independent implementation."""

import inspect
from functools import cache

import numpy as np

from curate.maths.numeric.matrix import Matrix
from curate.maths.semantics.quantities import key
from curate.maths.semantics.reference import POINTS, name_node
from curate.packs.library import load


@cache
def known_formulas():
    return {known.title: known for formulas in load().formulas.values() for known in formulas}


def _array(value):
    if not isinstance(value, Matrix):
        return value
    return np.array(value.cells if value.is_vector else value.rows())


def assert_agrees(title, oracle, form=0):
    """The oracle's parameters name the pack's variables; `lambda_` stands for `lambda`."""
    reference = known_formulas()[title].reference
    for point in range(POINTS):
        values = reference.values(point)
        arguments = [_array(values[key(name_node(name.rstrip("_")))]) for name in inspect.signature(oracle).parameters]
        np.testing.assert_allclose(_array(reference.results(point)[form]), oracle(*arguments), rtol=1e-6, atol=1e-9)
