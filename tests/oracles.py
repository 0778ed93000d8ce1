"""The pack formulas, and their values as NumPy arrays."""

from functools import cache, partial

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


def samples(title):
    """At each point, a look-up of the variables by name, and the value of each form."""
    known = known_formulas()[title]
    for point in range(POINTS):
        results = known.reference.results(point)[: len(known.formula.forms)]
        yield partial(_variable, known.reference.values(point)), [_array(result) for result in results]


def _variable(values, name):
    return _array(values[key(name_node(name))])
