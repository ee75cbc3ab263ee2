"""caret's `trainControl`, and the resamples and seeds that it describes."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import as_elements, count, counts, doubles, flag, number, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import number_label
from rstyle.models.caret import splitting
from rstyle.models.caret.metrics import defaultSummary
from rstyle.models.resampling.loop import Resample
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream
from rstyle.objects import Factor, RList, Vector, as_r
from rstyle.objects.storage import LONGEST
from rstyle.typing import FunctionLike, ListLike, NumberLike, VectorLike

_METHODS = ("boot", "boot632", "cv", "repeatedcv", "LOOCV", "LGOCV", "timeslice", "oob", "none")
_SEED_RANGE = 1_000_000


def trainControl(
    method: str = "boot",
    number: NumberLike | None = None,
    repeats: NumberLike | None = None,
    p: NumberLike = 0.75,
    search: str = "grid",
    initialWindow: NumberLike | None = None,
    horizon: NumberLike = 1,
    fixedWindow: bool = True,
    skip: NumberLike = 0,
    verboseIter: bool = False,
    returnData: bool = True,
    returnResamp: str = "final",
    savePredictions: bool | str = False,
    classProbs: bool = False,
    summaryFunction: Callable[..., VectorLike] = defaultSummary,
    selectionFunction: FunctionLike = "best",
    preProcOptions: ListLike = (),
    sampling: str | None = None,
    index: ListLike | None = None,
    indexOut: ListLike | None = None,
    *,
    seeds: ListLike | None = None,
    allowParallel: bool = True,
) -> RList:
    """How `train` resamples the data, scores each candidate and chooses among them.

    Parameters
    ----------
    method : str
        "boot", "cv", "repeatedcv", "LOOCV", "LGOCV" (random splits), "timeslice", "oob" (a
        forest's own estimate), "boot632" (Efron's blend with the training error) or "none".
    number, repeats, p
        The number of folds (10) or of resamples (25); how often "repeatedcv" repeats; and the
        share that "LGOCV" trains on.
    search : {"grid", "random"}
        Whether the candidates, without a `tuneGrid`, are a grid or `tuneLength` random draws.
    initialWindow, horizon, fixedWindow, skip
        For "timeslice"; see `createTimeSlices`.
    verboseIter : bool
        Whether to print a line before and after each fit.
    returnData, returnResamp, savePredictions
        Whether to keep the data; and each resample's measures and its predictions, for "all" the
        candidates, the "final" one or "none".
    classProbs : bool
        Whether to predict the classes' probabilities too, as `twoClassSummary` needs.
    summaryFunction : function
        Gives the named measures of one resample, as `defaultSummary` does.
    selectionFunction : str or function
        "best"; or the simplest candidate within "oneSE" or a "tolerance" of 1.5% of the best; or
        a function of the sorted results, the metric and `maximize` that gives a row's position.
    preProcOptions : dict
        Further arguments for `preProcess`.
    sampling : {"down", "up"}, optional
        Makes the classes equally common in each set of training rows.
    index, indexOut : list, optional
        Each resample's training rows, and its test rows if those are not all the others.
    seeds : list, optional
        For each resample a seed for each fit, and then one for the final fit.
    allowParallel : bool
        Whether fits may run on threads, which never changes the results.

    Returns
    -------
    RList

    Examples
    --------
    >>> trainControl("cv").number
    10
    """
    # As in caret, any case will do, but only "cv" in lower case changes the default number.
    is_ten_fold = "cv" in str(method)
    method = next((each for each in _METHODS if each.lower() == str(method).lower()), method)
    method = match_arg(method, _METHODS, "method")
    if repeats is not None and method != "repeatedcv":
        warn("`repeats` has no meaning for this resampling method.")
    control = RList(
        {
            "method": method,
            "number": (10 if is_ten_fold else 25) if number is None else number,
            "repeats": 1 if repeats is None else repeats,
            "search": search,
            "p": p,
            "initialWindow": initialWindow,
            "horizon": horizon,
            "fixedWindow": fixedWindow,
            "skip": skip,
            "verboseIter": verboseIter,
            "returnData": returnData,
            "returnResamp": returnResamp,
            "savePredictions": savePredictions,
            "classProbs": classProbs,
            "summaryFunction": summaryFunction,
            "selectionFunction": selectionFunction,
            "preProcOptions": preProcOptions,
            "sampling": sampling,
            "index": index,
            "indexOut": indexOut,
            "seeds": seeds,
            "allowParallel": allowParallel,
        }
    )
    Control.read(control)
    return control


@dataclass(frozen=True, eq=False, kw_only=True)
class Control:
    """That list, checked. As in R it stays a plain list until it is used, so it can be edited."""

    method: str
    number: int
    repeats: int
    p: float
    search: str
    initialWindow: Any
    horizon: Any
    fixedWindow: Any
    skip: Any
    verboseIter: bool
    returnData: bool
    returnResamp: str
    savePredictions: str
    classProbs: bool
    summaryFunction: Callable[..., VectorLike]
    selectionFunction: FunctionLike
    preProcOptions: dict[str, Any]
    sampling: str | None
    index: ListLike | None
    indexOut: ListLike | None
    seeds: ListLike | None
    allowParallel: bool

    @classmethod
    def read(cls, control: object) -> Self:
        listed = as_r(control)
        if not isinstance(listed, RList) or "summaryFunction" not in listed:
            raise wrong_type(control, "trControl", "the result of trainControl()")
        given: dict[str, Any] = {each.name: None for each in fields(cls)} | dict(listed.items())
        given["search"] = match_arg(given["search"], ["grid", "random"], "search")
        if given.keys() - {each.name for each in fields(cls)}:
            raise RError("'trControl' has an element that trainControl() does not give")
        if as_r(given["savePredictions"]).kind == "logical":
            given["savePredictions"] = "all" if given["savePredictions"] else "none"
        for name in ("returnResamp", "savePredictions"):
            given[name] = match_arg(given[name], ("all", "final", "none"), name)
        for name in ("verboseIter", "returnData", "classProbs", "allowParallel"):
            given[name] = flag(given[name], name)
        given["method"] = match_arg(given["method"], _METHODS, "method")
        given["number"] = count(given["number"], "number", least=1 + ("cv" in given["method"]))
        given["repeats"] = count(given["repeats"], "repeats", least=1)
        given["p"] = number(given["p"], "p")
        given["preProcOptions"] = dict(as_elements(as_r(given["preProcOptions"])).items())
        if given["sampling"] is not None:
            given["sampling"] = match_arg(given["sampling"], ("down", "up"), "sampling")
        if not callable(given["summaryFunction"]):
            raise wrong_type(given["summaryFunction"], "summaryFunction", "a function")
        if not callable(rule := given["selectionFunction"]):
            choices = ("best", "oneSE", "tolerance")
            given["selectionFunction"] = match_arg(rule, choices, "selectionFunction")
        return cls(**given)

    def resamples(self, y: Factor | Vector) -> dict[str, Resample]:
        """Each resample by its name. They are drawn under a seed that comes from the stream."""
        with stream.private(int(sample_indices(LONGEST, 1)[0]) + 1):
            return self.draw(y)

    def draw(self, y: Factor | Vector) -> dict[str, Resample]:
        """Each resample by its name, from the stream as it stands."""
        index, held_out = (self.index, self.indexOut) if self.index is not None else self._draw(y)
        train = _row_sets(index, len(y), "index")
        names = as_elements(as_r(index)).keys()
        if not all(names):
            names = splitting.numbered("Resample", train).keys()
        if held_out is None:
            return {name: Resample.of(rows, len(y)) for name, rows in zip(names, train)}
        if len(test := _row_sets(held_out, len(y), "indexOut")) != len(train):
            raise RError("'index' and 'indexOut' must have the same number of elements")
        return dict(zip(names, map(Resample, train, test)))

    def _draw(self, y: Factor | Vector) -> tuple[Any, Any]:
        match self.method:
            case "boot" | "boot632":
                return splitting.createResample(y, self.number), None
            case "cv":
                return splitting.createFolds(y, self.number, returnTrain=True), None
            case "repeatedcv":
                return splitting.createMultiFolds(y, self.number, self.repeats), None
            case "LOOCV":
                return splitting.createFolds(y, len(y), returnTrain=True), None
            case "LGOCV":
                return splitting.createDataPartition(y, self.number, self.p), None
            case "timeslice":
                window = (self.initialWindow, self.horizon, self.fixedWindow, self.skip)
                slices = splitting.createTimeSlices(y, *window)
                return slices["train"], slices["test"]
        return RList({self.method: Vector(np.arange(1, len(y) + 1))}), None

    def draw_seeds(self, resamples: int, fits: int) -> tuple[np.ndarray, int]:
        """A row of seeds for each resample, and the seed of the final fit."""
        if self.seeds is None:
            drawn = sample_indices(_SEED_RANGE, resamples * fits + 1) + 1
            return drawn[:-1].reshape(resamples, fits), int(drawn[-1])
        *given, last = (doubles(each, "seeds").astype(np.int64) for each in as_r(self.seeds))
        if len(given) < resamples or any(len(each) < fits for each in given[:resamples]):
            raise RError(f"'seeds' must be {resamples} vectors of {fits} seeds, and then one more")
        return np.array([each[:fits] for each in given[:resamples]]), int(last[0])

    def description(self, resamples: int) -> str:
        """caret's words for the resampling."""
        window = "a" if self.fixedWindow else "no"
        return {
            "boot": f"Bootstrapped ({resamples} reps)",
            "cv": f"Cross-Validated ({self.number} fold)",
            "repeatedcv": f"Cross-Validated ({self.number} fold, repeated {self.repeats} times)",
            "LOOCV": "Leave-One-Out Cross-Validation",
            "LGOCV": "Repeated Train/Test Splits Estimated "
            f"({resamples} reps, {number_label(round(100 * self.p, 1))}%)",
            "timeslice": "Rolling Forecasting Origin Resampling "
            f"({int(self.horizon)} held-out with {window} fixed window)",
            "oob": "Out of Bag Resampling",
            "none": "None",
        }[self.method.removesuffix("632")]


def _row_sets(index: object, rows: int, argument: str) -> list[np.ndarray]:
    if not isinstance(listed := as_r(index), RList | None) and not isinstance(index, list | tuple):
        raise wrong_type(listed, argument, "a list with the rows of each resample")
    sets = [counts(each, argument) - 1 for each in as_elements(index, argument)]
    if not sets or not all(len(each) and each.min() >= 0 and each.max() < rows for each in sets):
        raise RError(f"each element of '{argument}' must hold positions from 1 to {rows}")
    return sets
