"""ROCR's `performance`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd

from rstyle.base.arguments import number, string, wrong_type
from rstyle.errors import RError, did_you_mean
from rstyle.format.nan import mark_undefined
from rstyle.generics import tidy
from rstyle.models.roc.measures import AT_EACH_CUTOFF, OF_WHOLE_RUN
from rstyle.models.roc.prediction import Prediction, Run, Slots
from rstyle.objects import RList, Vector, report
from rstyle.typing import NumberLike

T = TypeVar("T")


@dataclass(frozen=True, repr=False, eq=False)
class Performance(Slots):
    """One measure against another. Each list of values has an element for each run, or none."""

    r_class = "performance"

    x_name: str
    y_name: str
    alpha_name: str
    x_values: RList
    y_values: RList
    alpha_values: RList


def performance(
    prediction_obj: Prediction, measure: str, x_measure: str = "cutoff", **options: NumberLike
) -> Performance:
    """A measure of a classifier's performance, alone or against another, as in ROCR.

    Parameters
    ----------
    prediction_obj
        The result of `prediction`.
    measure, x_measure
        At each cutoff: "acc", "err", "tpr" ("rec", "sens"), "fpr" ("fall"), "tnr" ("spec"), "fnr"
        ("miss"), "ppv" ("prec"), "npv", "pcfall", "pcmiss", "rpp", "rnp", "phi" ("mat"), "mi",
        "chisq", "odds", "lift", "f", "sar" or "cost". As `measure` alone: "auc", "aucpr", "prbe",
        "rch", "ecost", "cal", "mxe" or "rmse".
    **options
        `fpr_stop` for "auc", `alpha` for "f", `cost_fp` and `cost_fn` for "cost", and
        `window_size` for "cal".

    Returns
    -------
    Performance
        R's slots are attributes: `x@y.values[[1]]` is `x.y_values[0]`. `plot` draws it.

    Examples
    --------
    >>> scored = prediction([0.1, 0.3, 0.4, 0.6], [0, 1, 0, 1])
    >>> performance(scored, "auc").y_values[0]
    [1] 0.75
    >>> plot(performance(scored, "tpr", "fpr"))
    """
    if not isinstance(prediction_obj, Prediction):
        raise wrong_type(prediction_obj, "prediction_obj", "the result of prediction()")
    measure, x_measure = string(measure, "measure"), string(x_measure, "x_measure")
    _check(measure, x_measure, options)
    runs, cutoffs = prediction_obj.runs, prediction_obj.cutoffs
    if measure in OF_WHOLE_RUN:
        title, of_run = OF_WHOLE_RUN[measure]
        curves = [_measured(of_run, run, options) for run in runs]
        x = RList(Vector(across) for across, _ in curves if across is not None)
        y = RList(Vector(up) for _, up in curves)
        return Performance("Cutoff" if measure == "cal" else "None", title, "none", x, y, RList())
    (x_name, across), (y_name, up) = AT_EACH_CUTOFF[x_measure], AT_EACH_CUTOFF[measure]
    x, y = (
        RList(Vector(mark_undefined(_measured(each, run, options))) for run in runs)
        for each in (across, up)
    )
    if x_measure == "cutoff":
        return Performance(x_name, y_name, "none", cutoffs, y, RList())
    return Performance(x_name, y_name, "Cutoff", x, y, RList(Vector(c.values) for c in cutoffs))


def _check(measure: str, x_measure: str, options: dict[str, NumberLike]) -> None:
    known = AT_EACH_CUTOFF | OF_WHOLE_RUN
    for name in (measure, x_measure):
        if name not in known:
            raise RError(f"there is no measure {name!r}{did_you_mean(name, known)}")
    if x_measure in OF_WHOLE_RUN or (measure in OF_WHOLE_RUN and x_measure != "cutoff"):
        alone = x_measure if x_measure in OF_WHOLE_RUN else measure
        raise RError(f"{alone!r} can only be the 'measure', with no 'x_measure'")
    taken = {option for name in (measure, x_measure) for option in _options_of(known[name][1])}
    for name in options.keys() - taken:
        raise RError(f"the measure {measure!r} has no option {name!r}{did_you_mean(name, taken)}")


def _options_of(measure: Callable[..., object]) -> list[str]:
    return list(measure.__kwdefaults__ or ())


def _measured(measure: Callable[..., T], run: Run, options: dict[str, NumberLike]) -> T:
    own = {name: number(options[name], name) for name in _options_of(measure) if name in options}
    with np.errstate(all="ignore"):
        return measure(run, **own)


@report.register
def _report(x: Performance, digits: int | None = None) -> str:
    is_curve = len(x.x_values) > 0 and len(x.y_values[0]) > 1
    names = f"'{x.x_name}' vs. '{x.y_name}' (alpha: '{x.alpha_name}')"
    lines = ["A performance instance", "  " + (names if is_curve else f"'{x.y_name}'")]
    if len(x.y_values) > 1:
        lines.append(f"  for {len(x.y_values)} cross validation runs")
    elif is_curve:
        lines.append(f"  with {len(x.y_values[0])} data points")
    return "\n".join(lines)


@tidy.register
def _tidy(x: Performance) -> pd.DataFrame:
    slots = {x.alpha_name: x.alpha_values, x.x_name: x.x_values, x.y_name: x.y_values}
    runs = (
        pd.DataFrame({"run": i + 1} | {name: v[i].values for name, v in slots.items() if len(v)})
        for i in range(len(x.y_values))
    )
    return pd.concat(runs, ignore_index=True)
