"""Approximate F tests between loess fits (Cleveland, Grosse and Shyu 1992)."""

import numpy as np

from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.generics import anova
from rstyle.models.anova.anova import with_same_response
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import f_tail
from rstyle.models.loess.result import LoessFit


@anova.register
def _anova(object: LoessFit, *others: LoessFit) -> AnovaTable:
    """Each fit against the one before, on the scale of the fit with most parameters."""
    if not others or not all(isinstance(fit, LoessFit) for fit in others):
        raise RError("anova() of a loess fit needs other loess fits to compare it with")
    fits = with_same_response([object, *others])
    enp, scales, first, second = np.array([[f.enp, f.s, f.one_delta, f.two_delta] for f in fits]).T
    squares, largest = scales**2 * first, np.argsort(enp, kind="stable")[-1]
    gain, first_gain, second_gain = np.abs(np.diff([squares, first, second], prepend=np.nan))
    f = quotient(gain, first_gain) / scales[largest] ** 2
    residual_df = first[largest] ** 2 / second[largest]
    p_values = f_tail(f, quotient(first_gain**2, second_gain), residual_df)
    models = [f"Model {i}: {''.join(fit.call.lines(500))}" for i, fit in enumerate(fits, 1)]
    title = f"Analysis of Variance:   denominator df {format_number(round(residual_df, 2))}"
    return anova_table(
        "\n".join([*models, "", title, ""]),
        [f"[{i},]" for i in range(1, len(fits) + 1)],
        {"ENP": round_decimals(enp, 2), "RSS": squares, "F-value": f, "Pr(>F)": p_values},
    )
