"""`glmnet`."""

import numpy as np

from rstyle.models.core import fitting_function, match_call
from rstyle.models.glm.families import FamilyLike
from rstyle.models.glmnet.data import read_training, warn_of_rare_classes
from rstyle.models.glmnet.result import GlmnetFit
from rstyle.models.glmnet.settings import read_family, read_settings
from rstyle.typing import (
    DataLike,
    FormulaLike,
    FunctionLike,
    ListLike,
    MatrixLike,
    NumberLike,
    VectorLike,
)


@fitting_function
def glmnet(
    x: MatrixLike | FormulaLike | None = None,
    y: MatrixLike | DataLike | None = None,
    family: FamilyLike = "gaussian",
    weights: VectorLike | None = None,
    offset: MatrixLike | None = None,
    alpha: NumberLike = 1,
    nlambda: NumberLike = 100,
    lambda_min_ratio: NumberLike | None = None,
    lambda_: VectorLike | None = None,
    standardize: bool = True,
    intercept: bool = True,
    thresh: NumberLike = 1e-7,
    dfmax: NumberLike | None = None,
    pmax: NumberLike | None = None,
    exclude: VectorLike | None = None,
    penalty_factor: VectorLike | None = None,
    lower_limits: VectorLike = -np.inf,
    upper_limits: VectorLike = np.inf,
    maxit: NumberLike = 100_000,
    type_gaussian: str | None = None,
    type_logistic: str = "Newton",
    *,
    type_multinomial: str = "ungrouped",
    control: ListLike | None = None,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> GlmnetFit:
    """The lasso, ridge regression or the elastic net, for a sequence of penalties.

    Parameters
    ----------
    x, y : matrix and vector, or formula and data
        `x` may be a numeric frame or one of scipy's sparse matrices. For classes, `y` may also be
        a matrix of counts or proportions.
    family : {"gaussian", "binomial", "poisson", "multinomial"}
    weights, offset : vector, optional
        A multinomial offset has a column for each class.
    alpha : float
        The lasso's share of the penalty: 1 is the lasso, and 0 is ridge regression.
    nlambda, lambda_min_ratio : int and float
        The most lambdas, and the last as a share of the first: by default 1e-4, or 0.01 with
        fewer rows than columns. The path ends early once the fit stops improving.
    lambda_ : vector, optional
        Your own lambdas, all of which are fitted.
    standardize, intercept : bool
        Coefficients are on the scale of `x` whether or not it is standardised for the fit.
    thresh, maxit : float and int
        The threshold of convergence, and the most passes over the data for the whole path.
    dfmax, pmax : int, optional
        End the path once more coefficients than this are, or have ever been, non-zero.
    exclude : vector, optional
        The numbers of columns to leave out.
    penalty_factor, lower_limits, upper_limits : vector
        For each column, its multiple of the penalty and the bounds on its coefficient.
    type_gaussian : {"covariance", "naive"}, optional
        Work from the columns' cross products, the default below 500 columns, or from the rows.
    type_logistic : {"Newton", "modified.Newton"}
        The second puts a bound in the place of the curvature.
    type_multinomial : {"ungrouped"}
    control : dict, optional
        Any of thresh, maxit, dfmax, pmax, fdev, devmax, mnlam, eps, big, pmin and exmx.
    formula, data, subset, na_action
        As in `lm`. The predictors are the model matrix without its intercept.

    Returns
    -------
    GlmnetFit
        With `a0`, `beta`, `df`, `lambda_`, `dev_ratio` and R's other components.

    Examples
    --------
    >>> fit = glmnet("mpg ~ wt + hp + qsec", data("mtcars"))
    >>> coef(fit, s=1)
    4 x 1 sparse Matrix of class "dgCMatrix"
                        s=1
    (Intercept) 33.90372354
    wt          -3.25231445
    hp          -0.02283487
    qsec         .
    """
    family = read_family(family)
    training = read_training(x, y, family, weights, offset, formula, data, subset, na_action)
    settings = read_settings(
        training.x.width,
        family,
        alpha=alpha,
        nlambda=nlambda,
        lambda_min_ratio=lambda_min_ratio,
        lambda_=lambda_,
        standardize=standardize,
        intercept=intercept,
        exclude=exclude,
        penalty_factor=penalty_factor,
        lower_limits=lower_limits,
        upper_limits=upper_limits,
        type_gaussian=type_gaussian,
        type_logistic=type_logistic,
        type_multinomial=type_multinomial,
        control=control,
        thresh=thresh,
        maxit=maxit,
        dfmax=dfmax,
        pmax=pmax,
    )
    warn_of_rare_classes(training, family)
    return GlmnetFit.of(training, settings, match_call())
