"""Local regression, by scikit-misc, which wraps the same published program as R does.

The library has traps, which this module keeps from its callers. It reads a matrix by columns, turns
warnings into errors, crashes on a neighbourhood without points, and ends the process if it cannot
have a table of (training rows) x (new rows) numbers, even where it makes no use of them.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress

if TYPE_CHECKING:
    from scipy.interpolate import PPoly
    from skmisc.loess import loess

_CELLS_PER_PREDICTION = 2**25
_MOST_WORKSPACE_CELLS = 2**28
_WARNINGS = ("singularit", "condition number", "pseudoinverse", "neighborhood", "memory")
_SAMPLES = np.array([0.05, 0.35, 0.65, 0.95])


class Settings(NamedTuple):
    """Under R's names. `iterations` is 1 unless the fit is robust."""

    span: float
    degree: int
    parametric: tuple[bool, ...]
    drop_square: tuple[bool, ...]
    iterations: int = 1
    surface: str = "interpolate"
    statistics: str = "approximate"
    trace_hat: str = "exact"
    cell: float = 0.2


def polynomial_terms(predictors: int, degree: int, squares_dropped: int = 0) -> int:
    """The number of coefficients in each local fit."""
    return math.comb(predictors + degree, degree) - squares_dropped


class Statistics(NamedTuple):
    """What inference needs. `leverages` are known only with an exact trace."""

    trace: float
    one_delta: float
    two_delta: float
    scale: float
    leverages: np.ndarray


