"""`printCoefmat`: any table of coefficients, laid out as `summary` lays out its own."""

from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.objects import to_matrix
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.typing import MatrixLike


def printCoefmat(
    x: MatrixLike, digits: int | None = None, signif_stars: bool | None = None
) -> None:
    """Print estimates and standard errors, a statistic, and perhaps p-values with stars.

    >>> printCoefmat(coef(summary(lm("dist ~ speed", data("cars")))), signif_stars=False)
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    """
    table = to_matrix(x, "x")
    rows, columns = (
        label_texts(row_numbers(extent) if names is None else names)
        for names, extent in zip(table.dimnames, table.shape)
    )
    test = len(columns) - 1 - columns[-1].startswith(("Pr(", "p-v"))
    lines = statistics_lines(
        table.values.astype(float),
        rows,
        columns,
        max(3, settings.digits - 2) if digits is None else int(digits),
        estimates=range(test),
        tests=[test],
        signif_stars=signif_stars,
    )
    print(*lines, sep="\n")
