"""The solutions along a decreasing sequence of lambdas, for all the rows and for folds."""

from collections.abc import Callable, Iterable, Sequence
from threading import Event
from typing import NamedTuple, TypeVar

import numpy as np

from rstyle.numerics.elastic_net.gaussian import Gaussian
from rstyle.numerics.elastic_net.likelihoods import Binomial, Multinomial, Poisson
from rstyle.numerics.elastic_net.problem import NO_ROWS, DenseOrSparse, Problem, Settings
from rstyle.numerics.elastic_net.solver import OutOfSweeps, Solver, TooManyColumns
from rstyle.numerics.parallel import in_threads, on_one_team, steady_rounding
from rstyle.numerics.progress import with_progress

Fold = TypeVar("Fold")
T = TypeVar("T")

_REWEIGHTED: dict[str, Callable[..., Solver]] = {
    "binomial": Binomial,
    "poisson": Poisson,
    "multinomial": Multinomial,
}
_CELLS_WORTH_THREADS = 200_000
_MOST_COLUMNS_FOR_PRODUCTS = 4000


class Path(NamedTuple):
    """Coefficients on the scale of the data, by linear predictor, lambda and column.

    `beta` has only the `columns` that entered, in increasing order. `limit` names the setting
    that cut the path short, if one did.
    """

    lambdas: np.ndarray
    intercepts: np.ndarray
    beta: np.ndarray
    columns: np.ndarray
    dev_ratios: np.ndarray
    null_deviance: float
    sweeps: int
    limit: str | None

    def at(self, s: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The intercepts and `beta` at other lambdas: linear between ours, constant beyond."""
        if s is None:
            return self.intercepts, self.beta
        first, span = self.lambdas[0], (self.lambdas[0] - self.lambdas[-1]) or 1.0
        knots = (first - self.lambdas) / span
        wanted = ((first - s) / span).clip(0, knots[-1])
        right = knots.searchsorted(wanted)
        left = np.where(knots[right] == wanted, right, right - 1)
        gaps = knots[left] - knots[right]
        share = np.divide(wanted - knots[right], gaps, np.ones(len(s)), where=gaps != 0)
        return (
            self.intercepts[:, left] * share + self.intercepts[:, right] * (1 - share),
            self.beta[:, left] * share[:, None] + self.beta[:, right] * (1 - share[:, None]),
        )

    def link(
        self, x: DenseOrSparse, s: np.ndarray | None, origin: np.ndarray | None = None
    ) -> np.ndarray:
        """The linear predictors by predictor, lambda and row, for rows less any `origin`."""
        intercepts, beta = self.at(s)
        if origin is not None:
            intercepts = intercepts + beta @ origin[self.columns]
        used = x if len(self.columns) == x.shape[1] else x[:, self.columns]
        products = beta.reshape(intercepts.size, len(self.columns)) @ used.T
        eta = products.reshape(*intercepts.shape, x.shape[0])
        eta += intercepts[..., None]
        return eta


@on_one_team
def fit_paths(problem: Problem, settings: Settings, folds: Sequence[slice] = ()) -> list[Path]:
    """The path for all the rows, and then one without each of the `folds` that share them out."""
    steady_rounding(problem.x.size)
    abandoned, (rows, width) = Event(), problem.x.shape
    products, pieces = None, []
    if settings.by_covariance and width <= _MOST_COLUMNS_FOR_PRODUCTS:
        if len(folds) * width <= rows:  # Then they take no more room than the data.
            pieces = over_folds(problem.cross_products, folds, problem)
        products = np.sum(pieces, axis=0) if pieces else problem.cross_products(slice(None))
        squares = products.diagonal()[:-2]
    else:
        squares = problem.moments(problem.weights)[1]
    noise = squares / (problem.weights.sum() or 1.0)

    def without(fold: slice) -> Path:
        weights = problem.weights.copy()
        weights[fold] = 0.0
        solver: Solver
        if settings.family == "gaussian":
            kept = products
            if products is not None and fold != NO_ROWS:
                own = pieces[folds.index(fold)] if pieces else problem.cross_products(fold)
                kept = products - own
            solver = Gaussian(problem, settings, weights, abandoned, kept, noise)
        else:
            solver = _REWEIGHTED[settings.family](problem, settings, weights, abandoned, noise)
        steps = range(settings.nlambda if settings.lambdas is None else len(settings.lambdas))
        is_wide = rows - (fold.stop - fold.start) < width
        return _follow(
            solver, steps if folds else with_progress(steps, "lambda", len(steps)), is_wide
        )

    return over_folds(without, [NO_ROWS, *folds], problem, abandoned)


def over_folds(
    function: Callable[[Fold], T],
    folds: Sequence[Fold],
    problem: Problem,
    abandoned: Event | None = None,
) -> list[T]:
    """`function` of each fold, on threads if the problem is large enough to gain by them."""
    is_large = problem.x.size >= _CELLS_WORTH_THREADS
    results = in_threads(function, folds, abandoned) if is_large else map(function, folds)
    return list(with_progress(results, "folds", len(folds)))


def _follow(solver: Solver, steps: Iterable[int], is_wide: bool) -> Path:
    """Solve at each lambda in turn, until there is little more to explain."""
    settings, control = solver.settings, solver.control
    least = settings.lambda_min_ratio
    if least is None:
        least = 1e-2 if is_wide else 1e-4
    fall = max(least, control.eps) ** (1 / max(settings.nlambda - 1, 1))
    lambdas: list[float] = []
    ratios: list[float] = []
    solutions, limit, current = [], None, 0.0
    for step in steps:
        previous = solver.largest_lambda() if step == 1 and settings.lambdas is None else current
        if settings.lambdas is not None:
            current = settings.lambdas[step] / solver.y_scale
        else:
            current = previous * fall if step else control.big
        solver.admit(settings.alpha * (2 * current - previous))  # The sequential strong rule.
        try:
            solver.solve(current * settings.alpha, current * (1 - settings.alpha))
        except (OutOfSweeps, TooManyColumns) as error:
            limit = "maxit" if isinstance(error, OutOfSweeps) else "pmax"
            break
        entered = solver.candidates.entered[: solver.candidates.entries[0]]
        solutions.append((solver.beta[:, -1].copy(), solver.beta[:, entered]))
        lambdas.append(current * solver.y_scale)
        ratios.append(solver.dev_ratio())
        may_stop = settings.lambdas is None and len(ratios) >= max(control.mnlam, 2)
        if solver.is_saturated or (may_stop and _is_finished(solver, solutions[-1][1], ratios)):
            break
    if settings.lambdas is None and len(lambdas) > 2 and lambdas[2] > 0:
        lambdas[0] = np.exp(2 * np.log(lambdas[1]) - np.log(lambdas[2]))
    intercepts, beta, columns = _unstandardised(solver, solutions)
    return Path(
        lambdas=np.array(lambdas),
        intercepts=intercepts,
        beta=beta,
        columns=columns,
        dev_ratios=np.array(ratios),
        null_deviance=solver.null_deviance,
        sweeps=solver.sweeps,
        limit=limit,
    )


def _is_finished(solver: Solver, beta: np.ndarray, ratios: list[float]) -> bool:
    control = solver.control
    is_full = beta.shape[1] > control.dfmax and np.count_nonzero(beta.any(axis=0)) > control.dfmax
    return bool(is_full) or ratios[-1] > control.devmax or solver.has_levelled(ratios)


def _unstandardised(
    solver: Solver, solutions: list[tuple[np.ndarray, np.ndarray]]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The intercepts, coefficients and columns of a `Path`."""
    entered = solver.candidates.entered[: solver.candidates.entries[0]]
    intercepts = np.zeros((len(solver.beta), len(solutions)))
    beta = np.zeros((*intercepts.shape, len(entered)))
    for step, (constants, slopes) in enumerate(solutions):
        intercepts[:, step], beta[:, step, : slopes.shape[1]] = constants, slopes
    beta *= solver.y_scale / solver.x.scales[entered]
    means = (solver.x.centres + solver.problem.origin)[entered]
    intercepts = intercepts * solver.y_scale - beta @ means
    if len(intercepts) > 1:
        intercepts -= intercepts.mean(axis=0)
    order = np.argsort(entered)
    return intercepts, beta[..., order], entered[order]
