"""`survfit`: Kaplan-Meier curves, and the curves of a Cox model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError, match_arg
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.core.p_values import critical_value
from rstyle.models.survival.cox_curves import cox_curves
from rstyle.models.survival.cox_result import CoxFit
from rstyle.models.survival.curves_result import SurvivalCurves
from rstyle.models.survival.reading import SurvivalData, read_survival
from rstyle.models.survival.surv import SurvivalTimes
from rstyle.numerics.survival.curves import Curve, confidence_limits, counts_by_stratum
from rstyle.numerics.survival.kaplan_meier import estimates
from rstyle.numerics.survival.risk_sets import RiskSets
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike

T = TypeVar("T")

_SCALES = ["log", "log-log", "plain", "none", "logit", "arcsin"]
_TYPES = {"kaplan-meier": (1, 1), "fleming-harrington": (2, 1), "fh2": (2, 2)}


@fitting_function
def survfit(
    formula: FormulaLike | CoxFit,
    data: DataLike | None = None,
    *,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    newdata: DataLike | None = None,
    stype: int | None = None,
    ctype: int | None = None,
    robust: bool | None = None,
    timefix: bool | None = None,
    se_fit: bool = True,
    conf_int: NumberLike = 0.95,
    conf_type: str = "log",
    type: str | None = None,
) -> SurvivalCurves:
    """Estimate survival curves, from data or from a Cox model.

    Parameters
    ----------
    formula : str or CoxFit
        Such as "Surv(time, status) ~ sex", with a curve for each group; "~ 1" gives one curve.
    data, weights, subset, na_action
        As for `lm`.
    newdata : DataFrame, optional
        The rows to give a Cox model's curves for; by default, one at its `means`. It may come
        second, in place of `data`.
    stype : {1, 2}, optional
        Survival as Kaplan and Meier's product, or as exp(-hazard), which a Cox model always uses.
    ctype : {1, 2}, optional
        The hazard without or with a correction for ties. A Cox model follows its `ties`.
    robust : bool, optional
        Whether errors are by the jackknife, not Greenwood's: by default, with fractional weights.
    timefix : bool, default True
        Whether times that differ only by rounding are tied.
    se_fit : bool
        Whether to give standard errors and confidence limits.
    conf_int, conf_type
        The limits' level, and their scale: "log", "log-log", "plain", "logit", "arcsin" or "none".
    type : {"kaplan-meier", "fleming-harrington", "fh2"}, optional
        Older names for `stype` and `ctype`.

    Returns
    -------
    SurvivalCurves
        For `summary`, `quantile`, `plot` and `lines`.

    Examples
    --------
    >>> survfit("Surv(time, status) ~ sex", data("lung")).n
    [1] 138  90
    """
    if type is not None:
        if stype is not None or ctype is not None:
            raise RError("give either 'type', or 'stype' and 'ctype'")
        stype, ctype = _TYPES[match_arg(type, list(_TYPES), "type")]
    from_hazard, split_ties = _is_second(stype, "stype"), _is_second(ctype, "ctype")
    scale, call = match_arg(conf_type, _SCALES, "conf_type"), match_call()
    if not (level := number(conf_int, "conf_int")):
        level, scale = 0.95, "none"
    critical, with_errors = critical_value(level, np.inf), flag(se_fit, "se_fit")

    if isinstance(formula, CoxFit):
        unused = (weights, subset, na_action, robust, timefix, None if newdata is None else data)
        if from_hazard is False or any(each is not None for each in unused):
            raise RError(
                "a Cox model's curves take only 'newdata', 'ctype', 'se_fit', 'conf_int', "
                "'conf_type' and stype=2"
            )
        if "data" in call.by_position:
            call, newdata = _with_newdata(call), data
        elif data is not None:
            raise RError("give the rows for a Cox model's curves as 'newdata', not 'data'")
        curves, groups, subjects = cox_curves(formula, newdata, with_errors, split_ties)
        form, omitted, robust, sets = None, None, False, formula.sets
    else:
        if newdata is not None or isinstance(formula, SurvivalTimes):
            raise RError(
                'survfit() takes a formula such as "Surv(time, status) ~ 1", or a Cox model'
            )
        training = read_survival(formula, data, subset, na_action, weights=weights)
        robust = training.has_fractional_weights if robust is None else flag(robust, "robust")
        sets, groups = _grouped(training, timefix is None or flag(timefix, "timefix"))
        curves = _curves(sets, training.row_weights, bool(from_hazard), bool(split_ties), robust)
        form = "right" if sets.follow_up.start is None else "counting"
        omitted, subjects = training.omitted, None

    start = sets.follow_up.stop if sets.follow_up.start is None else sets.follow_up.start
    return SurvivalCurves(
        call=call,
        curves=tuple(_finished(each, with_errors, critical, scale, robust) for each in curves),
        groups=groups,
        subjects=subjects,
        type=form,
        logse=not robust,
        conf_int=level,
        conf_type=scale,
        t0=min(0.0, float(start.min())),
        omitted=omitted,
    )


def _is_second(choice: int | None, argument: str) -> bool | None:
    if choice is not None and count(choice, argument) not in (1, 2):
        raise RError(f"'{argument}' must be 1 or 2")
    return None if choice is None else count(choice, argument) == 2


def _with_newdata(call: Call) -> Call:
    """The call with its second argument under the name that it has for a Cox model."""

    def renamed(arguments: Mapping[str, T]) -> dict[str, T]:
        return {"newdata" if name == "data" else name: x for name, x in arguments.items()}

    origin = replace(call.origin, values=renamed(call.origin.values), variables={})
    return replace(call, arguments=renamed(call.arguments), origin=origin, by_position=("formula",))


def _grouped(training: SurvivalData, timefix: bool) -> tuple[RiskSets, list[str] | None]:
    times = training.follow_up(timefix)
    if training.clusters is not None or training.offset is not None:
        raise RError("survfit() takes no cluster() or offset() terms")
    if not training.variables:
        return RiskSets(times), None
    groups = training.groups(training.variables)
    names = list(groups.levels) if len(groups.levels) > 1 else None
    return RiskSets(times, groups.codes.astype(np.intp)), names


def _curves(
    sets: RiskSets, weights: np.ndarray, from_hazard: bool, split_ties: bool, robust: bool
) -> list[Curve]:
    if robust and split_ties:
        raise RError("robust errors, as for fractional weights, need ctype=1; or give robust=False")
    found = estimates(sets, weights, from_hazard=from_hazard, split_ties=split_ties, robust=robust)
    return [
        curve._replace(estimates={k: v[sets.of_stratum(s), None] for k, v in found.items()})
        for s, curve in enumerate(counts_by_stratum(sets, weights))
    ]


def _finished(curve: Curve, with_errors: bool, critical: float, scale: str, robust: bool) -> Curve:
    """With confidence limits. As in R, a robust error is that of survival, not of its logarithm."""
    found = dict(curve.estimates)
    if not with_errors:
        return curve._replace(estimates={name: found[name] for name in ("surv", "cumhaz")})
    if scale != "none":
        reach = critical * np.where(robust & (curve.surv == 0), 0, found["std_err"])
        found["lower"], found["upper"] = confidence_limits(curve.surv, reach, scale)
    if robust:
        found["std_err"] = found["std_err"] * curve.surv
    return curve._replace(estimates=found)
