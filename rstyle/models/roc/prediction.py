"""ROCR's `prediction`: the four counts of a classifier at every cutoff."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.base.factors.factor import factor
from rstyle.errors import RError
from rstyle.models.evaluation.scores import numeric_scores, one_column
from rstyle.numerics.roc import count_above
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_factor, as_r, as_vector, report
from rstyle.objects.collation import collation_order
from rstyle.objects.labels import label_text, label_texts
from rstyle.results import Result
from rstyle.typing import ListLike, MatrixLike, VectorLike


class Run(NamedTuple):
    """One set of scores. A score at or above a cutoff predicts the positive class."""

    predictions: Vector
    labels: Factor
    cutoffs: Vector
    tp: Floats
    fp: Floats
    tn: Floats
    fn: Floats

    @property
    def n_pos(self) -> int:
        return int(self.tp[-1])

    @property
    def n_neg(self) -> int:
        return int(self.fp[-1])

    @property
    def n(self) -> int:
        return len(self.labels)


class Slots(Result):
    """An S4 object, whose slots R also gives as its attributes."""

    is_s4, r_package = True, "ROCR"

    @property
    def attributes(self) -> dict[str, object]:
        return dict(self.as_list().items()) | super().attributes


def _slot(of_run: Callable[[Run], object]) -> property:
    return property(lambda self: RList(as_r(of_run(run)) for run in self.runs))


@dataclass(frozen=True, repr=False, eq=False)
class Prediction(Slots):
    """Each of R's slots is a list, with an element for each run."""

    r_class = "prediction"
    components = (
        *("predictions", "labels", "cutoffs", "fp", "tp", "tn", "fn"),
        *("n.pos", "n.neg", "n.pos.pred", "n.neg.pred"),
    )

    runs: tuple[Run, ...]

    predictions = _slot(lambda run: run.predictions)
    labels = _slot(lambda run: run.labels)
    cutoffs = _slot(lambda run: run.cutoffs)
    fp = _slot(lambda run: run.fp)
    tp = _slot(lambda run: run.tp)
    tn = _slot(lambda run: run.tn)
    fn = _slot(lambda run: run.fn)
    n_pos = _slot(lambda run: [run.n_pos])
    n_neg = _slot(lambda run: [run.n_neg])
    n_pos_pred = _slot(lambda run: run.tp + run.fp)
    n_neg_pred = _slot(lambda run: run.tn + run.fn)


def prediction(
    predictions: MatrixLike | ListLike,
    labels: MatrixLike | ListLike,
    label_ordering: VectorLike | None = None,
) -> Prediction:
    """Count a classifier's right and wrong predictions at every cutoff, as in ROCR.

    Parameters
    ----------
    predictions, labels
        The scores and the true classes. For several runs, such as the folds of a
        cross-validation, give each as a list, or as a matrix or frame with a column for each.
    label_ordering
        The negative class, then the positive one. By default they are in sorted order, or in the
        order of an ordered factor's levels.

    Returns
    -------
    Prediction
        What `performance` takes. It has `cutoffs`, `tp`, `fp`, `tn` and `fn`.

    Examples
    --------
    >>> prediction([0.1, 0.3, 0.4, 0.6], [0, 1, 0, 1]).tp[0]
    [1] 0 1 1 2 2
    """
    scores, truths = _runs(predictions), _runs(labels)
    if len(scores) != len(truths) or not scores:
        raise RError(
            f"'predictions' has {len(scores)} runs or columns, but 'labels' has {len(truths)}; "
            "of a matrix of probabilities give one column, such as posterior.r[:, 2]"
        )
    classes = [one_column(truth, "labels") for truth in truths]
    levels = _negative_and_positive(classes[0], label_ordering)
    return Prediction(
        tuple(
            _counted(numeric_scores(each, "predictions"), factor(truth, levels, ordered=True))
            for each, truth in zip(scores, classes)
        )
    )


def _runs(x: object) -> list[object]:
    value = as_r(x)
    if isinstance(value, Frame):
        return [cells for _, cells in value.vectors()]
    if isinstance(value, Matrix) and value.ndim == 2:
        return [Vector(column, value.kind) for column in value.values.T]
    return list(value) if isinstance(value, RList) else [value]


def _negative_and_positive(truth: Vector | Factor, label_ordering: object) -> list[str]:
    if label_ordering is not None:
        levels = [str(label_text(cell)) for cell in as_vector(label_ordering, "label_ordering")]
    elif isinstance(truth, Factor) and not truth.ordered:
        present = truth.without_unused_levels().levels
        levels = [present[i] for i in collation_order(np.array(present, dtype=object))]
    else:
        levels = as_factor(truth).levels
    if len(levels) != 2:
        raise RError(f"'labels' must have two classes, not {len(levels)}")
    return levels


def _counted(predictions: Vector, labels: Factor) -> Run:
    scores = predictions.values
    if len(scores) != len(labels):
        raise RError(f"'predictions' has {len(scores)} values, but 'labels' has {len(labels)}")
    if np.isnan(scores).any():
        raise RError("'predictions' contains NA")
    if set(np.unique(labels.codes).tolist()) != {0, 1}:
        raise RError(f"'labels' must hold both of {' and '.join(labels.levels)}, and nothing else")
    distinct, from_end = np.unique(scores[::-1], return_index=True)
    names = None
    if predictions.names is not None:  # A cutoff is named for the last observation that has it.
        names = ["", *label_texts(predictions.names[::-1][from_end[::-1]])]
    fp, tp = (np.append(0, count_above(scores[labels.codes == k], distinct[::-1])) for k in (0, 1))
    cutoffs = Vector(np.append(np.inf, distinct[::-1]), names=names)
    return Run(predictions, labels, cutoffs, tp, fp, fp[-1] - fp, tp[-1] - tp)


@report.register
def _report(x: Prediction, digits: int | None = None) -> str:
    if len(x.runs) == 1:
        return f"A prediction instance\n  with {x.runs[0].n} data points"
    lengths = "equal" if len({run.n for run in x.runs}) == 1 else "different"
    return f"A prediction instance\n  with {len(x.runs)} cross validation runs ({lengths} lengths)"
