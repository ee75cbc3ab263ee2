"""The table in which MASS and nnet compare fits by their likelihoods."""

from collections.abc import Sequence

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.formulas.accessors import formula
from rstyle.models.anova.anova import NestedFits, with_same_response
from rstyle.models.anova.table import HeadedFrame
from rstyle.models.core import Fit
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.objects import Frame, Vector, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.syntax.deparser import deparse


class LikelihoodRatioTests(HeadedFrame):
    """A frame that prints with blanks for NA, as it does in R once MASS is loaded."""

    r_class = ("Anova", "data.frame")


@report.register
def _report(x: LikelihoodRatioTests, digits: int | None = None) -> str:
    cells = [
        list(column) if column.kind == "character" else format_numbers(column.values, digits, na="")
        for _, column in x.vectors()
    ]
    return "\n".join([x.heading, *matrix_lines(cells, label_texts(x.index), list(x.columns))])


def likelihood_ratio_table(
    models: str,
    fits: Sequence[Fit],
    measures: dict[str, np.ndarray],
    tested: NestedFits | None,
    df_title: str = "   Df",
) -> LikelihoodRatioTests:
    """Each fit's terms and `measures`, with any test against the fit before."""
    columns = {"Model": as_vector([deparse(formula(fit).rhs) for fit in fits])}
    columns |= {name: Vector(values) for name, values in measures.items()}
    if tested is not None:
        columns |= {
            "Test": as_vector(["", *(f"{i} vs {i + 1}" for i in range(1, len(fits)))]),
            df_title: Vector(tested.df),
            "LR stat.": Vector(tested.reductions),
            "Pr(Chi)": Vector(chi_squared_tail(np.maximum(tested.reductions, 0), tested.df)),
        }
    response = fits[0].terms and fits[0].terms.response
    heading = f"Likelihood ratio tests of {models}\n\nResponse: {response}"
    return LikelihoodRatioTests.under(heading, Frame.of(columns))


def compare_deviances(
    models: str, fits: Sequence[Fit], free: float, test: str
) -> LikelihoodRatioTests:
    """Fits that each spend `edf` of `free` degrees of freedom, from smallest to largest."""
    with_tests = match_arg(test, ["Chisq", "none"], "test") == "Chisq"
    if len(fits) < 2 or not all(isinstance(fit, type(fits[0])) for fit in fits):
        raise RError(f"anova() of {models.lower()} needs two or more of them to compare")
    fits = sorted(with_same_response(fits), key=lambda fit: fit.edf)
    nested = NestedFits.of([free - fit.edf for fit in fits], [fit.deviance for fit in fits])
    measures = {"Resid. df": nested.residual_df, "Resid. Dev": nested.deviances}
    return likelihood_ratio_table(models, fits, measures, nested if with_tests else None)
