"""A table from a formula."""

import numpy as np

from rstyle.base.arguments import numbers
from rstyle.base.factors.factor import factor_without_nan
from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.formulas.frame import build_frame
from rstyle.frames.data_frame import as_data_frame
from rstyle.frames.tables.table import cross_tabulate
from rstyle.objects import Matrix, Table, as_factor
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike


class FormulaTable(Table):
    """A table that remembers the call that made it, for its summary."""

    r_class = ("xtabs", "table")
    call: ModelCall | None = None

    def r_attributes(self) -> dict[str, object]:
        """What R's `attributes` gives, beside those of any table."""
        return {"call": self.call}


def xtabs(
    formula: FormulaLike = "~ .",
    data: DataLike | MatrixLike | None = None,
    subset: VectorLike | None = None,
    *,
    na_action: FunctionLike = "na_pass",
    na_rm: bool = False,
    addNA: bool = False,
    drop_unused_levels: bool = False,
) -> Table:
    """Counts by the factors on the formula's right, or the sums of what is on its left.

    >>> xtabs("hp ~ cyl", data("mtcars"))
    cyl
       4    6    8
     909  856 2929
    """
    call = model_call(xtabs, formula=formula, data=data, subset=subset)
    rows = build_frame(
        formula,
        as_data_frame(data) if isinstance(data, Table) else data,
        subset=subset,
        na_action=na_action,
        drop_unused_levels=drop_unused_levels,
    )
    if not rows.predictors or max(rows.terms.order) > 1:
        raise RError("xtabs needs factors joined by + on the right of its formula")
    convert = as_factor if addNA else factor_without_nan
    factors, titles = list(map(convert, rows.predictors.values())), list(rows.predictors)
    use_na = "ifany" if addNA else "no"
    counts: Matrix
    if rows.response is None:
        counts = cross_tabulate(factors, titles, use_na)
    else:
        amounts = numbers(rows.response, "the left side")
        columns = amounts.values.astype(np.float64).reshape(len(rows), -1, order="F").T
        if na_rm:
            columns = np.where(np.isnan(columns), 0, columns)
        sums = [cross_tabulate(factors, titles, use_na, weights=column) for column in columns]
        kind: Kind = "double" if amounts.kind == "double" else "integer"
        counts = sums[0].with_values(sums[0].values, kind)
        if isinstance(rows.response, Matrix):
            values = np.stack([part.values for part in sums], axis=-1)
            counts = Table(
                values, kind, [*counts.dimnames, rows.response.dimnames[1]], [*titles, ""]
            )
    result = FormulaTable(counts.values, counts.kind, counts.dimnames, counts.titles)
    result.call = call
    return result
