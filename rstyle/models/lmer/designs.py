"""A mixed model's two designs as arrays, checked for what cannot be estimated."""

from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.models.lmer.control import MixedControl, complain
from rstyle.models.lmer.data import MixedData, RandomTerm
from rstyle.numerics.mixed.design import RandomDesign, Term
from rstyle.numerics.mixed.precision import Pattern
from rstyle.numerics.regression.least_squares import least_squares

MIXED_SCALES = (
    "Some predictor variables are on very different scales: consider rescaling. \n"
    "You may also use (g)lmerControl(autoscale = TRUE) to improve numerical stability."
)
_SCALES_APART = 1e3


class Designs(NamedTuple):
    """`x` has the estimable `columns` of the fixed design. `notes` end the fit's printout."""

    pattern: Pattern
    x: np.ndarray
    columns: np.ndarray
    offset: np.ndarray
    notes: tuple[str, ...]

    @classmethod
    def of(cls, training: MixedData, control: MixedControl, *, has_sigma: bool) -> "Designs":
        terms = [_checked(term, control, has_sigma) for term in training.random]
        x, notes = training.design.array(), []
        columns = np.arange(x.shape[1])
        if len(columns):
            with training.naming_infinite_columns():
                columns = least_squares(x, np.zeros(len(x))).solution.kept
        if lost := x.shape[1] - len(columns):
            s, x = "s" * (lost > 1), x[:, columns]
            notes.append(
                "fixed-effect model matrix is rank deficient so dropping "
                f"{lost} column{s} / coefficient{s}"
            )
        if _has_mixed_scales(x):
            notes.append(MIXED_SCALES)
        offset = np.zeros(len(x)) if training.offset is None else training.offset
        return cls(Pattern(RandomDesign(terms)), x, columns, offset, tuple(notes))


def _checked(term: RandomTerm, control: MixedControl, has_sigma: bool) -> Term:
    z, group, levels = term.columns.design.array(), term.bar.group, len(term.levels)
    if term.codes.min() < 0 or not np.isfinite(z).all():
        raise RError(f"NA/NaN/Inf in the term {term.bar.text}: its variables must be finite")
    if levels < 2:
        raise RError(f"grouping factors must have > 1 sampled level, but {group} has one")
    # Without a residual variance, an effect for each row can be told apart from the noise.
    most, effects = len(z) - has_sigma, levels * z.shape[1]
    if levels > most:
        complain(
            control.check_nobs_vs_nlev,
            "number of levels of each grouping factor must be < number of observations "
            f"(problems: {group})",
        )
    if effects > most:
        complain(
            control.check_nobs_vs_nRE,
            f"number of observations (={len(z)}) {'<=' if has_sigma else '<'} number of random "
            f"effects (={effects}) for term {term.bar.text}, so its variances are probably "
            "unidentifiable: leave out a slope",
        )
    return Term(group, term.codes, levels, z)


def _has_mixed_scales(x: np.ndarray) -> bool:
    """Whether the spreads of the continuous columns are far from each other, or from 1."""
    spreads = x[:, ~((x == 0) | (x == 1)).all(axis=0)].std(axis=0, ddof=1)
    return bool(spreads.max(initial=1) > _SCALES_APART * spreads.min(initial=1))
