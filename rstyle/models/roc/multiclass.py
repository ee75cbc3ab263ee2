"""Hand and Till's (2001) area under the curve for several classes."""

from itertools import combinations
from typing import Any

import numpy as np

from rstyle.base.arguments import as_texts, flag, has_columns, numeric_matrix
from rstyle.errors import RError
from rstyle.models.roc.area import Region
from rstyle.models.roc.roc import roc
from rstyle.objects import RList, as_factor, as_vector, report
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import MatrixLike, VectorLike


class MulticlassAuc(float):
    """The mean area over the pairs of classes."""

    region: Region

    def __repr__(self) -> str:
        return report(self)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec)


class MulticlassRoc(RList):
    """The curves `rocs` of each pair of `levels`, and their mean `auc`."""

    r_class = "multiclass.roc"


def multiclass_roc(
    response: VectorLike,
    predictor: MatrixLike,
    levels: VectorLike | None = None,
    percent: bool = False,
    direction: str | None = None,
    *,
    quiet: bool = False,
) -> MulticlassRoc:
    """The mean area under the ROC curves of every pair of classes, as in pROC.

    Parameters
    ----------
    response : vector or factor
    predictor : vector or matrix
        One score, or a column of probabilities named for each class.
    levels : vector, optional
        The classes to compare.
    percent, direction, quiet
        As for `roc`. A matrix takes no direction.

    Returns
    -------
    MulticlassRoc

    Examples
    --------
    >>> iris = data("iris")
    >>> multiclass_roc(iris.Species, iris["Sepal.Width"], quiet=True).auc
    Multi-class area under the curve: 0.8076
    """
    given = {"response": response, "predictor": predictor, "levels": levels, "percent": percent}
    written = model_call(multiclass_roc, **given, direction=direction, quiet=quiet)
    truth = as_factor(response)
    present = set(as_texts(truth))
    classes = [x for x in (truth.levels if levels is None else as_texts(levels)) if x in present]
    if len(classes) < 2:
        raise RError("'response' must have at least two classes")
    pairs, is_matrix = list(combinations(classes, 2)), has_columns(predictor)
    if not is_matrix:
        scored = [(predictor, pair) for pair in pairs]
    elif direction is not None:
        raise RError("probabilities take no 'direction'")
    else:
        table, direction = numeric_matrix(predictor, "predictor"), ">"
        if table.dimnames[1] is None or not set(classes) <= set(table.dimnames[1]):
            raise RError("'predictor' must have a column named for each class")
        scored = [(table.r[:, own[0]], own) for pair in pairs for own in (pair, pair[::-1])]
    options: dict[str, Any] = {"percent": percent, "direction": direction or "auto", "quiet": quiet}
    curves = [roc(truth, scores, levels=list(pair), **options) for scores, pair in scored]
    area = MulticlassAuc(np.mean([curve["auc"] for curve in curves]))
    area.region = Region(100 if flag(percent, "percent") else 1)
    parts = given | {"levels": as_vector(classes)} | ({} if is_matrix else {"rocs": RList(curves)})
    call = ModelCall("multiclass.roc.default", written.arguments)
    return MulticlassRoc({**parts, "auc": area, "call": call})


@report.register
def _report_area(x: MulticlassAuc, digits: int | None = None) -> str:
    return f"Multi-class area under the curve: {x.region.text(x, digits)}"


@report.register
def _report(x: MulticlassRoc, digits: int | None = None) -> str:
    response, predictor = (deparse(x.call.arguments[name]) for name in ("response", "predictor"))
    scores = "multivariate predictor " * has_columns(x.predictor) + predictor
    return (
        f"\nCall:\n{x.call}\n\nData: {scores} with {len(x.levels)} levels of {response}: "
        f"{', '.join(x.levels)}.\n{report(x.auc, digits)}"
    )
