"""Classes, posterior probabilities and scores for new rows."""

from rstyle.base.arguments import count
from rstyle.errors import match_arg
from rstyle.generics import predict
from rstyle.models.discriminant.estimation import read_prior
from rstyle.models.discriminant.result import DiscriminantFit, LdaFit, QdaFit
from rstyle.numerics.typing import Floats
from rstyle.objects import RList
from rstyle.typing import DataLike, MatrixLike, VectorLike


@predict.register
def _predict_lda(
    object: LdaFit,
    newdata: DataLike | MatrixLike | None = None,
    prior: VectorLike | None = None,
    dimen: int | None = None,
    method: str = "plug-in",
) -> RList:
    """A list of each row's `class_`, its `posterior` probabilities and its scores `x`.

    prior : vector, optional
        Other probabilities for the classes than the fit's.
    dimen : int, optional
        How many discriminants to use; by default, all.
    method : {"plug-in"}
        The estimates are taken as the true values.
    """
    match_arg(method, ["plug-in"], "method")
    dimensions = None if dimen is None else count(dimen, "dimen", least=1)
    return object.classify(object.training.cases(newdata).x, _prior(object, prior), dimensions)


@predict.register
def _predict_qda(
    object: QdaFit,
    newdata: DataLike | MatrixLike | None = None,
    prior: VectorLike | None = None,
    method: str = "plug-in",
) -> RList:
    """A list of each row's `class_` and its `posterior` probabilities.

    prior, method
        As for lda.
    """
    match_arg(method, ["plug-in"], "method")
    return object.classify(object.training.cases(newdata).x, _prior(object, prior))


def _prior(fit: DiscriminantFit, prior: VectorLike | None) -> Floats:
    given = read_prior(prior, fit.groups)
    return fit.prior.values if given is None else given
