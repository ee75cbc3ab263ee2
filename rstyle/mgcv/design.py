"""The columns of a gam: those of its parametric terms, and then a basis for each smooth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.formulas.algebra import variable_name
from rstyle.formulas.model_terms import Terms
from rstyle.mgcv.formula import GamFormula, SmoothSpec
from rstyle.models.lm.data import RegressionData
from rstyle.numerics.penalised.cubic_spline import CubicRegressionSpline
from rstyle.numerics.penalised.regression import Penalty
from rstyle.numerics.penalised.smooth import CentredSpline
from rstyle.numerics.penalised.thin_plate import ThinPlateSpline, distinct_rows
from rstyle.objects import Factor
from rstyle.objects.storage import NUMERIC_KINDS


@dataclass(frozen=True, eq=False)
class Smooth:
    """One curve or surface. With a `by` factor there is one for each `level`, counted from 0."""

    label: str
    spec: SmoothSpec
    basis: CentredSpline
    columns: slice
    level: int | None
    sp: float

    def rows_in(self, data: RegressionData) -> np.ndarray:
        """1 where it applies and 0 elsewhere, or NaN if that is not known."""
        if self.spec.by is None:
            return np.ones(len(data))
        codes = data.frame.variables[variable_name(self.spec.by)].codes
        return np.where(codes < 0, np.nan, codes == self.level)


@dataclass(frozen=True, eq=False)
class GamDesign:
    """`terms` has the columns of each term, and `fixed` counts those that are parametric."""

    parametric: Terms
    smooths: list[Smooth]
    terms: dict[str, np.ndarray]
    names: list[str]
    fixed: int

    @classmethod
    def of(cls, formula: GamFormula, training: RegressionData) -> tuple[Self, np.ndarray]:
        """The design, and its matrix for the training data."""
        own = parametric_part(training, formula.parametric)
        names, blocks, smooths = list(own.design.names), [own.design.array()], []
        terms = {label: np.flatnonzero(own.assign == i) for i, label in enumerate(own.labels, 1)}
        for spec in formula.smooths:
            basis, block = _basis(spec, covariates(spec, training))
            for label, level, sp in _copies(spec, training):
                if label in terms:
                    raise RError(f"the formula has {label} twice")
                columns = slice(len(names), len(names) + block.shape[1])
                smooths.append(Smooth(label, spec, basis, columns, level, sp))
                blocks.append(block * smooths[-1].rows_in(training)[:, None])
                terms[label] = np.r_[columns]
                names += [f"{label}.{j + 1}" for j in range(block.shape[1])]
        if not names:
            raise RError("the formula has no terms")
        x = np.asfortranarray(np.hstack(blocks))
        return cls(formula.parametric, smooths, terms, names, len(own.design.names)), x

    def matrix(self, data: RegressionData) -> np.ndarray:
        """The columns at other rows. A smooth is NaN where its variables are not finite."""
        blocks = [parametric_part(data, self.parametric).design.array()]
        for smooth in self.smooths:
            at = covariates(smooth.spec, data)
            is_known = np.isfinite(at).all(axis=1)
            applies = np.where(is_known, smooth.rows_in(data), np.nan)
            blocks.append(smooth.basis(np.where(is_known[:, None], at, 0.0)) * applies[:, None])
        return np.hstack(blocks)

    @property
    def penalised(self) -> list[Smooth]:
        return [smooth for smooth in self.smooths if not smooth.spec.fx]

    def penalties(self, sp: np.ndarray) -> list[Penalty]:
        """A smooth's own `sp` overrides the model's."""
        count = len(self.penalised)
        if len(sp) not in (0, count):
            raise RError(f"'sp' has {len(sp)} values, but there are {count} penalised smooths")
        return [
            Penalty(each.columns, each.basis.penalty, each.basis.rank, own)
            for each, general in zip(self.penalised, sp if len(sp) else [np.nan] * count)
            for own in [each.sp if len(each.spec.sp) else general]
        ]


def parametric_part(data: RegressionData, terms: Terms) -> RegressionData:
    """The same rows, with only those terms."""
    frame = replace(data.frame, blueprint=replace(data.frame.blueprint, terms=terms))
    return replace(data, frame=frame)


def covariates(spec: SmoothSpec, data: RegressionData) -> np.ndarray:
    """A column for each variable of a smooth."""
    columns = []
    for name in map(variable_name, spec.variables):
        cells = data.frame.variables[name]
        if isinstance(cells, Factor) or cells.kind not in NUMERIC_KINDS or cells.size != len(cells):
            raise RError(f"{spec.label} needs numbers, but {name!r} is not a numeric vector")
        columns.append(cells.values.astype(float).ravel())
    return np.column_stack(columns)


def _basis(spec: SmoothSpec, x: np.ndarray) -> tuple[CentredSpline, np.ndarray]:
    if not np.isfinite(x).all():
        raise RError(f"NA/NaN/Inf in the variables of {spec.label}")
    size, distinct = max(spec.k, x.shape[1] + 2), len(distinct_rows(x))
    if size > spec.k:
        warn(f"basis dimension, k, of {spec.label} increased to minimum possible")
    if distinct < size:
        raise RError(f"{spec.label} has {distinct} distinct values, fewer than k = {size}: lower k")
    if x.shape[1] > 1 and np.linalg.matrix_rank(x - x[0]) < 2:
        raise RError(f"the points of {spec.label} lie on a line: smooth one variable")
    spline = ThinPlateSpline if spec.bs == "tp" else CubicRegressionSpline
    return CentredSpline.of(spline(x, size), x)


def _copies(spec: SmoothSpec, training: RegressionData) -> Iterator[tuple[str, int | None, float]]:
    """Each smooth's label, level and `sp`. An ordered factor's first level has no smooth."""
    if len(spec.sp) > 1:
        raise RError(f"'sp' of {spec.label} must be one number")
    sp = spec.sp[0] if len(spec.sp) else np.nan
    if spec.by is None:
        yield spec.label, None, sp
        return
    name = variable_name(spec.by)
    by = training.frame.variables[name]
    if not isinstance(by, Factor):
        raise RError(f"only a factor is available as 'by', and {name!r} is not one")
    for level in range(int(by.ordered), len(by.levels)):
        yield f"{spec.label}:{name}{by.levels[level]}", level, sp
