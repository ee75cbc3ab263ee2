"""`predict` for generalised linear models."""

import numpy as np

from rstyle.base import names
from rstyle.errors import match_arg
from rstyle.generics import predict
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.new_data import prediction_rows
from rstyle.models.lm.predict import labelled_std_errors, predict_link, predict_terms
from rstyle.models.lm.summary import chosen_dispersion
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike, FunctionLike, VectorLike


@predict.register
def _generalised(
    object: GlmFit,
    newdata: DataLike | None = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Vector | Matrix | RList:
    """The linear predictor at each row, or the mean.

    type : {"link", "response", "terms"}
        "response" gives means, such as probabilities.
    se_fit : bool
        Give a list of `fit`, `se_fit` and `residual_scale`.
    dispersion : float, optional
        The dispersion for `se_fit`, if it is known.
    terms, na_action, rankdeficient, tol
        As for lm.
    """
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
    if type == "response" and len(fit) == 1 and isinstance(std_errors, Vector):
        std_errors = std_errors.with_names(names(fit))  # In R the link's slope brings the name.
    return RList({"fit": fit, "se.fit": std_errors, "residual.scale": scale})
