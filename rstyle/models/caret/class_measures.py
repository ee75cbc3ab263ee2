"""caret's functions for one figure of a confusion matrix."""

from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.models.evaluation import confusionMatrix
from rstyle.objects import Table, Vector
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def _measure(
    name: str,
    data: MatrixLike,
    reference: VectorLike | None,
    chosen: VectorLike | None,
    prevalence: NumberLike | None = None,
) -> float:
    if isinstance(data, Table) and chosen is None:  # A table holds the reference too.
        reference, chosen = None, reference
    figures = confusionMatrix(data, reference, chosen, prevalence=prevalence).byClass
    if not isinstance(figures, Vector):
        raise RError("input data must have the same two levels; for more, see confusionMatrix()")
    return figures[name]


def sensitivity(
    data: MatrixLike, reference: VectorLike | None = None, positive: VectorLike | None = None
) -> float:
    """The share of the positive cases, by default the first class, that are predicted so.

    >>> sensitivity(factor(["a", "b", "b", "b"]), factor(["a", "a", "b", "b"]))
    0.5
    """
    return _measure("Sensitivity", data, reference, positive)


def specificity(
    data: MatrixLike, reference: VectorLike | None = None, negative: VectorLike | None = None
) -> float:
    """The share of the negative cases, by default the second class, that are predicted so.

    >>> specificity(factor(["a", "b", "b", "b"]), factor(["a", "a", "b", "b"]))
    1.0
    """
    return _measure("Specificity" if negative is None else "Sensitivity", data, reference, negative)


def posPredValue(
    data: MatrixLike,
    reference: VectorLike | None = None,
    positive: VectorLike | None = None,
    prevalence: NumberLike | None = None,
) -> float:
    """The chance that a case which is predicted positive is so.

    >>> round(posPredValue(factor(["a", "a", "b"]), factor(["a", "b", "b"])), 2)
    0.5
    """
    return _measure("Pos Pred Value", data, reference, positive, prevalence)


def negPredValue(
    data: MatrixLike,
    reference: VectorLike | None = None,
    negative: VectorLike | None = None,
    prevalence: NumberLike | None = None,
) -> float:
    """The chance that a case which is predicted negative is so. `prevalence` is of the positive.

    >>> negPredValue(factor(["a", "a", "b"]), factor(["a", "b", "b"]))
    1.0
    """
    if negative is None:
        return _measure("Neg Pred Value", data, reference, None, prevalence)
    return posPredValue(
        data, reference, negative, None if prevalence is None else 1 - float(prevalence)
    )


def precision(
    data: MatrixLike, reference: VectorLike | None = None, relevant: VectorLike | None = None
) -> float:
    """The share of the cases predicted to be `relevant`, by default the first class, that are so.

    >>> precision(factor(["a", "a", "b"]), factor(["a", "b", "b"]))
    0.5
    """
    return _measure("Precision", data, reference, relevant)


def recall(
    data: MatrixLike, reference: VectorLike | None = None, relevant: VectorLike | None = None
) -> float:
    """Another name for `sensitivity`.

    >>> recall(factor(["a", "a", "b"]), factor(["a", "b", "b"]))
    1.0
    """
    return _measure("Recall", data, reference, relevant)


def F_meas(
    data: MatrixLike,
    reference: VectorLike | None = None,
    relevant: VectorLike | None = None,
    beta: float = 1,
) -> float:
    """The harmonic mean of precision and recall, in which recall weighs `beta` squared.

    >>> round(F_meas(factor(["a", "a", "b"]), factor(["a", "b", "b"])), 2)
    0.67
    """
    right, found = precision(data, reference, relevant), recall(data, reference, relevant)
    return float(quotient((1 + beta**2) * right * found, beta**2 * right + found))
