"""Small dense matrices; importing NumPy would cost more than all the checks on a file."""

import math
import operator
from collections.abc import Callable
from itertools import repeat

from msgspec import Struct


class Matrix(Struct, frozen=True, gc=False):
    """Cells in row order. A vector is one column."""

    cells: tuple[float, ...]
    width: int = 1

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def is_vector(self) -> bool:
        return self.width == 1 or self.width == len(self.cells)

    def rows(self) -> list[tuple[float, ...]]:
        return [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]

    def columns(self) -> list[tuple[float, ...]]:
        return [self.cells[at :: self.width] for at in range(self.width)]

    def transposed(self) -> "Matrix":
        return Matrix(self.cells if self.is_vector else sum(self.columns(), ()), self.height)


class Distribution(Matrix, frozen=True, gc=False):
    """Its kind, counted from 1, and then its parameters, so that two are equal when all of those are."""


DISTRIBUTIONS = ("uniform", "normal")
Value = float | Matrix


def cells(value: Value) -> tuple[float, ...]:
    return value.cells if isinstance(value, Matrix) else (value,)


def width(value: Value) -> int:
    return value.width if isinstance(value, Matrix) else 1


def scalar(value: Value) -> float:
    if isinstance(value, Matrix):
        raise ValueError("a number is needed")
    return value


def square(value: Value) -> Matrix:
    if not isinstance(value, Matrix) or value.width != value.height:
        raise ValueError("a square matrix is needed")
    return value


def each(function: Callable[..., float], *values: Value) -> Value:
    """Applies a function cell by cell, repeating plain numbers."""
    for first in values:
        if type(first) is not float and isinstance(first, Matrix):
            break
    else:
        return function(*values)
    for value in values:
        if isinstance(value, Matrix) and (
            len(value.cells) != len(first.cells)
            or (value.width != first.width and not (value.is_vector and first.is_vector))
        ):
            raise ValueError("the shapes differ")
    columns = [value.cells if isinstance(value, Matrix) else repeat(value) for value in values]
    return Matrix(tuple(map(function, *columns)), first.width)


def _inner(left: tuple[float, ...], right: tuple[float, ...]) -> float:
    if len(left) != len(right):
        raise ValueError("the shapes differ")
    total: float = sum(map(operator.mul, left, right))
    return total


def product(left: Value, right: Value) -> Value:
    """The matrix product where the shapes allow one, otherwise cell by cell."""
    if not isinstance(left, Matrix) or not isinstance(right, Matrix) or left.width != right.height:
        return each(operator.mul, left, right)
    columns = right.columns()
    result = tuple([sum(map(operator.mul, row, column)) for row in left.rows() for column in columns])
    return result[0] if len(result) == 1 else Matrix(result, right.width)


def dot(left: Value, right: Value) -> Value:
    if isinstance(left, Matrix) and isinstance(right, Matrix) and left.width == right.width == 1:
        return _inner(left.cells, right.cells)
    return product(left, right)


def _minor(matrix: Matrix, row: int, column: int) -> Matrix:
    width, kept = matrix.width, list(matrix.cells)
    del kept[row * width : (row + 1) * width]
    del kept[column::width]
    return Matrix(tuple(kept), width - 1)


def _cofactor(matrix: Matrix, row: int, column: int) -> float:
    return (-1.0) ** (row + column) * determinant(_minor(matrix, row, column))


def determinant(value: Value) -> float:
    matrix = square(value)
    if matrix.width > 6:
        raise ValueError("the matrix is too large")
    if matrix.width == 1:
        return matrix.cells[0]
    if matrix.width == 2:
        a, b, c, d = matrix.cells
        return a * d - b * c
    return sum(matrix.cells[column] * _cofactor(matrix, 0, column) for column in range(matrix.width))


def inverse(value: Value) -> Matrix:
    matrix, scale = square(value), determinant(value)
    span = range(matrix.width)
    return Matrix(tuple(_cofactor(matrix, column, row) / scale for row in span for column in span), matrix.width)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Matrix) and not base.is_vector and exponent in (-1, 2):
        return inverse(base) if exponent == -1 else product(square(base), base)
    return each(math.pow, base, exponent)


def close(left: Value, right: Value, tolerance: float = 1e-7) -> bool:
    if isinstance(left, float) and isinstance(right, float):
        return math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance / 100)
    ours, theirs = cells(left), cells(right)
    if len(ours) != len(theirs):
        return False
    for at, cell in enumerate(ours):
        if not math.isclose(cell, theirs[at], rel_tol=tolerance, abs_tol=tolerance / 100):
            return False
    return True
