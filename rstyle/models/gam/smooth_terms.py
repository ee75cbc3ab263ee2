"""`s` and `lo`, which only the formula of a `gam` knows."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rstyle.base.arguments import count, doubles, number, numeric_matrix
from rstyle.errors import RError
from rstyle.formulas.predvars import makepredictcall
from rstyle.models.core import FormulaData
from rstyle.numerics.smoothers.backfitting import (
    LoessSmoother,
    SmoothTerm,
    SplineSmoother,
    TermSmoother,
)
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import label_texts
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def s(x: VectorLike, df: NumberLike | None = None, spar: NumberLike | None = None) -> Vector:
    """A smoothing spline in `x` with `df` degrees of freedom (4 by default), or this `spar`."""
    return Vector(doubles(x).copy())


def lo(*variables: MatrixLike, span: NumberLike = 0.5, degree: NumberLike = 1) -> Matrix:
    """A local regression on one or more variables. The value is their polynomial of `degree`."""
    if not variables or count(degree, "degree") not in (1, 2):
        raise RError("lo() needs some variables, and a 'degree' of 1 or 2")
    parts = [numeric_matrix(each, "lo()") for each in variables]
    if len({len(part) for part in parts}) > 1:
        raise RError("the variables in lo() differ in length; give span= and degree= by name")
    x = np.column_stack([part.values for part in parts]).astype(float)
    if degree == 1:
        labels = call_site(lo).dots(variables)
        names = [name for part, label in zip(parts, labels) for name in _names(part, label)]
        return Matrix(x, "double", [None, names])
    linear = np.eye(x.shape[1], dtype=int)
    powers = np.array([*linear, *2 * linear, *(a + b for a, b in combinations(linear, 2))])
    columns = np.column_stack([np.prod(x**each, axis=1) for each in powers])
    return Matrix(columns, "double", [None, ["".join(map(str, each)) for each in powers]])


def _names(part: Matrix, label: str | None) -> list[str]:
    if part.dimnames[1] is not None:
        return label_texts(part.dimnames[1])
    width = part.shape[1]
    return [f"{label or ''}{j + 1 if width > 1 else ''}" for j in range(width)]


@dataclass(frozen=True, eq=False)
class Spline:
    """The settings of an `s` term, which is called on new data in place of `s`."""

    df: float
    spar: float
    width = 1

    def __call__(self, x: VectorLike, *args: object, **kwargs: object) -> Vector:
        return s(x)

    def smoother(self, term: SmoothTerm, weights: np.ndarray, is_alone: bool) -> TermSmoother:
        """`is_alone` says that the model has no other kind of smooth term."""
        return SplineSmoother(term, weights, self.df, self.spar, uses_best=is_alone)


@dataclass(frozen=True, eq=False)
class Local:
    """The settings of a `lo` term on `width` variables."""

    span: float
    degree: int
    width: int

    def __call__(self, *variables: MatrixLike, **kwargs: object) -> Matrix:
        return lo(*variables, degree=self.degree)

    def smoother(self, term: SmoothTerm, weights: np.ndarray, is_alone: bool) -> TermSmoother:
        return LoessSmoother(term, weights, self.span, self.degree)


@makepredictcall(s)
def _spline(
    result: Vector, x: VectorLike, df: NumberLike | None = None, spar: NumberLike | None = None
) -> Spline:
    wanted = number(df, "df") if df is not None else 4.0 if spar is None else 0.0
    if wanted < 1 and (wanted or spar is None):
        raise RError(f"'df' of a smooth term must be at least 1, not {wanted:g}")
    return Spline(wanted, 1.0 if spar is None else number(spar, "spar"))


@makepredictcall(lo)
def _local(
    result: Matrix, *variables: MatrixLike, span: NumberLike = 0.5, degree: NumberLike = 1
) -> Local:
    width = sum(numeric_matrix(each).shape[1] for each in variables)
    return Local(number(span, "span"), count(degree, "degree"), width)


def smooth_settings(training: FormulaData) -> dict[str, Spline | Local]:
    """The smooth terms by label. As in R, one inside an interaction is only its linear part."""
    terms, predvars = training.terms, training.frame.blueprint.predvars
    main_effects = [term[0] for term in terms.terms if len(term) == 1]
    return {
        name: settings
        for name in main_effects
        if isinstance(call := terms.variables[name], n.Call) and call.name in ("s", "lo")
        for settings in predvars.get(name, ())[-1:]
        if isinstance(settings, Spline | Local)
    }


def term_columns(data: FormulaData, label: str) -> np.ndarray:
    """The values of a smooth term, as columns."""
    values = data.frame.variables[label].values
    return values[:, None] if values.ndim == 1 else values
