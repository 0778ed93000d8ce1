import itertools

import numpy as np
import sympy
from packs.held import derived
from packs.held.tools import (
    integral,
    slope,
)
from scipy import integrate, spatial


def polygon(sides):
    """The corners of a regular polygon, in order."""
    turn = 2 * np.pi * np.arange(sides) / sides
    return np.c_[np.cos(turn), np.sin(turn)]


def revolved(radius, low, high):
    """The volume of a solid of revolution."""
    return integrate.quad(lambda z: np.pi * radius(z) ** 2, low, high)[0]


ORACLES = {
    "area of a circle": lambda r: spatial.ConvexHull(r * polygon(9000)).volume,
    "circumference of a circle": lambda r: spatial.ConvexHull(r * polygon(9000)).area,
    "area of a sector": lambda r, theta: integrate.dblquad(lambda u, _: u, 0, theta, 0, r)[0],
    "volume of a sphere": lambda r: revolved(lambda z: np.sqrt(r**2 - z**2), -r, r),
    "surface area of a sphere": lambda r: integrate.dblquad(lambda u, _: r**2 * np.sin(u), 0, 2 * np.pi, 0, np.pi)[0],
    "volume of a cylinder": lambda r, h: revolved(lambda z: r, 0, h),
    "surface area of a cylinder": lambda r, h: slope(lambda t: revolved(lambda z: r + t, -t, h + t), 0),
    "volume of a cone": lambda r, h: revolved(lambda z: r * z / h, 0, h),
    "surface area of a cone": lambda r, h: integral(lambda u: 2 * np.pi * u * (1 + np.hypot(1, h / r)), 0, r),
    "volume of a pyramid": lambda l, w, h: (
        spatial.ConvexHull([[0, 0, h], *itertools.product((0, l), (0, w), [0])]).volume
    ),
    "volume of a cuboid": lambda l, w, h: spatial.ConvexHull([*itertools.product((0, l), (0, w), (0, h))]).volume,
    "surface area of a cuboid": lambda l, w, h: spatial.ConvexHull([*itertools.product((0, l), (0, w), (0, h))]).area,
    "area of a rectangle": lambda l, w: spatial.ConvexHull([*itertools.product((0, l), (0, w))]).volume,
    "perimeter of a rectangle": lambda l, w: spatial.ConvexHull([*itertools.product((0, l), (0, w))]).area,
    "area of a triangle": lambda b, h: spatial.ConvexHull([[0, 0], [b, 0], [1, h]]).volume,
    "Heron's formula": lambda a, b, c: float(abs(sympy.Triangle(sss=(a, b, c)).area)),
    "area of a trapezoid": lambda a, b, h: spatial.ConvexHull([[0, 0], [b, 0], [0, h], [a, h]]).volume,
    "area of a parallelogram": lambda b, h: spatial.ConvexHull([[0, 0], [b, 0], [1, h], [b + 1, h]]).volume,
    "area of an ellipse": lambda a, b: spatial.ConvexHull(polygon(9000) * [a, b]).volume,
    "Pythagorean theorem": lambda a, b: np.hypot(a, b),
    "law of cosines": lambda a, b, C: abs(a - b * np.exp(1j * C)),
    "slope of a line": lambda x_2, y_2, x_1, y_1: np.polyfit([x_1, x_2], [y_1, y_2], 1)[0],
    "sum of the interior angles of a polygon": lambda n: (
        float(sympy.deg(sympy.RegularPolygon((0, 0), 1, int(n)).interior_angle)) * n
    ),
    "number of diagonals of a polygon": lambda n: sum(
        1 < j - i < n - 1 for i, j in itertools.combinations(range(int(n)), 2)
    ),
    "length of a circular arc": lambda r, theta: integral(
        lambda t: abs(slope(lambda u: r * np.exp(1j * u), t, 1e-2)), 0, theta
    ),
}


CONVENTIONS = {
    "area of a sector": lambda at, theta: [at(theta=np.radians(theta))],
    "length of a circular arc": lambda at, theta: [at(theta=np.radians(theta))],
    # The curved surface alone.
    "surface area of a cylinder": lambda first, r: [first - 2 * derived("area of a circle", r)],
    "surface area of a cone": lambda r, h: [integral(lambda z: 2 * np.pi * r * z / h * np.hypot(1, r / h), 0, h)],
    "volume of a pyramid": lambda at, l: [at(w=l)],
    "area of a triangle": lambda a, b, c: [derived("Heron's formula", a, b, c)],
    "area of a parallelogram": lambda a, b, c: [2 * derived("Heron's formula", a, b, c)],
    "sum of the interior angles of a polygon": lambda first: [np.radians(first)],
}
