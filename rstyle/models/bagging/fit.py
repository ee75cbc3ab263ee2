"""`bagging`: from a formula and data to a tree for each bootstrap sample."""

from dataclasses import replace

from rstyle.base.arguments import count, flag
from rstyle.errors import RError
from rstyle.models.bagging.result import BaggingFit
from rstyle.models.core import fitting_function, match_call
from rstyle.models.rpart.control import read_control
from rstyle.models.rpart.fit import read_training
from rstyle.objects import Factor, Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike

_FORMALS = ("formula", "data", "subset", "na_action")


@fitting_function
def bagging(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    *,
    nbagg: NumberLike = 25,
    control: ListLike | None = None,
    coob: bool = False,
    ns: NumberLike | None = None,
) -> BaggingFit:
    """Grow an `rpart` tree on each of many bootstrap samples, to be averaged or to vote.

    Parameters
    ----------
    formula, data, subset, na_action
        As for `lm`. A factor response gives classification trees.
    nbagg : int
        How many trees. A single one is grown on the rows as they are.
    control : list, optional
        From `rpart_control`. By default no tree is cross-validated, and a classification tree
        grows until its leaves are pure.
    coob : bool
        Whether to estimate the error from the rows that each tree has not seen.
    ns : int, optional
        The size of each sample. With fewer than all the rows, none is drawn twice.

    Returns
    -------
    BaggingFit
        With the trees in `mtrees`, and the out-of-bag error in `err`.

    Examples
    --------
    >>> set_seed(1)
    >>> round(bagging("mpg ~ .", data("mtcars"), nbagg=12, coob=True).err, 4)
    3.2655
    """
    training = read_training(formula, data, subset, na_action or "na.omit")
    if not isinstance(training.y, Factor | Vector) or training.offset is not None:
        raise RError("bagging() needs a response of numbers or of classes, and takes no offset")
    if control is None:
        control = {"xval": 0} | ({"minsplit": 2, "cp": 0} if training.levels else {})
    fit = BaggingFit.of(
        replace(match_call().around_dots(_FORMALS), function="bagging.data.frame"),
        training,
        count(nbagg, "nbagg", least=1),
        read_control(control, {}),
        None if ns is None else count(ns, "ns", least=1),
    )
    return replace(fit, err=fit.out_of_bag_error()) if flag(coob, "coob") else fit
