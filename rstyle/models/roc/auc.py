"""pROC's `auc` and `ci.auc`."""

from typing import Any

from rstyle.base.arguments import flag
from rstyle.models.roc.area import Auc, AucInterval, Region, confidence_interval
from rstyle.models.roc.multiclass import MulticlassRoc
from rstyle.models.roc.result import Roc
from rstyle.models.roc.roc import as_curve
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike


def auc(
    response: Roc | VectorLike | FormulaLike | None = None,
    predictor: VectorLike | DataLike | None = None,
    *,
    partial_auc: VectorLike = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    allow_invalid_partial_auc_correct: bool = False,
    **options: Any,
) -> Auc:
    """The area under a ROC curve, as in pROC.

    Parameters
    ----------
    response, predictor, **options
        A result of `roc` or `multiclass_roc`, or the arguments of `roc` that make one.
    partial_auc, partial_auc_focus
        Two bounds on the "specificity" or the "sensitivity", for the area between them.
    partial_auc_correct
        Whether to rescale a partial area so that chance gives a half and perfection one.
    allow_invalid_partial_auc_correct
        Whether to give a rescaled area that is below a half, rather than NA.

    Returns
    -------
    Auc
        A float that prints with its description.

    Examples
    --------
    >>> auc([0, 0, 1, 0, 1], [0.1, 0.3, 0.4, 0.6, 0.9], quiet=True)
    Area under the curve: 0.8333
    """
    if isinstance(response, MulticlassRoc) and partial_auc is False:
        return response.auc
    curve = as_curve(response, predictor, **options)
    region = Region.read(curve.region.unit, partial_auc, partial_auc_focus, partial_auc_correct)
    allow_invalid = flag(allow_invalid_partial_auc_correct, "allow_invalid_partial_auc_correct")
    return Auc.of(curve.scores, region, allow_invalid)


def ci_auc(
    response: Roc | Auc | VectorLike | FormulaLike | None = None,
    predictor: VectorLike | DataLike | None = None,
    *,
    conf_level: NumberLike = 0.95,
    method: str | None = None,
    boot_n: NumberLike = 2000,
    boot_stratified: bool = True,
    **options: Any,
) -> AucInterval:
    """A confidence interval for the area under a ROC curve, as in pROC.

    Parameters
    ----------
    response, predictor, **options
        A curve from `roc`, an area from `auc`, or the arguments of `auc` that make one.
    conf_level
        The interval's coverage, as a fraction.
    method
        "delong" or "bootstrap". A partial area always takes the bootstrap.
    boot_n, boot_stratified
        The number of bootstrap samples, and whether each keeps the size of both classes.

    Returns
    -------
    AucInterval
        A vector of the lower limit, the area (or the bootstrap's median) and the upper limit.

    Examples
    --------
    >>> ci_auc(roc("am ~ wt", data("mtcars"), quiet=True))
    95% CI: 0.8389-1 (DeLong)
    """
    area = response.auc if isinstance(response, Roc) else response
    if not isinstance(area, Auc) or options or predictor is not None:
        area = auc(response, predictor, **options)
    return confidence_interval(area, conf_level, method, boot_n, boot_stratified)


ci = ci_auc
