"""`glm_fit`: a generalised linear model on a matrix."""

from typing import Any

from rstyle.models.glm.glm import glm
from rstyle.models.lm.lsfit import bare_components, column_names
from rstyle.objects import RList, to_matrix
from rstyle.typing import MatrixLike, VectorLike

_COMPONENTS = """coefficients residuals fitted.values effects R rank qr family linear.predictors
deviance aic null.deviance iter weights prior.weights df.residual df.null y converged boundary"""


def glm_fit(
    x: MatrixLike, y: VectorLike, weights: VectorLike | None = None, **options: Any
) -> RList:
    """Fit `y` to the columns of `x`, to which no intercept is added.

    Parameters
    ----------
    x, y : matrix and vector
    weights, **options
        As for `glm`, such as `family`.

    Returns
    -------
    list
        The components of a `glm` that need no formula. The null model has an intercept.

    Examples
    --------
    >>> round(glm_fit(cbind(1, c(0, 1)), c(2, 6), family=poisson()).coefficients, 3)
    [1] 0.693 1.099
    """
    x = to_matrix(x, "x")
    data = {"x": x, "y": y}
    options.update(weights=weights, na_action="na.fail")
    fit = glm("y ~ 0 + x", data=data, **options)
    parts = bare_components(fit, _COMPONENTS, column_names(x, ""), y)
    if x.dimnames[1] is None:
        parts["coefficients"] = parts["coefficients"].with_names(None)
    null = glm("y ~ 1", data=data, **{k: v for k, v in options.items() if k != "start"})
    parts["null.deviance"], parts["df.null"] = null.deviance, null.df_residual
    return parts
