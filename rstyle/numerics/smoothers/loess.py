"""Local regression (Cleveland, Grosse and Shyu 1992).

scikit-misc wraps the program that R does, and gives R's least-squares fit, its interpolation and
its degrees of freedom. The rest is done here, because in version 0.5.3 weights put its standard
errors off by 30%, its robust scale by 80% and its direct predictions by 20%. It also reads a matrix
by columns, raises what R only warns of, crashes on an empty neighbourhood, and ends the process if
it cannot have (training rows) x (new rows) numbers, even where it makes no use of them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress

if TYPE_CHECKING:
    from scipy.interpolate import PPoly
    from skmisc.loess import loess

_CELLS_PER_PREDICTION, _CELLS_PER_DIRECT_BLOCK = 2**25, 2**17
_MOST_WORKSPACE_CELLS = 2**28
_WARNINGS = ("singularit", "condition number", "pseudoinverse", "neighborhood", "memory")
_SAMPLES = np.array([0.05, 0.35, 0.65, 0.95])


class Settings(NamedTuple):
    """Under R's names. `parametric` and `drop_square` have a flag for each predictor."""

    span: float
    degree: int
    parametric: tuple[bool, ...]
    drop_square: tuple[bool, ...]
    surface: str = "interpolate"
    statistics: str = "approximate"
    trace_hat: str = "exact"
    cell: float = 0.2

    @property
    def monomials(self) -> list[tuple[int, ...]]:
        """The predictors that are multiplied in each term of a local polynomial."""
        predictors = range(len(self.drop_square))
        dropped = [(j, j) for j in predictors if self.drop_square[j]]
        return [
            term
            for degree in range(self.degree + 1)
            for term in combinations_with_replacement(predictors, degree)
            if term not in dropped
        ]


class Statistics(NamedTuple):
    """Of the smoother matrix. `leverages` are known only with an exact trace."""

    trace: float
    one_delta: float
    two_delta: float
    leverages: np.ndarray


