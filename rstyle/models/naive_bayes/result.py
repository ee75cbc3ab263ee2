"""What `naiveBayes` returns, and how it is estimated."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined
from rstyle.frames.tables.table import cross_tabulate
from rstyle.generics import nobs
from rstyle.models.core import Call, Fit, FormulaData, ModelData
from rstyle.models.naive_bayes.data import Columns, coded, coded_like
from rstyle.numerics.naive_bayes import class_moments, level_log_probabilities, normal_log_densities
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.regression.blocks import over_blocks
from rstyle.numerics.summation import widened
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Matrix, RList, Table, Vector, as_vector

THRESHOLD = 0.001
"""What stands in for a probability of zero, by default."""

_BLOCK_CELLS = 1 << 16


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NaiveBayesFit(Fit):
    """`tables` has, by class, each factor's proportions and each number's mean and sd."""

    r_class = "naiveBayes"
    draws = False
    components = ("apriori", "tables", "levels", "isnumeric", "call")

    apriori: Table
    tables: RList
    columns: Columns
    laplace: float
    title: str

    @classmethod
    def of(cls, training: ModelData, laplace: float, title: str, call: Call) -> Self:
        """`title` is the heading of the classes in each table."""
        if isinstance(training, FormulaData) and any(len(t) > 1 for t in training.terms.terms):
            raise RError("naiveBayes cannot handle interaction terms")
        columns, y = coded(training.variables.items()), training.classes
        if not (y.codes >= 0).any():
            raise RError("there are no rows with a class to fit to")
        members = [np.flatnonzero(y.codes == code) for code in range(len(y.levels))]
        tables: dict[str, Matrix] = {}
        for name, cells in columns.items():
            if isinstance(cells, Factor):
                tables[name] = _proportions(cross_tabulate([y, cells], [title, name]), laplace)
            else:
                moments = class_moments(cells.values, members)
                tables[name] = Matrix(moments, "double", [y.levels, None], [title, name])
        return cls(
            call=call,
            training=training.with_classes(),
            apriori=cross_tabulate([y], [title]),
            tables=RList(tables),
            columns=columns,
            laplace=laplace,
            title=title,
        )

    def refit(self, training: ModelData) -> Self:
        return self.of(training, self.laplace, self.title, self.call)

    def predict_response(self, cases: ModelData) -> Factor:
        columns = coded_like(self.columns, cases.variables)
        return self.likeliest(self.log_posteriors(columns, THRESHOLD, eps=0))

    def log_posteriors(self, columns: Columns, threshold: float, eps: float) -> Floats:
        """Up to a constant, with a row for each class and a column for each case."""
        counts, tables = self.apriori.values[:, None], dict(self.tables.items())
        rows = len(next(iter(columns.values())))
        logs = np.zeros((len(counts), rows))

        def fill(block: slice) -> None:
            total = widened(logs[:, block])  # R's extended precision settles exact ties.
            for name, cells in columns.items():
                table = tables[name].values
                if isinstance(cells, Factor):
                    total += level_log_probabilities(cells.codes[block], table, threshold, eps)
                else:
                    total += normal_log_densities(cells.values[block], table, threshold, eps)
            joint = np.log(counts) + total.astype(np.float64)
            logs[:, block] = np.where(counts > 0, joint, -np.inf)

        list(over_blocks(fill, row_blocks(rows, 1 + _BLOCK_CELLS // len(counts))))
        return logs

    def likeliest(self, log_posteriors: Floats) -> Factor:
        """Each case's class. As in R, a class whose density is unknown never wins."""
        levels, unknown = self.training.classes.levels, np.isnan(log_posteriors)
        if ignored := [levels[code] for code in np.flatnonzero(unknown.any(axis=1))]:
            warn(
                f"class {', '.join(ignored[:10])} is ignored, as it has too few values of some "
                "predictor to estimate its distribution"
            )
        best = np.where(unknown, -np.inf, log_posteriors).argmax(axis=0)
        return Factor.of(np.where(unknown.all(axis=0), -1, best), levels)

    @property
    def levels(self) -> Vector:
        return as_vector(self.training.classes.levels)

    @property
    def isnumeric(self) -> Vector:
        numeric = [not isinstance(table, Table) for table in self.tables]
        return Vector(np.array(numeric), names=self.tables.keys())


def _proportions(counts: Table, laplace: float) -> Matrix:
    totals = counts.values.sum(axis=1, keepdims=True) + laplace * counts.shape[1]
    with np.errstate(invalid="ignore"):
        return counts.with_values(mark_undefined((counts.values + laplace) / totals))


@nobs.register
def _nobs(object: NaiveBayesFit) -> int:
    return int(object.apriori.values.sum())
