"""`Surv`: censored times, the response of every survival model."""

from functools import partial

import numpy as np

from rstyle.base.arguments import doubles, number, without_time_class
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_numbers
from rstyle.formulas.predvars import Predvar, makepredictcall
from rstyle.numerics.survival.risk_sets import FollowUp
from rstyle.objects import Factor, Matrix, Vector, as_r, report
from rstyle.objects.protocol import extract
from rstyle.typing import NumberLike, VectorLike

_COLUMNS = {
    "right": ["time", "status"],
    "left": ["time", "status"],
    "counting": ["start", "stop", "status"],
}


class SurvivalTimes(Matrix):
    """A matrix of times and statuses, whose rows print and subset as single values."""

    r_class = "Surv"

    @classmethod
    def of(cls, values: np.ndarray, left: bool = False) -> "SurvivalTimes":
        type = "counting" if values.shape[1] == 3 else "left" if left else "right"
        return cls(values, "double", [None, _COLUMNS[type]], None, {"type": type})


def Surv(
    time: VectorLike,
    time2: VectorLike | None = None,
    event: VectorLike | None = None,
    type: str | None = None,
    origin: NumberLike = 0,
) -> SurvivalTimes:
    """Censored times: `Surv(time, event)`, or `Surv(start, stop, event)` for rows that enter late.

    Parameters
    ----------
    time, time2 : vector
        The time of the event or of censoring; or the start and the stop of the time at risk.
    event : vector, optional
        False and True, 0 and 1, or 1 and 2, for censored and not. By default none is censored.
    type : {"right", "left", "counting"}, optional
        Which form is meant. With "left", for `survreg`, a censored time is an upper bound.
    origin : float
        What to subtract from the times.

    Returns
    -------
    SurvivalTimes
        A matrix, for the left side of a formula. A `+` marks a censored time.

    Examples
    --------
    >>> Surv(c(5, 8, 12), c(1, 0, 1))
    [1]  5   8+ 12
    """
    return _coded(False, time, time2, event, type, origin)


@makepredictcall(Surv)
def _predvar(
    result: SurvivalTimes,
    time: VectorLike,
    time2: VectorLike | None = None,
    event: VectorLike | None = None,
    *args: object,
    **kwargs: object,
) -> Predvar:
    """A status of 1 keeps its meaning in new rows, even if none of them has a 0 or a 2."""
    status = time2 if event is None else event
    return partial(_coded, status is not None and _counts_from_one(doubles(status)))


def _coded(
    from_one: bool,
    time: VectorLike,
    time2: VectorLike | None = None,
    event: VectorLike | None = None,
    type: str | None = None,
    origin: NumberLike = 0,
) -> SurvivalTimes:
    """`Surv`, with `from_one` to say whether a status of only 1s means censored."""
    if event is None:
        time2, event = None, time2
    form = "right" if time2 is None else "counting"
    type = match_arg(type or form, list(_COLUMNS), "type")
    if _COLUMNS[type] != _COLUMNS[form]:
        raise RError(f'Surv() has the wrong number of arguments for type "{type}"')
    given = {"time": time} if time2 is None else {"time": time, "time2": time2}
    times = [doubles(without_time_class(x), name) for name, x in given.items()]
    status = np.ones(len(times[0])) if event is None else _status(event, from_one)
    if any(len(each) != len(status) for each in times):
        lengths = " and ".join(str(len(each)) for each in (*times, status))
        raise RError(f"time and status are different lengths: {lengths}")
    values = np.array([*times, status], dtype=np.float64).T
    values[:, :-1] -= number(origin, "origin")
    if form == "counting" and (is_empty := values[:, 0] >= values[:, 1]).any():
        warn("Stop time must be > start time, NA created")
        values[is_empty, 0] = np.nan
    return SurvivalTimes.of(values, type == "left")


def _counts_from_one(status: np.ndarray) -> bool:
    return bool(np.fmax.reduce(status, initial=0) == 2)


def _status(event: VectorLike, from_one: bool) -> np.ndarray:
    cells = as_r(event)
    if isinstance(cells, Factor) or getattr(cells, "kind", None) == "character":
        raise RError(
            "the status must be logical or numeric: say which value is the event, as in "
            'Surv(time, status == "dead")'
        )
    status = doubles(cells, "event")
    status = status - (_counts_from_one(status) or (from_one and bool(status.all())))
    is_valid = (status == 0) | (status == 1)
    if not (is_valid | np.isnan(status)).all():
        warn("Invalid status value, converted to NA")
    return np.where(is_valid, status, np.nan)


def is_left_censored(response: object) -> bool:
    return isinstance(response, Matrix) and response.attributes.get("type") == "left"


def follow_up_of(response: object, allow_left: bool = False) -> FollowUp:
    """The times in a model's response, which must have come from `Surv`."""
    if not isinstance(response, Matrix) or response.attributes.get("type") not in _COLUMNS:
        raise RError('the response must be a survival object, as in "Surv(time, status) ~ x"')
    if is_left_censored(response) and not allow_left:
        raise RError("only survreg() takes left-censored times")
    *start, stop, status = np.asfortranarray(response.values).T
    return FollowUp(start[0] if start else None, stop, status == 1)


@extract.register
def _extract(x: SurvivalTimes, key: object, drop: bool | None = None) -> object:
    plain = Matrix(x.values, x.kind, x.dimnames)
    rows, columns = key if isinstance(key, tuple) else (key, slice(None))
    if not (isinstance(columns, slice) and columns == slice(None)):
        return extract(plain, key, drop)
    return SurvivalTimes.of(extract(plain, (rows, columns), False).values, is_left_censored(x))


@report.register
def _report(x: SurvivalTimes, digits: int | None = None) -> str:
    *times, status = x.values.T
    marks = np.select([status == 1, status == 0], [" ", "-" if is_left_censored(x) else "+"], "?")
    texts = [format_numbers(each, digits) for each in times]
    if len(times) == 1:
        cells = [time + mark for time, mark in zip(texts[0], marks)]
    else:
        cells = [f"({a},{b}{mark.strip()}]" for a, b, mark in zip(*texts, marks)]
    return report(Vector(np.array(cells, dtype=object), "character"), quote=False)