@dataclass(frozen=True, eq=False)
class LocalRegression:
    """By weighted least squares, of `y` on the columns of `x`, which are on a common scale.

    An interpolated fit takes linear time. Its statistics take quadratic time, so they wait until
    they are read.
    """

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    settings: Settings

    def __post_init__(self) -> None:
        if self._neighbours < max(terms := len(self.settings.monomials), 2):
            raise RError(
                f"span is too small: {max(self._neighbours, 0)} of the {len(self.x)} points are in "
                f"each neighbourhood, and the local polynomial has {terms} coefficients"
            )

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_model"}

    def of_response(self, y: np.ndarray) -> "LocalRegression":
        """The same smoother on another response."""
        return replace(self, y=y)

    @cached_property
    def fitted(self) -> np.ndarray:
        """The surface at each row."""
        return self._model.outputs.fitted_values.copy()

    @cached_property
    def statistics(self) -> Statistics:
        if self.settings.statistics == "exact":
            self._require_workspace("exact statistics")
        model = self._run(self.settings.statistics, self.settings.trace_hat)
        found = model.outputs  # Its arrays are the model's memory.
        return Statistics(found.trace_hat, found.one_delta, found.two_delta, found.diagonal.copy())

    def covers(self, x: np.ndarray) -> np.ndarray:
        """Which rows can be predicted. An interpolated surface ends where the data do."""
        if self._is_direct:
            return np.isfinite(x).all(axis=1)
        return ((x >= self.x.min(axis=0)) & (x <= self.x.max(axis=0))).all(axis=1)

    def at(self, x: np.ndarray) -> np.ndarray:
        """The surface at rows that it `covers`. An interpolated curve also extends its ends."""
        if self._is_direct:
            return np.concatenate([[], *(rows @ self.y for rows in self._direct_operator(x))])
        return self._cubics(x[:, 0]) if x.shape[1] == 1 else self._interpolated(x)

    def variances(self, x: np.ndarray, precisions: np.ndarray) -> np.ndarray:
        """Of the surface at rows that it `covers`, if `y` has variances of 1 / `precisions`."""
        inverses = 1 / np.where(precisions > 0, precisions, np.inf)
        if self._is_direct:
            return np.concatenate([[], *(rows**2 @ inverses for rows in self._direct_operator(x))])
        is_unweighted = (self.weights == 1).all() and (precisions == 1).all()
        if is_unweighted and (scale := self._model.outputs.residual_scale) > 0:
            self._require_workspace("standard errors")
            return np.square(self._interpolated(x, errors=True) / scale)
        total, rows = np.zeros(len(x)), len(self.x)
        for row in with_progress(range(rows), "standard errors", rows):
            alone = self.of_response(np.eye(1, rows, row)[0])
            total += np.square(alone._interpolated(x)) * inverses[row]
        return total

    @property
    def _is_direct(self) -> bool:
        return self.settings.surface == "direct"

    @property
    def _neighbours(self) -> int:
        return min(math.floor(len(self.x) * self.settings.span + 1e-5), len(self.x))

    def _require_workspace(self, purpose: str) -> None:
        rows, columns = self.x.shape
        if (columns + 1) * self._neighbours * rows > _MOST_WORKSPACE_CELLS:
            raise RError(
                f"{purpose} of a local regression on {rows:,} rows would need over 2 GiB; "
                "use fewer rows or a smaller span"
            )

    @cached_property
    def _model(self) -> "loess":
        return self._run("approximate", "approximate")

    def _run(self, statistics: str, trace_hat: str) -> "loess":
        from skmisc.loess import loess

        settings = self.settings
        model = loess(
            _by_columns(self.x), self.y.copy(), self.weights.copy(), span=settings.span,
            degree=settings.degree, parametric=list(settings.parametric),
            drop_square=list(settings.drop_square), normalize=False, surface=settings.surface,
            statistics=statistics, trace_hat=trace_hat, cell=settings.cell,
        )  # fmt: skip
        try:
            model.fit()
        except ValueError as error:
            if not any(words in _text(error) for words in _WARNINGS):
                raise RError(f"loess failed: {_text(error)} Try a larger 'span'.") from None
            # The fit is finished even so.
            warn(f"some neighbourhoods have too few distinct points for the span: {_text(error)}")
        return model

    def _interpolated(self, x: np.ndarray, errors: bool = False) -> np.ndarray:
        values = np.empty(len(x))
        blocks = row_blocks(len(x), max(1, _CELLS_PER_PREDICTION // len(self.x)))
        for rows in with_progress(blocks, "loess", len(blocks)):
            try:
                found = self._model.predict(_by_columns(x[rows]), stderror=errors)
            except ValueError as error:
                raise RError(f"loess cannot predict here: {_text(error)}") from None
            values[rows] = found.stderr if errors else found.values
        return values

    @cached_property
    def _breaks(self) -> np.ndarray:
        """The ends of one predictor, and the cuts of its k-d tree."""
        ordered = np.sort(self.x[:, 0])
        most = int(len(ordered) * self.settings.span * self.settings.cell)
        return np.unique([ordered[0], *_cuts(ordered, most), ordered[-1]])

    @cached_property
    def _cubics(self) -> "PPoly":
        """A curve is a cubic between the cuts of its k-d tree, and four heights fix each one."""
        from scipy.interpolate import PPoly

        breaks, widths = self._breaks, np.diff(self._breaks)
        points = breaks[:-1] + np.outer(_SAMPLES, widths)
        heights = self._interpolated(points.reshape(-1, 1)).reshape(points.shape)
        powers = np.linalg.solve(np.vander(_SAMPLES), heights)
        return PPoly(powers / widths ** np.arange(3, -1, -1)[:, None], breaks)

    def _direct_operator(self, x: np.ndarray, term: int = 0) -> Iterator[np.ndarray]:
        """Blocks of the matrix that takes `y` to a local coefficient, first the height, at `x`."""
        local, farthest = ~np.array(self.settings.parametric), self._neighbours - 1
        blocks = row_blocks(len(x), max(1, _CELLS_PER_DIRECT_BLOCK // len(self.x)))
        for rows in with_progress(blocks, "loess", len(blocks)):
            offsets = self.x - x[rows, None]
            distances = np.linalg.norm(offsets[..., local], axis=2)
            radii = np.partition(distances, farthest)[:, [farthest]]
            radii *= math.sqrt(max(self.settings.span, 1))
            shares = np.divide(distances, radii, np.ones_like(distances), where=distances < radii)
            roots = np.sqrt(self.weights * (1 - shares**3) ** 3)
            terms = [offsets[..., each].prod(axis=2) * roots for each in self.settings.monomials]
            lengths = np.linalg.norm(terms, axis=2, keepdims=True)
            lengths[lengths == 0] = 1
            inverse = np.linalg.pinv(np.moveaxis(terms / lengths, 0, 2), 100 * np.finfo(float).eps)
            yield inverse[:, term] * roots / lengths[term]


def _cuts(ordered: np.ndarray, most: int) -> list[float]:
    """Halve rising values, between unequal ones, until no cell has more than `most` points."""
    if len(ordered) <= most or ordered[0] == ordered[-1]:
        return []
    middle = (len(ordered) + 1) // 2
    below, above = (ordered.searchsorted(ordered[middle - 1], side) for side in ("left", "right"))
    is_above_nearer = above - middle <= middle - below
    size = above if below == 0 or (is_above_nearer and above < len(ordered)) else below
    return [*_cuts(ordered[:size], most), ordered[size - 1], *_cuts(ordered[size:], most)]


def _by_columns(x: np.ndarray) -> np.ndarray:
    return x.T.reshape(x.shape).copy()


def _text(error: ValueError) -> str:
    message = error.args[0]
    return (message.decode() if isinstance(message, bytes) else message).strip()
