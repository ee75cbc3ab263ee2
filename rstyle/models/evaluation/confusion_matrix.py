"""The confusion matrix and its statistics, as in caret."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base.factors.factor import factor
from rstyle.base.matrices.matrix import as_matrix
from rstyle.dispatch import generic_function
from rstyle.errors import RError, did_you_mean, match_arg
from rstyle.format.nan import mark_undefined
from rstyle.frames.tables.table import as_table, cross_tabulate
from rstyle.generics import glance, tidy
from rstyle.numerics.classification import agreement_by_class, overall_agreement
from rstyle.numerics.typing import Floats
from rstyle.objects import Matrix, RList, Table, Vector, as_factor, as_r, as_vector
from rstyle.objects.labels import label_text, label_texts
from rstyle.results import Result
from rstyle.typing import MatrixLike, VectorLike

MODES = ("sens_spec", "prec_recall", "everything")


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionMatrix(Result):
    """`byClass` is a vector for the positive one of two classes, and a matrix for more."""

    r_class = "confusionMatrix"

    positive: str | None
    table: Table
    overall: Vector
    byClass: Vector | Matrix
    mode: str

    dots = property(lambda self: RList())

    def component_names(self) -> tuple[str, ...]:
        return (*super().component_names(), "dots")


@as_table.register
def _as_table(x: ConfusionMatrix) -> Table:
    return x.table


@as_matrix.register
def _as_matrix(x: ConfusionMatrix, *, what: str = "xtabs") -> Matrix:
    """One part of a confusion matrix.

    what : {"xtabs", "overall", "classes"}
    """
    what = match_arg(what, ["xtabs", "overall", "classes"], "what")
    if what == "xtabs":
        return Matrix(x.table.values, x.table.kind, x.table.dimnames)
    part = x.overall if what == "overall" else x.byClass
    if isinstance(part, Matrix):
        return Matrix(part.values.T, "double", [part.dimnames[1], x.table.dimnames[1]])
    return as_matrix(part)


@generic_function
def confusionMatrix(
    data: VectorLike | MatrixLike | Result,
    reference: VectorLike | None = None,
    positive: VectorLike | None = None,
    dnn: VectorLike = ("Prediction", "Reference"),
    prevalence: VectorLike | None = None,
    mode: str = "sens_spec",
) -> ConfusionMatrix:
    """Tabulate predicted classes against true ones, with accuracy, recall, precision and the rest.

    Parameters
    ----------
    data, reference : vector or factor
        The predicted classes and the true ones. `data` may instead be their table, with a row for
        each predicted class, or the result of `train`.
    positive : str, optional
        Which of two classes is the event; by default the first.
    dnn : two str
        The titles of the table's dimensions.
    prevalence : float or vector, optional
        The classes' shares in the population, for the predictive values.
    mode : {"sens_spec", "prec_recall", "everything"}
        Which statistics are printed.

    Returns
    -------
    ConfusionMatrix
        It has the `table`, and the statistics `overall` and `byClass`.

    Examples
    --------
    >>> result = confusionMatrix(["a", "a", "b", "b"], ["a", "b", "b", "b"], positive="b")
    >>> result.overall["Accuracy"], result.byClass["Precision"]
    (0.75, 1.0)
    """
    table = _square_table(data) if reference is None else _tabulated(data, reference, dnn)
    classes, counts = _classes(table), table.values.astype(np.float64)
    if len(classes) < 2:
        raise RError("there must be at least 2 classes in the data")
    if not counts.sum():
        raise RError("no case has both a predicted and a true class")
    chosen = classes[0] if positive is None else _known_class(positive, classes)
    overall = overall_agreement(counts)
    by_class = agreement_by_class(counts, _prevalences(prevalence, classes, chosen))
    rows = [f"Class: {name}" for name in classes]
    statistics = Matrix(np.transpose(list(by_class.values())), dimnames=[rows, list(by_class)])
    binary = len(classes) == 2
    return ConfusionMatrix(
        positive=chosen if binary or positive is not None else None,
        table=table,
        overall=Vector(mark_undefined(np.array(list(overall.values()))), names=list(overall)),
        byClass=statistics.r[classes.index(chosen) + 1, :] if binary else statistics,
        mode=match_arg(mode, MODES, "mode"),
    )


def _tabulated(data: object, reference: VectorLike, dnn: VectorLike) -> Table:
    """Classes are matched by label, in the order of the truth's levels."""
    if isinstance(given := as_r(data), RList) or (
        isinstance(given, Matrix) and given.size > len(given)
    ):
        raise RError("'data' must hold one predicted class a case, such as predict(fit).class_")
    predicted, truth = as_factor(data), as_factor(reference)
    if len(predicted) != len(truth):
        raise RError(f"'data' has {len(predicted)} values, but 'reference' has {len(truth)}")
    known = set(truth.levels)
    unknown = [level for level in predicted.levels if level not in known]
    if unknown and len(predicted.levels) - len(unknown) < min(2, len(unknown)):
        raise RError(
            f"the predicted classes ({', '.join(predicted.levels[:5])}) are not those of "
            f"'reference' ({', '.join(truth.levels[:5])}); turn scores into classes with ifelse()"
        )
    titles = as_vector(dnn, "dnn").values.tolist()
    if len(titles) != 2:
        raise RError("'dnn' must name the two dimensions")
    classes = truth.levels + unknown
    return cross_tabulate([factor(x, classes) for x in (predicted, truth)], titles)


