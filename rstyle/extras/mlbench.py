"""mlbench's artificial problems, with R's draws."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.distributions import rnorm, runif, sample
from rstyle.generics import plot
from rstyle.objects import Frame, Matrix, RList, Vector, as_factor, report
from rstyle.objects.rlist import Tabular
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike

declare_topic(__name__, "Extras: other packages", packages=["mlbench"])


class Benchmark(RList, Tabular):
    """Points `x` in the plane, and their `classes`."""

    def tabulated(self) -> Frame:
        across, up = (Vector(column.copy()) for column in self["x"].values.T)
        return Frame.of({"x.1": across, "x.2": up, "classes": self["classes"]})


class Normals(Benchmark):
    r_class = ("mlbench.2dnormals", "mlbench")


class Spirals(Benchmark):
    r_class = ("mlbench.spirals", "mlbench")


def mlbench_friedman1(n: NumberLike, sd: NumberLike = 1) -> RList:
    """Friedman's (1991) regression: ten uniform inputs `x`, of which five affect `y`.

    >>> dim(mlbench_friedman1(20).x)
    [1] 20 10
    """
    n = count(n, "n", least=1)
    x = runif(10 * n).values.reshape(10, n)
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    return RList({"x": Matrix(x.T), "y": Vector(y + _noise(n, sd))})


def mlbench_2dnormals(
    n: NumberLike, cl: NumberLike = 2, r: NumberLike | None = None, sd: NumberLike = 1
) -> Normals:
    """`cl` normal clouds, evenly spaced on a circle whose radius `r` is by default `sqrt(cl)`.

    >>> dim(as_data_frame(mlbench_2dnormals(20, 3)))
    [1] 20  3
    """
    n, cl = count(n, "n", least=1), count(cl, "cl", least=1)
    classes = sample(cl, n, replace=True).values
    angles = np.pi / 4 + 2 * np.pi * (classes - 1) / cl
    centres = (np.sqrt(cl) if r is None else number(r, "r")) * _directions(angles)
    x = centres + _noise(2 * n, sd).reshape(2, n)
    return Normals({"x": Matrix(x.T), "classes": as_factor(classes)})


def mlbench_spirals(n: NumberLike, cycles: NumberLike = 1, sd: NumberLike = 0) -> Spirals:
    """Two spirals, one inside the other, with noise across them.

    >>> plot(mlbench_spirals(100, 1.5, 0.05))
    """
    n = count(n, "n", least=2)
    classes, x = np.ones(n, dtype=int), np.empty((n, 2))
    classes[second := sample(n, n // 2).values - 1] = 2
    for rows, sign in ((np.flatnonzero(classes == 1), 1), (second, -1)):
        x[rows] = sign * _spiral(len(rows), number(cycles, "cycles"), sd).T
    return Spirals({"x": Matrix(x), "classes": as_factor(classes)})


def _spiral(n: int, cycles: float, sd: NumberLike) -> np.ndarray:
    turns = np.arange(n) * (cycles / n)
    outward, reach = _directions(2 * np.pi * turns), 2 * turns + 1
    tangent = outward + np.pi * reach * np.array([-outward[1], outward[0]])
    normal = np.array([tangent[1], -tangent[0]]) / np.hypot(*tangent)
    return reach * outward / 3 + _noise(n, sd) * normal


def _directions(angles: np.ndarray) -> np.ndarray:
    return np.array([np.cos(angles), np.sin(angles)])


def _noise(n: int, sd: NumberLike) -> np.ndarray:
    return rnorm(n, sd=number(sd, "sd")).values


@report.register
def _report(x: Benchmark, digits: int | None = None) -> str:
    classes = report(Vector(np.array(x.r_class, dtype=object), "character"))
    return f'{report(RList(x, x.element_names), digits)}\nattr(,"class")\n{classes}'


@plot.register
def _plot(x: Benchmark, **pars: Any) -> None:
    """An artificial problem shows its points, in a colour for each class."""
    plot(*x["x"].values.T, **{"col": x["classes"].codes + 1, "xlab": "", "ylab": ""} | pars)
