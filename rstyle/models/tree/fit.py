"""`tree`: from a formula and data to a fitted tree."""

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.models.core import fitting_function, from_formula, match_call
from rstyle.models.tree.control import read_limits
from rstyle.models.tree.result import TreeFit, grow
from rstyle.models.trees.predictors import require_main_effects
from rstyle.objects import Factor
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike


@fitting_function
def tree(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    control: ListLike | None = None,
    method: str = "recursive.partition",
    split: str = "deviance",
    model: bool = False,
    x: bool = False,
    y: bool = True,
    wts: bool = True,
    **limits: NumberLike,
) -> TreeFit:
    """Grow a classification or regression tree by the splits that most lower its deviance.

    Parameters
    ----------
    formula : str
        A factor or text response means classification.
    data, weights, subset, na_action
        As for `lm`. With `na_pass`, a row stays at the first split whose variable it lacks.
    control : list, optional
        From `tree_control`.
    method : {"recursive.partition", "class", "anova"}
        The response decides the kind of tree; rpart's two names must agree with it.
    split : {"deviance", "gini"}
        What judges a split of classes.
    model, x, y, wts : bool
        Whether the fit has the components `model`, `x`, `y` and `weights`.
    **limits
        `mincut`, `minsize` and `mindev`, as for `tree_control`.

    Returns
    -------
    TreeFit
        With R's components, such as `frame` and `where`.

    Examples
    --------
    >>> tree("dist ~ speed", data("cars"), mindev=0.2)
    node), split, n, deviance, yval
          * denotes terminal node
    <BLANKLINE>
    1) root 50 32540 42.98
      2) speed < 17.5 31  8307 29.32 *
      3) speed > 17.5 19  9016 65.26 *
    """
    method = match_arg(method, ["recursive.partition", "class", "anova"], "method")
    settings = read_limits(control, limits)
    by_gini = match_arg(split, ["deviance", "gini"], "split") == "gini"
    training = from_formula(
        formula, data, subset=subset, na_action=na_action, drop_unused_levels=False, weights=weights
    )
    require_main_effects(training)
    if method == ("anova" if isinstance(training.y, Factor) else "class"):
        raise RError(f'method="{method}" does not suit the response: only a factor gives classes')
    if by_gini and not isinstance(training.y, Factor):
        raise RError('split="gini" needs a factor as the response')
    kept = {"model": model, "x": x, "y": y, "weights": wts}
    predictors, grown, row_nodes = grow(training, settings, by_gini)
    return TreeFit(
        call=match_call(),
        training=training,
        limits=settings,
        by_gini=by_gini,
        kept=tuple(name for name, is_kept in kept.items() if flag(is_kept, name)),
        predictors=predictors,
        grown=grown,
        row_nodes=row_nodes,
    )