def _square_table(data: object) -> Table:
    table = as_r(data)
    if not isinstance(table, Matrix) or table.ndim != 2:
        raise RError("give the true classes as 'reference', or else a table as 'data'")
    rows, columns = (None if names is None else label_texts(names) for names in table.dimnames)
    if table.shape[0] != table.shape[1] or rows != columns:
        raise RError("the table must have the same classes, in the same order, in both dimensions")
    if table.kind not in ("integer", "double") or not (table.values >= 0).all():
        raise RError("the table must hold counts")
    rows = rows or [str(i + 1) for i in range(len(table))]
    return Table(table.values.copy(), table.kind, [rows, rows], table.titles)


def _classes(table: Table) -> list[str]:
    return label_texts(pd.Index(table.dimnames[0]))


def _known_class(positive: VectorLike, classes: list[str]) -> str:
    name = ", ".join(str(label_text(cell)) for cell in as_vector(positive, "positive"))
    if name not in classes:
        listed = f"; the classes are {', '.join(classes[:10])}"
        raise RError(f"'positive' is {name!r}{did_you_mean(name, classes) or listed}")
    return name


def _prevalences(prevalence: VectorLike | None, classes: list[str], positive: str) -> Floats | None:
    if prevalence is None:
        return None
    given = as_vector(prevalence, "prevalence")
    if given.kind != "double" or not ((given.values >= 0) & (given.values <= 1)).all():
        raise RError("'prevalence' must be between 0 and 1")
    if len(classes) == 2 and len(given) == 1:
        return np.where(np.array(classes) == positive, given.values, 1 - given.values)
    if len(given) != len(classes):
        raise RError(f"'prevalence' has {len(given)} values for {len(classes)} classes")
    return given.values if given.names is None else np.array([given[name] for name in classes])


@tidy.register
def _tidy(x: ConfusionMatrix) -> pd.DataFrame:
    binary = isinstance(x.byClass, Vector)
    statistics = pd.DataFrame([x.byClass.to_pandas()]) if binary else x.byClass.to_pandas()
    statistics.insert(0, "class", [x.positive] if binary else _classes(x.table))
    return statistics.reset_index(drop=True)


@glance.register
def _glance(x: ConfusionMatrix) -> pd.DataFrame:
    return pd.DataFrame([x.overall.to_pandas()])
