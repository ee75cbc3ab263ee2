"""The settings of `optim`."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError
from rstyle.numerics.optimisation.problem import Stopping
from rstyle.typing import ListLike

_METHOD_DEFAULTS = {"Nelder-Mead": {"maxit": 500}, "SANN": {"maxit": 10000, "REPORT": 100}}


class Control(NamedTuple):
    """R's `control` list, checked. `parscale` and `ndeps` have a value for each parameter."""

    parscale: np.ndarray
    ndeps: np.ndarray
    trace: int = 0
    fnscale: float = 1.0
    maxit: int = 100
    abstol: float = -math.inf
    reltol: float = Stopping().reltol
    alpha: float = 1.0
    beta: float = 0.5
    gamma: float = 2.0
    REPORT: int = 10
    warn_1d_NelderMead: bool = True
    type: int = 1
    lmm: int = 5
    factr: float = 1e7
    pgtol: float = 0.0
    tmax: int = 10
    temp: float = 10.0

    @classmethod
    def read(cls, control: ListLike | None, size: int, method: str = "BFGS") -> Self:
        """The user's settings over the defaults, for `size` parameters."""
        given = named_settings(control, list(cls._fields))
        settings: dict[str, Any] = {"parscale": np.ones(size), "ndeps": np.full(size, 1e-3)}
        settings |= _METHOD_DEFAULTS.get(method, {})
        settings |= {name: _checked(name, value, size) for name, value in given.items()}
        return cls(**settings)

    @property
    def stopping(self) -> Stopping:
        return Stopping(self.maxit, self.abstol, self.reltol)

    @property
    def report_every(self) -> int:
        """How many iterations lie between lines of the trace, or 0 for no trace."""
        return self.REPORT if self.trace else 0


def _checked(name: str, value: object, size: int) -> object:
    if name in ("parscale", "ndeps"):
        cells = doubles(value, name).copy()
        if len(cells) != size or not (np.isfinite(cells) & (cells != 0)).all():
            raise RError(f"'{name}' must have a finite value, not 0, for each of {size} parameters")
        return cells
    if name in ("trace", "maxit"):
        return count(value, name)
    if name in ("REPORT", "type", "lmm", "tmax"):
        return count(value, name, least=1)
    if name == "warn_1d_NelderMead":
        return flag(value, name)
    if name == "abstol" and np.isinf(doubles(value, name)).all():
        return doubles(value, name).item()
    if (setting := number(value, name)) == 0 and name in ("fnscale", "temp"):
        raise RError(f"'{name}' must not be 0")
    return setting
