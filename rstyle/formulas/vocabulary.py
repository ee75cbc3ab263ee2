"""Words that every formula knows, beyond rstyle's own functions."""

from typing import Any, TypeVar

import numpy as np

from rstyle.base.arguments import doubles, non_missing
from rstyle.formulas.bases import splines
from rstyle.formulas.coding.choice import C
from rstyle.formulas.predvars import makepredictcall
from rstyle.objects import Matrix
from rstyle.objects.protocol import detached
from rstyle.typing import VectorLike

T = TypeVar("T")

_FROM_PATSY = frozenset({
    "center", "standardize", "cr", "cc", "te",
    "Treatment", "Sum", "Helmert", "Poly", "Diff", "ContrastMatrix",
})  # fmt: skip


def I(x: T) -> T:  # noqa: E743
    """`x` as it is. Inside it, a formula's operators are arithmetic again.

    >>> colnames(model_matrix("~ I(x^2) - 1", data_frame(x=[1, 2])))
    [1] "I(x^2)"
    """
    return detached(x)


def offset(object: T) -> T:
    """A term whose coefficient is fixed at 1."""
    return detached(object)


def bs(
    x: VectorLike,
    *args: Any,
    include_intercept: bool | None = None,
    lower_bound: float | None = None,
    upper_bound: float | None = None,
    **options: Any,
) -> Matrix:
    """R's `bs`, which in a formula also takes patsy's names for its arguments."""
    if include_intercept is not None:
        options["intercept"] = include_intercept
    if lower_bound is not None or upper_bound is not None:
        known = non_missing(doubles(x))
        options["Boundary_knots"] = [
            known.min() if lower_bound is None else lower_bound,
            known.max() if upper_bound is None else upper_bound,
        ]
    return splines.bs(x, *args, **{name.replace(".", "_"): v for name, v in options.items()})


makepredictcall(bs)(splines.spline_predvar)

_WORDS: dict[str, Any] = {
    "np": np, "C": C, "offset": offset, "bs": bs, "T": True, "F": False,
    "treatment": "contr.treatment", "helmert": "contr.helmert", "SAS": "contr.SAS",
}  # fmt: skip


def formula_word(name: str) -> Any:
    """What `name` means in any formula, or None."""
    if name in _FROM_PATSY:
        import patsy

        return getattr(patsy, name)
    return _WORDS.get(name)
