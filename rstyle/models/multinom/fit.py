"""`multinom`: its arguments, read and checked."""

from rstyle.base.arguments import count, flag
from rstyle.errors import RError
from rstyle.models.core import fitting_function, from_formula, match_call
from rstyle.models.multinom.result import MultinomialFit
from rstyle.models.nnet.training import Trainer
from rstyle.objects import Matrix
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike


@fitting_function
def multinom(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
    Hess: bool = False,
    summ: NumberLike = 0,
    censored: bool = False,
    model: bool = False,
    *,
    decay: VectorLike = 0,
    maxit: NumberLike = 100,
    trace: bool = True,
    MaxNWts: NumberLike = 1000,
    abstol: NumberLike = 1e-4,
    reltol: NumberLike = 1e-8,
) -> MultinomialFit:
    """Fit the log-odds of each class against the first, as a network with no hidden units.

    Parameters
    ----------
    formula : str
        The response is a factor, or a matrix with a column of counts for each class. With two
        classes there may be an offset.
    data, weights, subset, na_action, contrasts
        As for `lm`.
    Hess, model : bool
        Whether the fit has the components `Hessian` and `model`. Nothing else depends on them.
    summ : {0}
        R's merging of repeated rows, which is not available.
    censored : bool
        Whether a matrix response marks each row's possible classes with 1, rather than counting.
    decay, maxit, trace, MaxNWts, abstol, reltol
        As for `nnet`.

    Returns
    -------
    MultinomialFit
        With R's components: `fitted_values`, `residuals`, `deviance`, `edf`, `AIC` and the rest.

    Examples
    --------
    >>> coef(multinom("gear ~ wt", data("mtcars"), trace=False))
      (Intercept)        wt
    4    11.04246 -3.466280
    5    10.07270 -3.430338
    """
    if count(summ, "summ"):
        raise RError("'summ' is not available; give repeated rows once, with weights=")
    training = from_formula(
        formula, data, subset=subset, na_action=na_action, contrasts=contrasts, intercept=True,
        drop_unused_levels=False, weights=weights,
    )  # fmt: skip
    if not isinstance(training.y, Matrix):
        training = training.with_classes()
    return MultinomialFit.of(
        match_call(),
        training,
        Trainer.of(decay, maxit, trace, MaxNWts, abstol, reltol),
        flag(censored, "censored"),
        ("Hessian",) * flag(Hess, "Hess") + ("model",) * flag(model, "model"),
    )
