"""faraway's `sumary`, a summary in a few lines."""

from rstyle.generics import summary
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.print_coefmat import printCoefmat
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.results import Result


def sumary(object: Regression) -> Result:
    """Print the coefficients and the fit of an `lm` or a `glm`, and give its summary invisibly.

    >>> brief = sumary(lm("dist ~ speed", data("cars")))
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    <BLANKLINE>
    n = 50, p = 2, Residual SE = 15.37959, R-Squared = 0.65
    """
    require_regression(object, "sumary")
    full = summary(object)
    p, df_residual, columns = full.df
    if columns > p:
        print(f"\nCoefficients: ({columns - p} not defined because of singularities)")
    printCoefmat(full.coefficients, signif_stars=False)
    print()
    if not isinstance(object, GlmFit):
        fit = f"Residual SE = {full.sigma:.5f}, R-Squared = {round(full.r_squared, 2):g}"
        print(f"n = {p + df_residual}, p = {p}, {fit}")
        return full
    if full.dispersion != 1:
        print(f"Dispersion parameter = {full.dispersion:.5f}")
    deviance, null = full.deviance, full.null_deviance
    difference = f"(Difference = {null - deviance:.5f})"
    print(f"n = {p + df_residual} p = {p}")
    print(f"Deviance = {deviance:.5f} Null Deviance = {null:.5f} {difference} ")
    return full
