"""caret's `dummyVars`: factors as columns of zeros and ones."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag, string, text_vector
from rstyle.formulas.accessors import all_vars
from rstyle.formulas.missing import na_pass
from rstyle.formulas.notation import Formula, to_formula
from rstyle.generics import predict
from rstyle.models.caret.result import complete_rows
from rstyle.models.core import FormulaData, from_formula
from rstyle.objects import Factor, Matrix, RList, as_frame, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import DataLike, FormulaLike, FunctionLike


@dataclass(frozen=True, repr=False, eq=False)
class DummyVars(Result):
    """A coding of factors, for `predict`. `lvls` has the levels of the columns that are factors."""

    r_class = "dummyVars"
    components = (
        *("call", "form", "vars", "facVars", "lvls", "sep", "terms", "levelsOnly", "fullRank"),
    )

    call: ModelCall
    form: Formula
    lvls: RList
    sep: str | None
    levelsOnly: bool
    fullRank: bool
    training: FormulaData

    terms = property(lambda self: self.training.terms)
    vars = property(lambda self: all_vars(self.terms))
    facVars = property(lambda self: text_vector(self.lvls.keys()) if len(self.lvls) else None)

    @property
    def column_names(self) -> list[str]:
        """The model matrix's, but with `sep` before the level of a factor that is a whole term."""
        renamed = {
            f"{name}{level}": level if self.levelsOnly else f"{name}{self.sep or ''}{level}"
            for name, levels in self.lvls.items()
            for level in levels
        }
        return [renamed.get(name, name) for name in self.training.design.names]


def dummyVars(
    formula: FormulaLike,
    data: DataLike,
    sep: str | None = ".",
    levelsOnly: bool = False,
    fullRank: bool = False,
) -> DummyVars:
    """Learn how to turn factors into dummy columns; `predict` then does it.

    Parameters
    ----------
    formula, data : str and frame
        The variables. A response is left out of the result.
    sep : str, optional
        What stands between a factor's name and its level.
    levelsOnly : bool
        Whether a column is named by its level alone.
    fullRank : bool
        Whether to leave out each factor's first level, as `model_matrix` does.

    Returns
    -------
    DummyVars

    Examples
    --------
    >>> d = data_frame(x=[2, 5], g=factor(["a", "b"]))
    >>> predict(dummyVars("~ .", d), d)
      x g.a g.b
    1 2   1   0
    2 5   0   1
    """
    call = model_call(dummyVars, formula=formula, data=data)
    frame = as_frame(data)
    read = from_formula(formula, frame, na_action=na_pass, drop_unused_levels=False)
    unordered = {
        name: cells.levels if isinstance(cells, Factor) else ["FALSE", "TRUE"]
        for name, cells in read.variables.items()
        if (not cells.ordered if isinstance(cells, Factor) else cells.kind == "logical")
    }
    indicators = {
        name: Matrix(np.eye(len(levels)), dimnames=[levels, levels])
        for name, levels in unordered.items()
    }
    full_rank, used = flag(fullRank, "fullRank"), set(all_vars(read.terms))
    factors = {
        name: text_vector(cells.levels)
        for name, cells in frame.vectors()
        if isinstance(cells, Factor) and name in used
    }
    return DummyVars(
        call,
        to_formula(formula),
        RList(factors),
        None if sep is None else string(sep, "sep"),
        flag(levelsOnly, "levelsOnly"),
        full_rank,
        FormulaData.of(read.frame, None if full_rank else indicators, intercept=False),
    )


@predict.register
def _predict(object: DummyVars, newdata: DataLike, na_action: FunctionLike = na_pass) -> Matrix:
    """The result of `dummyVars` gives the rows as a matrix of numbers.

    na_action : function
        `na_pass` keeps the rows with an NA, and `na_omit` leaves them out.
    """
    cases = object.training.read(newdata)
    values = cases.x.array()
    kept = complete_rows(values, na_action)
    return Matrix(values[kept], "double", [cases.rows[kept], object.column_names])


@report.register
def _report(x: DummyVars, digits: int | None = None) -> str:
    lines = ["Dummy Variable Object\n", f"Formula: {report(x.form)}"]
    lines.append(f"{len(x.vars)} variables, {len(x.lvls)} factors")
    if x.levelsOnly:
        lines.append("Factor variable names will be removed")
    elif x.sep is not None:
        lines.append(f"Variables and levels will be separated by '{x.sep}'")
    return "\n".join([*lines, f"A {'' if x.fullRank else 'less than '}full rank encoding is used"])
