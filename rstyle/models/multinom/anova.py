"""Likelihood-ratio tests between multinomial fits."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.formulas.accessors import formula
from rstyle.generics import anova
from rstyle.models.anova.anova import NestedFits, with_same_response
from rstyle.models.anova.table import HeadedFrame
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.multinom.result import MultinomialFit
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


@anova.register
def _anova(
    object: MultinomialFit, *others: MultinomialFit, test: str = "Chisq"
) -> LikelihoodRatioTests:
    """The fits from smallest to largest, each against the one before.

    test : {"Chisq", "none"}
    """
    with_tests = match_arg(test, ["Chisq", "none"], "test") == "Chisq"
    if not others or not all(isinstance(fit, MultinomialFit) for fit in others):
        raise RError("anova() of a multinom fit needs other multinom fits to compare it with")
    fits = sorted(with_same_response([object, *others]), key=lambda fit: fit.edf)
    free = len(object.training) * (len(object.labels) - 1)
    nested = NestedFits.of([free - fit.edf for fit in fits], [fit.deviance for fit in fits])
    columns = {
        "Model": as_vector([deparse(formula(fit).rhs) for fit in fits]),
        "Resid. df": Vector(nested.residual_df),
        "Resid. Dev": Vector(nested.deviances),
    }
    if with_tests:
        columns |= {
            "Test": as_vector(["", *(f"{i} vs {i + 1}" for i in range(1, len(fits)))]),
            "   Df": Vector(nested.df),
            "LR stat.": Vector(nested.reductions),
            "Pr(Chi)": Vector(chi_squared_tail(np.maximum(nested.reductions, 0), nested.df)),
        }
    response = object.terms and object.terms.response
    heading = f"Likelihood ratio tests of Multinomial Models\n\nResponse: {response}"
    return LikelihoodRatioTests.under(heading, Frame.of(columns))
