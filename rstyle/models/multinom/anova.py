"""Likelihood-ratio tests between multinomial fits."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import formula
from rstyle.generics import anova
from rstyle.models.anova.anova import NestedFits, with_same_response
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.multinom.result import MultinomialFit
from rstyle.objects import Frame, Vector, as_vector
from rstyle.syntax.deparser import deparse


@anova.register
def _anova(object: MultinomialFit, *others: MultinomialFit, test: str = "Chisq") -> Frame:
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
    return Frame.of(columns)
