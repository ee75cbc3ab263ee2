"""Numbers as nearby fractions."""

import math
from fractions import Fraction

import numpy as np

from rstyle.base.arguments import doubles, has_columns, numeric_matrix, shaped_like
from rstyle.errors import RError
from rstyle.format.numbers import number_label
from rstyle.format.text import pad_all
from rstyle.objects import Matrix, Vector, as_vector, report
from rstyle.typing import MatrixLike

_MOST_TERMS, _MAX_DENOMINATOR = 11, 2000


class FractionVector(Vector):
    """Numbers that print as fractions."""

    r_class = ("fractions", "numeric")


class FractionMatrix(Matrix):
    """A matrix that prints as fractions."""

    r_class = ("fractions", "matrix", "array")


def fractions(x: MatrixLike) -> FractionVector | FractionMatrix:
    """The same numbers, which print as the first terms of their continued fractions.

    >>> fractions(c(0.5, 1 / 3, 2))
    [1] 1/2 1/3   2
    """
    if not np.isfinite(values := doubles(x).copy()).all():
        raise RError("only finite numbers have fractions")
    if has_columns(x):
        given = numeric_matrix(x)
        cells = values.reshape(given.shape, order="F")
        return FractionMatrix(cells, "double", given.dimnames, given.titles)
    return FractionVector(values, names=as_vector(x).names)


def _nearby(x: float) -> Fraction:
    terms = [math.floor(x)]
    while len(terms) < _MOST_TERMS and (rest := x - terms[-1]) > 1 / _MAX_DENOMINATOR:
        terms.append(math.floor(x := 1 / rest))
    value = Fraction(terms.pop())
    while terms:
        value = terms.pop() + 1 / value
    return value


def _text(x: Fraction) -> str:
    parts = [x.numerator] if x.denominator == 1 else [x.numerator, x.denominator]
    return "/".join(number_label(float(part)) for part in parts)


@report.register
def _report(x: FractionVector | FractionMatrix, digits: int | None = None) -> str:
    texts = [_text(_nearby(each)) if math.isfinite(each) else "NA" for each in doubles(x)]
    cells = np.array(pad_all(texts, "right"), dtype=object)
    return report(shaped_like(x, cells, "character"), quote=False)
