"""The data of a mixed model: a regression's, with the columns and groups of each random term."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.algebra import variable_name
from rstyle.formulas.data import DataColumns
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.model_terms import names_in, terms_of
from rstyle.formulas.notation import Formula, to_formula
from rstyle.formulas.variables import Variable
from rstyle.models.core import FormulaData
from rstyle.models.core.reading import check_training
from rstyle.models.lm.data import RegressionData
from rstyle.models.lmer.bars import Bar, bars_of, fixed_part, joined, without_double_bars
from rstyle.objects import Factor, Frame, Matrix, as_factor
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, MatrixLike, VectorLike


class RandomTerm(NamedTuple):
    """A bar on some rows: each row's level from 0 among `levels`, or -1, and its `columns`."""

    bar: Bar
    columns: FormulaData
    codes: np.ndarray
    levels: list[str]

    @classmethod
    def of(cls, bar: Bar, columns: FormulaData, frame: ModelFrame) -> "RandomTerm":
        factors = [frame.variables[variable_name(each)] for each in bar.factors]
        return cls(bar, columns, *_combinations(factors, bar.group))

    @property
    def names(self) -> list[str]:
        return self.columns.design.names


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MixedData(RegressionData):
    """`frame` has the fixed part, and `whole` every variable of the `written` formula."""

    written: Formula
    whole: ModelFrame

    @classmethod
    def split(cls, whole: ModelFrame, written: Formula, contrasts: ListLike | None) -> Self:
        fixed = whole.with_terms(fixed_part(written))
        return cls(
            y=fixed.response,
            weights=fixed.weights,
            offset=fixed.offset,
            omitted=whole.omitted,
            frame=fixed,
            contrasts=contrasts,
            intercept=True,
            written=written.within(None),
            whole=whole,
        )

    @property
    def formula(self) -> Formula:
        return self.written.within(self.whole.formula.environment)

    @cached_property
    def random(self) -> list[RandomTerm]:
        """In R's order: as written, unless they must be sorted to have the most levels first."""
        terms = []
        for bar in bars_of(self.written):
            frame = self.whole.with_terms(replace(self.formula, lhs=None, rhs=bar.columns))
            frame = replace(frame, extras={}, blueprint=replace(frame.blueprint, offset=False))
            terms.append(RandomTerm.of(bar, FormulaData.of(frame, None, True), self.whole))
        sizes = [len(term.levels) for term in terms]
        if (np.diff(sizes) > 0).any():
            return [terms[i] for i in np.argsort(sizes, kind="stable")[::-1]]
        return terms

    @property
    def variables(self) -> dict[str, Variable]:
        return self.whole.predictors

    def as_frame(self) -> Frame:
        return self.whole.as_frame()

    def take(self, rows: np.ndarray) -> Self:
        return self.split(self.whole.take(rows), self.formula, self._contrasts_in_use())

    def with_terms(self, terms: FormulaLike) -> Self:
        written = without_double_bars(to_formula(terms))
        whole = self.whole.with_terms(_every_variable(written))
        kept = self.design.contrasts.items()
        contrasts = {name: each for name, each in kept if name in names_in(fixed_part(written).rhs)}
        return self.split(whole, written, contrasts)

    def read(  # type: ignore[override]
        self, newdata: DataLike | MatrixLike, argument: str = "newdata"
    ) -> RegressionData:
        """Only the fixed part: which random terms are wanted is for `read_term`."""
        return RegressionData.of(self.frame, self._contrasts_in_use(), True).read(newdata)

    def read_term(self, term: RandomTerm, newdata: DataLike) -> RandomTerm:
        """A term on new rows, whose groups need not be those of the fit."""
        groups = replace(self.formula, lhs=None, rhs=joined("+", term.bar.factors))
        columns, inputs = term.columns.read(newdata), self.whole.blueprint.inputs
        for name in names_in(groups.rhs):
            if name in inputs and name not in DataColumns(columns.frame.data):
                raise RError(
                    f"object '{name}' not found in 'newdata'; "
                    "to predict without random effects, give re_form=NA"
                )
        frame = build_frame(groups, columns.frame.data, na_action="na.pass")
        return RandomTerm.of(term.bar, columns, frame)


def read_mixed(
    formula: FormulaLike,
    data: DataLike | None,
    contrasts: ListLike | None,
    *,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
    weights: VectorLike | None,
    offset: VectorLike | None,
) -> MixedData:
    """The data of a call. A row is left out if any part of the model has an NA there."""
    written = without_double_bars(to_formula(formula))
    if written.lhs is None:
        raise RError("the formula needs a response, as in 'y ~ x + (1 | g)'")
    whole = build_frame(
        _every_variable(written),
        data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
    )
    training = MixedData.split(whole, written.within(whole.formula.environment), contrasts)
    check_training(training)
    return training


def _every_variable(formula: Formula) -> Formula:
    parts = [fixed_part(formula).rhs]
    if not (bars := bars_of(formula)):
        raise RError(
            "No random effects terms specified in formula: add one such as (1 | g), "
            "or use lm or glm"
        )
    for bar in bars:
        columns = terms_of(replace(formula, lhs=None, rhs=bar.columns))
        if columns.offsets or not (columns.intercept or columns.terms):
            raise RError(f"the term {bar.text} needs an intercept or a slope, and no offset")
        parts += [*columns.variables.values(), *bar.factors]
    return replace(formula, rhs=joined("+", [n.Paren(parts[0]), *parts[1:]]))


def _combinations(variables: Sequence[Variable], name: str) -> tuple[np.ndarray, list[str]]:
    """The codes and the labels of the combinations that occur, the first varying slowest."""
    if any(isinstance(each, Matrix) for each in variables):
        raise RError(f"the grouping factor {name} must be a vector or a factor, not a matrix")
    factors: list[Factor] = [as_factor(each) for each in variables]
    known = np.all([factor.codes >= 0 for factor in factors], axis=0)
    codes = np.full(len(known), -1)
    for factor in factors:
        joint = codes[known] * len(factor.levels) + factor.codes[known]
        _, first, codes[known] = np.unique(joint, return_index=True, return_inverse=True)
    parts = (np.array(f.levels, dtype=object)[f.codes[known][first]] for f in factors)
    return codes, [":".join(map(str, labels)) for labels in zip(*parts)]
