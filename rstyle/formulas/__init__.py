"""Formulas: from text to terms, from terms and data to a model frame, and from that to columns."""

from rstyle.formulas.accessors import (
    all_vars,
    formula,
    model_frame,
    model_matrix,
    model_response,
    terms,
)
from rstyle.formulas.bases.polynomials import poly
from rstyle.formulas.bases.splines import bs, ns
from rstyle.formulas.coding.choice import contrasts, set_contrasts
from rstyle.formulas.coding.matrices import (
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
)
from rstyle.formulas.missing import na_exclude, na_fail, na_pass
from rstyle.formulas.notation import Formula, as_formula, reformulate
from rstyle.formulas.vocabulary import I
from rstyle.topics import declare_topic

polym = poly

__all__ = [
    "Formula",
    "I",
    "all_vars",
    "as_formula",
    "bs",
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "contrasts",
    "formula",
    "model_frame",
    "model_matrix",
    "model_response",
    "na_exclude",
    "na_fail",
    "na_pass",
    "ns",
    "poly",
    "polym",
    "reformulate",
    "set_contrasts",
    "terms",
]

declare_topic(__name__, "Formulas", packages=["splines"])
