"""ggplot2's smoother for many points: a cubic regression spline whose penalty REML chooses.

See Wood (2017), Generalized Additive Models, sections 5.3.1 and 6.2.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.optimize import minimize_scalar

from rstyle.errors import RError

_UNPENALISED = 2  # A straight line has no curvature.
_LOG_PENALTIES = (-15.0, 20.0)


def penalised_spline(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray, at: np.ndarray, knots: int
) -> tuple[np.ndarray, np.ndarray]:
    """The curve at some places, and its Bayesian standard errors."""
    low, span, distinct = x.min(), np.ptp(x), np.unique(x)
    if len(distinct) < knots:
        raise RError(f"x has too few distinct values for {knots} knots")
    places = (np.quantile(distinct, np.linspace(0, 1, knots)) - low) / span
    basis = CubicSpline(places, np.eye(knots), bc_type="natural")
    design, roughness = basis((x - low) / span), _roughness(basis)
    gram, moments = design.T @ (weights[:, None] * design), design.T @ (weights * y)
    roughness *= np.trace(gram) / np.trace(roughness)

    def fit(log_penalty: float) -> tuple[np.ndarray, np.ndarray, float]:
        penalty = np.exp(log_penalty) * roughness
        values = np.linalg.solve(gram + penalty, moments)
        loss = weights @ (y - design @ values) ** 2 + values @ penalty @ values
        return values, gram + penalty, max(loss, np.finfo(float).tiny)

    def deviance(log_penalty: float) -> float:
        _, precision, loss = fit(log_penalty)
        freedom, rank = len(y) - _UNPENALISED, knots - _UNPENALISED
        return freedom * np.log(loss) + np.linalg.slogdet(precision)[1] - rank * log_penalty

    values, precision, loss = fit(minimize_scalar(deviance, bounds=_LOG_PENALTIES).x)
    wanted = (at - low) / span
    inside = wanted.clip(0, 1)
    rows = basis(inside) + (wanted - inside)[:, None] * basis(inside, 1)
    variances = (rows * np.linalg.solve(precision, rows.T).T).sum(axis=1)
    return rows @ values, np.sqrt(variances * loss / (len(y) - _UNPENALISED))


def _roughness(basis: CubicSpline) -> np.ndarray:
    """The integrals of the products of second derivatives, which are linear between knots."""
    curvature, gaps = basis(basis.x, 2), np.diff(basis.x)
    own = np.append(gaps, 0) + np.append(0, gaps)
    return (
        curvature.T @ (np.diag(own / 3) + np.diag(gaps / 6, 1) + np.diag(gaps / 6, -1)) @ curvature
    )
