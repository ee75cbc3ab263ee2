"""Picks coefficients or terms by name or by R's subscripts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.objects import Vector, as_vector
from rstyle.objects.labels import NoSuchName


def positions(names: Sequence[str], wanted: Any, what: str) -> np.ndarray:
    """The positions from 0 of those `wanted`, or with None of all."""
    everything = np.arange(len(names))
    if wanted is None:
        return everything
    key = as_vector(wanted)
    if key.kind == "character":
        for name in key.values:
            if name not in names:
                raise NoSuchName.among(str(name), names, what)
    chosen = as_vector(Vector(everything, "integer", names).r[key]).values
    if np.isnan(chosen).any():
        raise RError(f"the model has only {len(names)} {what}s")
    return chosen.astype(np.intp)
