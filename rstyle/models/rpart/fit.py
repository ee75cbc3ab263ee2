"""`rpart`: from a formula and data to a fitted tree."""

import copy

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.models.core import Call, ModelData, fitting_function, from_frame, match_call
from rstyle.models.rpart.control import read_control
from rstyle.models.rpart.growing import Settings, grow, read_response
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.na_rpart import na_rpart, usable_rows
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.predictors import require_main_effects
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
def rpart(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str | None = None,
    model: bool = False,
    x: bool = False,
    y: bool = True,
    parms: ListLike | VectorLike | None = None,
    control: ListLike | None = None,
    cost: VectorLike | None = None,
    **limits: VectorLike,
) -> RpartFit:
    """Grow a classification, regression or Poisson tree, and cross-validate its prunings.

    Parameters
    ----------
    formula, data, weights, subset, na_action
        As for `lm`, but by default a row is kept if it has a response and any predictor.
    method : {"anova", "class", "poisson"}, optional
        By default "class" for a factor response, "poisson" for two columns and otherwise "anova".
    model, x, y : bool
        Whether the fit has these components.
    parms : list, optional
        A classification's `prior`, `loss` and `split`, or a Poisson tree's `shrink` and `method`.
    control : list, optional
        From `rpart_control`.
    cost : vector, optional
        For each predictor, what the improvement of its splits is divided by.
    **limits
        The arguments of `rpart_control`.

    Returns
    -------
    RpartFit
        With R's components, such as `frame`, `cptable`, `splits` and `variable_importance`.

    Examples
    --------
    >>> rpart("Species ~ .", data("iris"), maxdepth=1)
    n= 150
    <BLANKLINE>
    node), split, n, loss, yval, (yprob)
          * denotes terminal node
    <BLANKLINE>
    1) root 150 100 setosa (0.3333333 0.3333333 0.3333333)
      2) Petal.Length< 2.45 50   0 setosa (1.0000000 0.0000000 0.0000000) *
      3) Petal.Length>=2.45 100  50 versicolor (0.0000000 0.5000000 0.5000000) *
    """
    settings = Settings(
        method, copy.deepcopy(parms), copy.deepcopy(cost), read_control(control, limits)
    )
    training = read_training(formula, data, subset, na_action, weights)
    wanted = {"model": model, "y": y and not model, "x": x, "wt": x}
    kept = tuple(name for name, is_kept in wanted.items() if flag(is_kept, name))
    return fitted_tree(match_call(), training, settings, kept)


def read_training(
    formula: FormulaLike,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
    weights: VectorLike | None = None,
) -> ModelData:
    """The rows and the variables that a tree is grown on."""
    by_rpart = na_action in (None, na_rpart, "na.rpart", "na_rpart")
    action = "pass" if by_rpart else na_action
    frame = build_frame(
        formula, data, subset=subset, na_action=action, drop_unused_levels=False, weights=weights
    )
    if by_rpart and not len(frame := usable_rows(frame)):
        raise RError("no rows are left that have a response and at least one predictor")
    training = from_frame(frame)
    require_main_effects(training)
    return training


def fitted_tree(
    call: Call, training: ModelData, settings: Settings, kept: tuple[str, ...] = ("y",)
) -> RpartFit:
    """A tree grown on `training`, with the optional components that are `kept`."""
    response = read_response(training, settings)
    if isinstance(response, Classification):
        _require_counts(response)
    predictors, (tree, row_nodes, prunings) = grow(training, response, settings)
    return RpartFit(
        call=call,
        training=training,
        settings=settings,
        kept=kept,
        complexity=settings.control["cp"],
        response=response,
        predictors=predictors,
        tree=tree,
        row_nodes=row_nodes,
        prunings=prunings,
    )


def _require_counts(response: Classification) -> None:
    """R takes a class's weight to be at least 1, and so would give other probabilities."""
    totals = np.bincount(response.cases["category"], response.cases["weight"])
    for code in np.flatnonzero((totals > 0) & (totals < 1 - 1e-9)):
        raise RError(
            f"the weights of class {response.levels[code]!r} sum to {totals[code]:.3g}, but rpart "
            "takes weights as counts; rescale them, as with weights=w / mean(w)"
        )