@dataclass(frozen=True, eq=False)
class LocalRegression:
    """Of `y` on the columns of `x`, which are already on a common scale.

    The fit takes linear time. The statistics take quadratic time, so they wait until they are read.
    """

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    settings: Settings

    def __post_init__(self) -> None:
        rows, columns = self.x.shape
        terms = polynomial_terms(columns, self.settings.degree, sum(self.settings.drop_square))
        if self._neighbours < max(terms, 2):
            raise RError(
                f"span is too small: {self._neighbours} of the {rows} points are in each "
                f"neighbourhood, and the local polynomial has {terms} coefficients"
            )
        if self.settings.statistics == "exact":
            self._require_workspace("exact statistics")

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_quick"}

    @property
    def _neighbours(self) -> int:
        return min(len(self.x), int(len(self.x) * self.settings.span + 1e-5))

    def _require_workspace(self, purpose: str) -> None:
        rows, columns = self.x.shape
        if (columns + 1) * self._neighbours * rows > _MOST_WORKSPACE_CELLS:
            raise RError(
                f"{purpose} of a local regression on {rows:,} rows would need over 2 GiB; "
                "use fewer rows or a smaller span"
            )

    def _run(self, statistics: str = "approximate", trace_hat: str = "approximate") -> "loess":
        from skmisc.loess import loess

        span, degree, parametric, drop_square, iterations, surface, _, _, cell = self.settings
        model = loess(
            self.x.T.reshape(self.x.shape).copy(), self.y.copy(), self.weights.copy(), span=span,
            degree=degree, parametric=list(parametric), drop_square=list(drop_square),
            normalize=False,
            family="symmetric" if iterations > 1 else "gaussian", iterations=iterations - 1,
            surface=surface, statistics=statistics, trace_hat=trace_hat, cell=cell,
        )  # fmt: skip
        try:
            model.fit()
        except ValueError as error:
            _warn_or_raise(error)
        return model

    @cached_property
    def _quick(self) -> "loess":
        return self._run()

    @cached_property
    def fitted(self) -> np.ndarray:
        """The surface at each row."""
        return self._quick.outputs.fitted_values.copy()

    @cached_property
    def robustness(self) -> np.ndarray:
        """The weights that robust fitting gave the rows."""
        return self._quick.outputs.robust.copy()

    @cached_property
    def statistics(self) -> Statistics:
        """The trace of the smoother, the degrees of freedom of the residuals, and their scale."""
        model = self._run(self.settings.statistics, self.settings.trace_hat)
        found = model.outputs
        numbers = found.trace_hat, found.one_delta, found.two_delta, found.residual_scale
        return Statistics(*numbers, found.diagonal.copy())

    def covers(self, x: np.ndarray) -> np.ndarray:
        """Which rows can be predicted. An interpolated surface ends where the data do."""
        if self.settings.surface == "direct":
            return np.isfinite(x).all(axis=1)
        return ((x >= self.x.min(axis=0)) & (x <= self.x.max(axis=0))).all(axis=1)

    def at(self, x: np.ndarray) -> np.ndarray:
        """The surface at rows that it `covers`. An interpolated curve also extends its ends."""
        if x.shape[1] == 1 and self.settings.surface == "interpolate":
            return self._cubics(x[:, 0])
        return self._predicted(x, with_errors=False)

    def standard_errors(self, x: np.ndarray) -> np.ndarray:
        """Of the surface, at rows that it `covers`."""
        if self.settings.surface == "interpolate":
            self._require_workspace("standard errors")
        # The library's own scale comes from its quick statistics.
        quick = self._quick.outputs.residual_scale
        return self._predicted(x, with_errors=True) * (quick and self.statistics.scale / quick)

    def of_response(self, y: np.ndarray) -> "LocalRegression":
        """The same smoother on another response."""
        return replace(self, y=y)

    def _predicted(self, x: np.ndarray, with_errors: bool) -> np.ndarray:
        values = np.empty(len(x))
        blocks = row_blocks(len(x), max(1, _CELLS_PER_PREDICTION // len(self.x)))
        for rows in with_progress(blocks, "loess", len(blocks)):
            # A prediction changes the weights that the library keeps, which only these ones use.
            model = self._run() if self.settings.surface == "direct" else self._quick
            block = x[rows].T.reshape(-1, x.shape[1]).copy()
            try:
                found = model.predict(block, stderror=with_errors)
            except ValueError as error:
                raise RError(f"loess cannot predict here: {_text(error)}; raise 'span'") from None
            values[rows] = found.stderr if with_errors else found.values
        return values

    @cached_property
    def _cubics(self) -> "PPoly":
        """An interpolated curve is a cubic between the cuts of its k-d tree; four heights fix each."""
        from scipy.interpolate import PPoly

        ordered = np.sort(self.x[:, 0])
        most = int(len(ordered) * self.settings.span * self.settings.cell)
        breaks = np.unique([ordered[0], *_cuts(ordered, most), ordered[-1]])
        widths = np.diff(breaks)
        points = breaks[:-1] + np.outer(_SAMPLES, widths)
        heights = self._predicted(points.reshape(-1, 1), with_errors=False).reshape(points.shape)
        powers = np.linalg.solve(np.vander(_SAMPLES), heights)
        return PPoly(powers / widths ** np.arange(3, -1, -1)[:, None], breaks)


def _cuts(ordered: np.ndarray, most: int) -> list[float]:
    """Halve rising values, between unequal ones, until no cell has more than `most` points."""
    if len(ordered) <= most or ordered[0] == ordered[-1]:
        return []
    middle = (len(ordered) + 1) // 2
    below, above = (np.searchsorted(ordered, ordered[middle - 1], side) for side in ("left", "right"))
    is_above_nearer = above - middle <= middle - below
    size = above if below == 0 or (is_above_nearer and above < len(ordered)) else below
    return [*_cuts(ordered[:size], most), ordered[size - 1], *_cuts(ordered[size:], most)]


def _text(error: ValueError) -> str:
    message = error.args[0]
    return (message.decode() if isinstance(message, bytes) else message).strip()


def _warn_or_raise(error: ValueError) -> None:
    """The library finishes a fit before it raises what are, in R, only warnings."""
    if not any(words in _text(error) for words in _WARNINGS):
        raise RError(f"loess failed: {_text(error)}") from None
    warn(f"some neighbourhoods have too few distinct points for the span: {_text(error)}")
