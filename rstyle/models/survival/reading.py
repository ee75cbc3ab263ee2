"""The data of a survival formula: its times, strata, clusters, groups and predictors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.format.text import pad_all
from rstyle.formulas.blueprint import Blueprint
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.notation import to_formula
from rstyle.formulas.variables import Variable
from rstyle.models.core import FormulaData
from rstyle.models.core.predictors import Predictors
from rstyle.models.core.reading import check_training
from rstyle.models.survival.surv import Surv, follow_up_of
from rstyle.numerics.survival.risk_sets import FollowUp, dense_ranks
from rstyle.objects import Factor, Matrix, as_factor, as_r
from rstyle.syntax import nodes
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def strata(*variables: VectorLike, shortlabel: bool | None = None, sep: str = ", ") -> Factor:
    """In a formula: groups that each have a baseline hazard of their own.

    Parameters
    ----------
    *variables : vector
        Each combination of their values is a group.
    shortlabel : bool, optional
        Whether labels leave out the variables' names: by default, if all are factors or text.
    sep : str
        What joins the parts of a label.

    Returns
    -------
    Factor

    Examples
    --------
    >>> levels(strata(c("a", "a", "b"), c("u", "v", "v")))
    [1] "a, u" "a, v" "b, v"
    """
    if not variables:
        raise RError("strata() needs a variable")
    cells = [as_r(each) for each in variables]
    if shortlabel is None:
        shortlabel = all(isinstance(x, Factor) or x.kind == "character" for x in cells)
    names = [""] * len(cells) if shortlabel else call_site(strata).dots(variables)
    return crossed(zip(names, cells), sep)


def cluster(x: VectorLike) -> VectorLike:
    """In a formula for `coxph`: groups of rows that are not independent.

    Parameters
    ----------
    x : vector
        A label for each row, such as its subject.

    Returns
    -------
    vector
        `x` itself. The fit has a robust variance.

    Examples
    --------
    >>> summary(coxph("Surv(time, status) ~ age + cluster(inst)", data("lung"))).used_robust
    True
    """
    return x


def crossed(
    variables: Iterable[tuple[str | None, Variable]], sep: str = ", ", padded: bool = False
) -> Factor:
    """A factor of the combinations that occur, with labels such as "sex=1, rx=2"."""
    parts: list[tuple[np.ndarray, list[str]]] = []
    for name, cells in variables:
        if isinstance(cells, Matrix):
            raise RError(f"groups cannot be made from the matrix {name}")
        each = as_factor(cells).without_unused_levels()
        labels = [f"{name}={level}" if name else str(level) for level in each.levels]
        parts.append((each.codes, pad_all(labels) if padded and parts else labels))
    if len({len(codes) for codes, _ in parts}) > 1:
        raise RError("the variables of strata() must all have the same length")
    known = np.flatnonzero(np.all([codes >= 0 for codes, _ in parts], axis=0))
    ranks = np.zeros(len(known), np.intp)
    for codes, _ in parts:
        ranks = dense_ranks(codes[known], ranks)
    examples = known[np.unique(ranks, return_index=True)[1]]
    levels = [sep.join(labels[codes[row]] for codes, labels in parts) for row in examples]
    combined = np.full(len(parts[0][0]), -1)
    combined[known] = ranks
    return Factor.from_codes(combined, levels)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SurvivalData(FormulaData):
    """`x` has no columns for the terms that only name strata or clusters."""

    def specials(self, function: str) -> dict[str, Variable]:
        """The variables that are calls of `function`."""
        written = self.terms.variables
        return {
            name: cells
            for name, cells in self.frame.predictors.items()
            if isinstance(node := written[name], nodes.Call) and node.name == function
        }

    @cached_property
    def strata(self) -> Factor | None:
        found = self.specials("strata").values()
        return crossed((None, cells) for cells in found) if found else None

    @property
    def stratum_codes(self) -> np.ndarray:
        strata = self.strata
        return np.zeros(len(self), np.intp) if strata is None else strata.codes.astype(np.intp)

    @property
    def clusters(self) -> np.ndarray | None:
        """Each row's cluster from 0, by the `cluster` argument or term."""
        found = [*self.specials("cluster").values()]
        found += [self.frame.extras["cluster"]] if "cluster" in self.frame.extras else []
        if len(found) > 1:
            raise RError("a model can have only one cluster term or argument")
        return as_factor(found[0]).without_unused_levels().codes if found else None

    @property
    def has_fractional_weights(self) -> bool:
        """R takes these as sampling weights, which call for a robust variance."""
        return self.weights is not None and bool((self.weights % 1).any())

    @property
    def covariates(self) -> Mapping[str, Variable]:
        """The variables that are neither strata nor clusters."""
        special = self.specials("strata") | self.specials("cluster")
        return {name: cells for name, cells in self.variables.items() if name not in special}

    def groups(self, variables: Mapping[str, Variable]) -> Factor:
        """The combinations of these variables, as `survfit` and `survdiff` label them."""
        if max(self.terms.order) > 1:
            raise RError("interaction terms are not valid here: a + b gives every combination")
        groups = crossed(variables.items(), padded=True)
        if (groups.codes < 0).any():
            raise RError("a grouping variable has NA; leave out those rows, as with na_omit")
        return groups

    def follow_up(self, timefix: bool, allow_left: bool = False) -> FollowUp:
        times = follow_up_of(self.y, allow_left)
        if not np.isfinite(self.y.values).all():  # type: ignore[union-attr]
            raise RError("every time and status must be finite, and not NA")
        times = times.without_near_ties() if timefix else times
        if times.start is not None and (times.start >= times.stop).any():
            raise RError("an interval has length 0, to within rounding; try timefix=False")
        return times

    def blueprint(self, with_strata: bool) -> Blueprint:
        """The terms that code the covariates, in which the baseline hazard is the intercept.

        Strata stay if they are asked for, or if they interact with a covariate.
        """
        wanted = {*self.covariates, *(self.specials("strata") if with_strata else ())}
        needed = {name for term in self.terms.terms if wanted.intersection(term) for name in term}
        kept = tuple(term for term in self.terms.terms if needed.issuperset(term))
        return replace(self.frame.blueprint, terms=replace(self.terms, terms=kept, intercept=True))

    @cached_property
    def design(self) -> Design:
        frame = replace(self.frame, blueprint=self.blueprint(with_strata=False))
        return Design(frame, self.contrasts, intercept=False)

    @cached_property
    def _columns(self) -> np.ndarray:
        covariates, terms = self.covariates.keys(), self.design.frame.terms.terms
        return np.flatnonzero([bool(covariates & terms[j - 1]) for j in self.design.assign])

    @property
    def term_columns(self) -> dict[str, np.ndarray]:
        """The columns of `x`, from 0, that belong to each term."""
        owners, labels = self.design.assign[self._columns], self.design.frame.terms.labels
        return {labels[j - 1]: np.flatnonzero(owners == j) for j in np.unique(owners)}

    @cached_property
    def x(self) -> Predictors:
        design, columns = self.design, self._columns
        values = design if len(columns) == design.shape[1] else design.array()[:, columns]
        return Predictors(values, self.rows, [design.names[j] for j in columns])

    def like(self, frame: ModelFrame) -> Self:
        """New rows, coded as these are."""
        return self.of(frame, self._contrasts_in_use(), self.intercept)


def read_survival(
    formula: FormulaLike,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
    **per_row: VectorLike | None,
) -> SurvivalData:
    """The training data. As in R, a level that no row has is kept."""
    frame = build_frame(
        to_formula(formula).with_specials(Surv=Surv, strata=strata, cluster=cluster),
        data,
        subset=subset,
        na_action=na_action,
        drop_unused_levels=False,
        **per_row,
    )
    training = SurvivalData.of(frame, None, False)
    check_training(training)
    return training
