"""`predict` for generalised linear models."""

from typing import Any

import numpy as np

from rstyle.errors import match_arg
from rstyle.generics import predict
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.new_data import prediction_rows
from rstyle.models.lm.predict import labelled_std_errors, predict_link, predict_terms
from rstyle.models.lm.summary import chosen_dispersion
from rstyle.objects import RList


@predict.register
def _generalised(
    object: GlmFit,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: Any = None,
    na_action: Any = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Any:
    type = match_arg(type, ["link", "response", "terms"], "type")
    cases, link = prediction_rows(object, newdata, na_action), object.family.link_function
    if type == "terms":
        prediction = predict_terms(object, cases, se_fit, terms)
    else:
        prediction = predict_link(object, cases, se_fit, rankdeficient, tol)
    with np.errstate(all="ignore"):
        fit = prediction.labelled(
            cases, link.inverse(prediction.values) if type == "response" else prediction.values
        )
        if not se_fit:
            return fit
        scale = float(np.sqrt(chosen_dispersion(object, dispersion)[0]))
        std_errors = scale * np.sqrt(prediction.variances)
        if type == "response":
            std_errors *= np.abs(link.slope(prediction.values))
    std_errors = labelled_std_errors(object, cases, prediction, std_errors)
    return RList({"fit": fit, "se.fit": std_errors, "residual.scale": scale})
