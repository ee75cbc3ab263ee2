"""MASS's `loglm`: a log-linear model, given by a formula."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles, flag
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.model_terms import DOT, Terms, terms_of, update_formula
from rstyle.formulas.notation import Formula, to_formula
from rstyle.frames.tables.table import cross_tabulate
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.loglin.loglin import FittedTable, axis_of
from rstyle.objects import Matrix, RList, Vector, as_factor, as_r
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LoglinearFit(Updatable):
    """The result of `loglm`. It lists only the optional components that are `kept`."""

    model: FittedTable
    written: Formula
    terms: Terms
    margin: RList
    kept: frozenset[str]

    r_class = "loglm"

    def component_names(self) -> tuple[str, ...]:
        names = "lrt pearson df margin fitted param call formula frequencies deviance nobs terms"
        absent = {"fitted", "param", "frequencies"} - self.kept
        return tuple(name for name in names.split() if name not in absent)

    @property
    def lrt(self) -> float:
        return self.model.lrt

    deviance = lrt

    @property
    def pearson(self) -> float:
        return self.model.pearson

    @property
    def df(self) -> float:
        return self.model.df - int((~self.model.possible).sum())

    @property
    def fitted(self) -> Matrix:
        return self.per_cell(self.model.expected.copy())

    @property
    def frequencies(self) -> Matrix:
        return self.model.table

    @property
    def param(self) -> RList:
        return self.model.parameters()

    @property
    def formula(self) -> Terms:
        return self.terms

    @property
    def nobs(self) -> int:
        return self.model.table.size

    def changed_formula(self, old: Formula, new: FormulaLike) -> Formula:
        """As in R, a table's formula keeps the dot that it is given on the left."""
        old, new = self.terms.formula, to_formula(new)
        new = replace(new, rhs=_numbers_as_names(new.rhs), source=None)
        if old.lhs not in (None, DOT):
            return update_formula(old, new)
        return replace(update_formula(replace(old, lhs=None), new), lhs=new.lhs or old.lhs)

    def per_cell(self, values: np.ndarray) -> Matrix:
        """An array with the table's labels."""
        table = self.model.table
        return Matrix(values, "double", table.dimnames, table.titles)


@fitting_function
def loglm(
    formula: FormulaLike,
    data: DataLike | MatrixLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    *,
    start: VectorLike | None = None,
    fitted: bool = False,
    keep_frequencies: bool | None = None,
    param: bool = True,
    eps: float = 0.1,
    iter: int = 40,
    print_: bool = False,
) -> LoglinearFit:
    """Fit a hierarchical log-linear model, as in MASS.

    Parameters
    ----------
    formula : str
        For a table, its dimensions by name or by number: "~ Hair * Eye + Sex" or "~ 1 * 2 + 3".
        For a frame, the counts and the factors: "Freq ~ Admit + Dept".
    data : table, array or frame
        The cells for which a frame has no row are structural zeros.
    subset, na_action
        As for `lm`, if `data` is a frame.
    fitted, keep_frequencies, param : bool
        Whether the fitted table, the observed one and the parameters are among the components.
    start, eps, iter, print_
        As for `loglin`.

    Returns
    -------
    LoglinearFit
        For `summary`, `anova`, `update`, `coef`, `fitted`, `residuals` and `deviance`.

    Examples
    --------
    >>> round(deviance(loglm("~ Hair * Eye + Sex", data("HairEyeColor"))), 3)
    19.857
    """
    written = to_formula(formula)
    if isinstance(table := as_r(data), Matrix):
        if written.lhs not in (None, DOT) or subset is not None:
            raise RError("for a table, give no 'subset' and nothing on the formula's left")
        terms, joint = _terms_of_table(written), "."
        axes = {name: axis_of(_dimension(name), table) for name in terms.predictors}
    else:
        frame = build_frame(
            formula, data, subset=subset, na_action=na_action, drop_unused_levels=False
        )
        terms, joint = frame.blueprint.described_terms, ":"
        axes = {name: axis for axis, name in enumerate(frame.predictors)}
        table, possible = _tabulated(frame)
        start = possible if start is None else start
    if terms.offsets:
        raise RError("loglm takes no offset; give the exposures as 'start'")
    highest = [term for term in terms.terms if not any({*term} < {*t} for t in terms.terms)]
    margins = [tuple(axes[name] for name in term) for term in highest]
    model = FittedTable.of(table, margins, start, eps, iter, print_)
    frequencies = fitted if keep_frequencies is None else keep_frequencies
    wanted = {"fitted": fitted, "param": param, "frequencies": frequencies}
    return LoglinearFit(
        call=match_call(),
        model=model,
        written=written,
        terms=terms,
        margin=RList(model.margin_names(), [joint.join(term) for term in highest]),
        kept=frozenset(name for name, value in wanted.items() if flag(value, name)),
    )


def _numbers_as_names(node: n.Node) -> n.Node:
    """A formula's right side, in which a number that is no exponent names a dimension."""
    match node:
        case n.Number(value):
            return n.Name(f"{value:g}")
        case n.Paren(inner):
            return n.Paren(_numbers_as_names(inner))
        case n.Binary(op, left, right):
            return n.Binary(
                op, _numbers_as_names(left), right if op == "^" else _numbers_as_names(right)
            )
    return node


def _dimension(name: str) -> int | str:
    return int(name) if name.isdecimal() else name


def _terms_of_table(formula: Formula) -> Terms:
    """The dot that `update` leaves on the left shows as their response."""
    terms = terms_of(Formula(None, _numbers_as_names(formula.rhs)))
    if formula.lhs is None:
        return terms
    dotted = replace(terms.formula, lhs=DOT)
    return replace(terms, formula=dotted, variables={".": DOT, **terms.variables}, response=".")


def _tabulated(frame: ModelFrame) -> tuple[Matrix, Matrix]:
    """The counts, and the cells that have a row. Rows that share a cell get another dimension."""
    if not isinstance(frame.response, Vector) or not frame.predictors:
        raise RError("unless 'data' is a table, the formula needs counts and factors: 'n ~ a + b'")
    factors = {name: as_factor(cells) for name, cells in frame.predictors.items()}
    codes = [factor.codes for factor in factors.values()]
    within = pd.Series(codes[0]).groupby(codes).cumcount().to_numpy()
    if within.any():
        factors[".Within."] = as_factor(within + 1)
    by, titles = list(factors.values()), list(factors)
    counts = cross_tabulate(by, titles, weights=doubles(frame.response, "the left side"))
    return Matrix(counts.values, "double", counts.dimnames, titles), cross_tabulate(by, titles)
