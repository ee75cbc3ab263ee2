"""What `naiveBayes` returns, and how it is estimated."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.format.nan import mark_undefined
from rstyle.frames.tables.counting import cross_tabulate
from rstyle.generics import nobs
from rstyle.models.naive_bayes.evidence import Evidence
from rstyle.numerics.naive_bayes import class_moments
from rstyle.objects import Factor, Matrix, RList, Table, Vector, as_vector
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


@dataclass(frozen=True, repr=False, eq=False)
class NaiveBayes(Result):
    """`tables` has, by class, each factor's proportions and each number's mean and sd."""

    r_class = "naiveBayes"
    components = ("apriori", "tables", "levels", "isnumeric", "call")

    apriori: Table
    tables: RList
    call: ModelCall
    training: Evidence
    laplace: float

    @classmethod
    def fit(cls, training: Evidence, laplace: float, call: ModelCall) -> Self:
        y, title = training.y, training.title
        members = [np.flatnonzero(y.codes == code) for code in range(len(y.levels))]
        tables: dict[str, Matrix] = {}
        for name, cells in training.columns.items():
            if isinstance(cells, Factor):
                tables[name] = _proportions(cross_tabulate([y, cells], [title, name]), laplace)
            else:
                moments = class_moments(cells.values, members)
                tables[name] = Matrix(moments, "double", [y.levels, None], [title, name])
        return cls(cross_tabulate([y], [title]), RList(tables), call, training, laplace)

    @property
    def levels(self) -> Vector:
        return as_vector(self.training.y.levels)

    @property
    def isnumeric(self) -> Vector:
        numeric = [not isinstance(table, Table) for table in self.tables]
        return Vector(np.array(numeric), names=self.tables.keys())


def _proportions(counts: Table, laplace: float) -> Matrix:
    totals = counts.values.sum(axis=1, keepdims=True) + laplace * counts.shape[1]
    with np.errstate(invalid="ignore"):
        return counts.with_values(mark_undefined((counts.values + laplace) / totals))


@nobs.register
def _nobs(object: NaiveBayes) -> int:
    return int(object.apriori.values.sum())
