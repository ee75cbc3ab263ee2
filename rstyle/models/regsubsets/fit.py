"""`regsubsets`."""

from dataclasses import replace

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import FormulaData, fitting_function, match_call, read_data
from rstyle.models.regsubsets.result import SubsetsFit, column_names
from rstyle.numerics.subsets.selection import Search
from rstyle.objects import as_vector
from rstyle.objects.labels import as_labels
from rstyle.objects.subscripts import resolve_inside
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, NumberLike, VectorLike

_MOST_COLUMNS, _MOST_OF_EACH_SIZE = 50, 40


@fitting_function
def regsubsets(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    weights: VectorLike | None = None,
    nbest: NumberLike = 1,
    nvmax: NumberLike | None = 8,
    force_in: VectorLike | None = None,
    force_out: VectorLike | None = None,
    intercept: bool = True,
    method: str = "exhaustive",
    really_big: bool = False,
    nested: bool | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> SubsetsFit:
    """The subsets of each size of a regression's columns that leave the least sum of squares.

    Parameters
    ----------
    x, y : matrix and vector, or formula and data
    weights : vector, optional
    nbest : int
        How many subsets of each size to keep.
    nvmax : int or None
        The largest size; None for no limit.
    force_in, force_out : vector, optional
        The columns of the model matrix that are in every subset, or in none: by name, or by
        number without counting the intercept.
    intercept : bool
    method : {"exhaustive", "backward", "forward", "seqrep"}
        "seqrep" is sequential replacement.
    really_big : bool
        Allow an exhaustive search of more than 50 columns with the intercept, or with `nbest`
        over 40. It may never finish.
    nested : bool, optional
        Keep only the sequence that forward or backward selection follows; by default, if `nbest`
        is 1. Otherwise the leading columns, as given, compete too.
    formula, data, subset, na_action
        As in `lm`.

    Returns
    -------
    SubsetsFit
        For `summary`, `coef`, `vcov`, `predict` and `plot`.

    Examples
    --------
    >>> best = regsubsets("Fertility ~ .", data("swiss"))
    >>> coef(best, 2)
    (Intercept)   Education    Catholic
     74.2336892  -0.7883293   0.1109210
    """
    training = read_data(
        x,
        y,
        formula,
        data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        drop_unused_levels=False,
    )
    if training.offset is not None:
        raise RError("regsubsets takes no offset; subtract it from the response")
    names, each = column_names(training), count(nbest, "nbest", least=1)
    has_intercept = not isinstance(training, FormulaData) or training.terms.intercept
    search = Search(
        method=match_arg(method, ["exhaustive", "backward", "forward", "seqrep"], "method"),
        each=each,
        largest=len(names) if nvmax is None else count(nvmax, "nvmax", least=1),
        forced_in=_columns(force_in, names, "force_in"),
        forced_out=_columns(force_out, names, "force_out"),
        intercept=flag(intercept, "intercept") and has_intercept,
        nested=each == 1 if nested is None else flag(nested, "nested"),
    )
    _check(search, len(names), flag(really_big, "really_big"))
    call = replace(match_call(), function="regsubsets.formula" if formula else "regsubsets")
    fit = SubsetsFit.of(training, search, call.as_written())
    if dependent := np.count_nonzero(fit.selection.is_dependent):
        warn(f"{dependent} linear dependencies found")
        if fit.selection.was_reordered:
            print("Reordering variables and trying again:")
    if search.method in ("forward", "backward") and (sizes := _beaten_sizes(fit)):
        warn(f"model with initial ({','.join(sizes)}) variables was better, and is reported")
    return fit


def _beaten_sizes(fit: SubsetsFit) -> list[str]:
    """The sizes at which the best subset is not the one that the search itself chose."""
    best = {len(subset): subset for subset in reversed(fit.selection.subsets)}
    chosen = fit.selection.order
    return [str(n - fit.intercept) for n in sorted(best) if set(best[n]) != set(chosen[:n])]


def _columns(given: VectorLike | None, names: list[str], argument: str) -> tuple[int, ...]:
    """Positions from 0."""
    if given is None:
        return ()
    chosen = resolve_inside(as_vector(given, argument), len(names), as_labels(names), "column")
    if (chosen < 0).any():
        raise RError(f"'{argument}' has a missing value")
    return tuple(np.unique(chosen).tolist())


def _check(search: Search, width: int, really_big: bool) -> None:
    forced = len(search.forced_in)
    if set(search.forced_in) & set(search.forced_out):
        raise RError("a column cannot be in both 'force_in' and 'force_out'")
    if forced + len(search.forced_out) == width:
        raise RError("every column is forced in or out, which leaves nothing to select")
    if search.largest <= forced:
        raise RError(f"'nvmax' must be more than the {forced} columns that are forced in")
    is_big = width + search.intercept > _MOST_COLUMNS or search.each > _MOST_OF_EACH_SIZE
    if search.method == "exhaustive" and is_big and not really_big:
        raise RError(
            "Exhaustive search will be S L O W: give really_big=True, or use method='forward'"
        )
