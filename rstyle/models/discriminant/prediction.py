"""Classes, posterior probabilities and scores for new rows."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import count
from rstyle.errors import match_arg
from rstyle.generics import held_out, observed, predict
from rstyle.models.discriminant.estimation import read_prior
from rstyle.models.discriminant.result import Discriminant, Linear, Quadratic, classified
from rstyle.models.predictors import Predictors
from rstyle.numerics.discriminant import linear, quadratic
from rstyle.numerics.discriminant.groups import Floats
from rstyle.objects import Factor, Matrix, RList


@predict.register
def _linear(
    object: Linear,
    newdata: Any = None,
    prior: Any = None,
    dimen: Any = None,
    method: str = "plug-in",
) -> RList:
    match_arg(method, ["plug-in"], "method")
    x = _new_rows(object, newdata)
    used = slice(None if dimen is None else count(dimen, "dimen", least=1))
    scaling = object.scaling.values[:, used]
    posterior, scores = linear.classify(
        x.values, object.means.values, scaling, _prior(object, prior)
    )
    names = [f"LD{i + 1}" for i in range(scaling.shape[1])]
    return RList({**_found(object, posterior, x), "x": Matrix(scores, dimnames=[x.rows, names])})


@predict.register
def _quadratic(
    object: Quadratic, newdata: Any = None, prior: Any = None, method: str = "plug-in"
) -> RList:
    match_arg(method, ["plug-in"], "method")
    x = _new_rows(object, newdata)
    spherings = np.ascontiguousarray(np.moveaxis(object.scaling.values, -1, 0))
    densities = quadratic.Densities(object.means.values, spherings, object.ldet.values)
    return RList(_found(object, quadratic.classify(x.values, densities, _prior(object, prior)), x))


@observed.register
def _observed(fit: Discriminant) -> Factor:
    return fit.training.y.copy()


@held_out.register
def _held_out(fit: Discriminant, train: np.ndarray, test: np.ndarray) -> Factor:
    refit = fit.fit(fit.training.on_rows(train), fit.settings, fit.call)
    return predict(replace(refit, training=fit.training.on_rows(test)))["class"]


def _new_rows(fit: Discriminant, newdata: Any) -> Predictors:
    return fit.training.x if newdata is None else fit.training.reader.read(newdata, "newdata")


def _prior(fit: Discriminant, prior: Any) -> Floats:
    given = read_prior(prior, fit.groups)
    return fit.prior.values if given is None else given


def _found(fit: Discriminant, posterior: Floats, x: Predictors) -> dict[str, Any]:
    return classified(posterior, x.rows, fit.groups, fit.training.y.levels)
