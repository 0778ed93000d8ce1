"""Small dense matrices; importing NumPy would cost more than all the checks on a file."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Matrix:
    """Cells in row order. A vector is one column."""

    cells: tuple[float, ...]
    width: int = 1

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def is_vector(self) -> bool:
        return 1 in (self.width, self.height)

    def rows(self) -> list[tuple[float, ...]]:
        return [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]

    def transposed(self) -> "Matrix":
        return Matrix(tuple(cell for at in range(self.width) for cell in self.cells[at :: self.width]), self.height)


Value = float | Matrix


def cells(value: Value) -> tuple[float, ...]:
    return value.cells if isinstance(value, Matrix) else (value,)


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
    shapes = [value for value in values if isinstance(value, Matrix)]
    if not shapes:
        return function(*values)
    first = shapes[0]
    if any(other.width != first.width and not (other.is_vector and first.is_vector) for other in shapes):
        raise ValueError("the shapes differ")
    columns = [value.cells if isinstance(value, Matrix) else (value,) * len(first.cells) for value in values]
    return Matrix(tuple(function(*row) for row in zip(*columns, strict=True)), first.width)


def _inner(left: Iterable[float], right: Iterable[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def product(left: Value, right: Value) -> Value:
    """The matrix product where the shapes allow one, otherwise cell by cell."""
    if not isinstance(left, Matrix) or not isinstance(right, Matrix) or left.width != right.height:
        return each(float.__mul__, left, right)
    columns = right.transposed().rows()
    result = tuple(_inner(row, column) for row in left.rows() for column in columns)
    return result[0] if len(result) == 1 else Matrix(result, right.width)


def dot(left: Value, right: Value) -> Value:
    if isinstance(left, Matrix) and isinstance(right, Matrix) and left.width == right.width == 1:
        return _inner(left.cells, right.cells)
    return product(left, right)


def _minor(matrix: Matrix, row: int, column: int) -> Matrix:
    width = matrix.width
    kept = (cell for at, cell in enumerate(matrix.cells) if at // width != row and at % width != column)
    return Matrix(tuple(kept), width - 1)


def _cofactor(matrix: Matrix, row: int, column: int) -> float:
    return (-1.0) ** (row + column) * determinant(_minor(matrix, row, column))


def determinant(value: Value) -> float:
    matrix = square(value)
    if matrix.width > 6:
        raise ValueError("the matrix is too large")
    if matrix.width == 1:
        return matrix.cells[0]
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
    return len(cells(left)) == len(cells(right)) and all(
        close(a, b, tolerance) for a, b in zip(cells(left), cells(right), strict=True)
    )
