"""The Kaplan-Meier and Nelson-Aalen estimates, and the log-rank test."""

import numpy as np

from rstyle.numerics.survival.partial_likelihood import Events, PartialLikelihood, by_column
from rstyle.numerics.survival.risk_sets import RiskSets


@np.errstate(all="ignore")
def product_limit(sets: RiskSets, weights: np.ndarray) -> np.ndarray:
    """The Kaplan-Meier estimate at each risk set."""
    deaths, at_risk = sets.leaving(weights * sets.event), sets.at_risk(weights)
    factors = np.where(deaths > 0, np.maximum(at_risk - deaths, 0) / at_risk, 1)
    return np.concatenate([part.cumprod() for part in np.split(factors, sets.bounds[1:-1])])


def survival_before(sets: RiskSets) -> np.ndarray:
    """The Kaplan-Meier estimate just before each risk set's events."""
    before = np.roll(product_limit(sets, np.ones(len(sets.event))), 1)
    before[sets.bounds[:-1]] = 1
    return before


@np.errstate(all="ignore")
def estimates(
    sets: RiskSets, weights: np.ndarray, *, from_hazard: bool, split_ties: bool, robust: bool
) -> dict[str, np.ndarray]:
    """Survival and cumulative hazard, with standard errors; survival's is that of its logarithm.

    Survival is exp(-hazard) if `from_hazard`. `split_ties` is Fleming and Harrington's correction.
    """
    events, rows = Events(sets, weights, split_ties), len(weights)
    null = PartialLikelihood(events, np.empty((rows, 0)), np.zeros(rows))
    deaths, at_risk = sets.leaving(weights * sets.event), sets.at_risk(weights)
    cumhaz = sets.cumulative(events.by_set(np.nan_to_num(null.hazard)))
    if robust:
        of_hazard = _jackknife(sets, weights, deaths / at_risk, at_risk)
        of_log = _jackknife(sets, weights, deaths / at_risk, at_risk - deaths)
    else:
        of_hazard = sets.cumulative(events.by_set(np.nan_to_num(null.hazard / null.total_risk)))
        of_log = sets.cumulative(np.where(deaths > 0, deaths / (at_risk * (at_risk - deaths)), 0))
    return {
        "surv": np.exp(-cumhaz) if from_hazard else product_limit(sets, weights),
        "cumhaz": cumhaz,
        "std_err": np.sqrt(of_hazard if from_hazard else of_log),
        "std_chaz": np.sqrt(of_hazard),
    }


def _jackknife(
    sets: RiskSets, weights: np.ndarray, hazard: np.ndarray, divisor: np.ndarray
) -> np.ndarray:
    """The sum over rows of the squared running sum of weight x (event - hazard) / `divisor`."""
    jump = np.where(divisor > 0, 1 / divisor, 0)
    drift = np.nan_to_num(hazard) * jump
    total, own = sets.cumulative(drift), sets.while_at_risk(drift)
    missed, squares = total[sets.last] - own, weights**2
    finished = sets.cumulative(sets.leaving(squares * (sets.event * jump[sets.last] - own) ** 2))
    moments = squares[:, None] * missed[:, None] ** np.arange(3)
    count, first, second = (sets.at_risk(moments) - sets.leaving(moments)).T
    variance = finished + count * total**2 - 2 * first * total + second
    return np.where(total > 0, np.maximum(variance, 0), 0)


def log_rank(
    sets: RiskSets, groups: np.ndarray, rho: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Observed and expected events by group and stratum, and the covariance of their difference.

    Each time has the weight S(t) ** `rho`, after Harrington and Fleming.
    """
    member = groups[:, None] == np.arange(groups.max() + 1)
    at_risk = by_column(sets.at_risk, member, sets.size)
    deaths = sets.leaving(member & sets.event[:, None])
    total, all_deaths = at_risk.sum(axis=1), deaths.sum(axis=1)
    weight, shares = survival_before(sets) ** rho, at_risk.T / total
    spread = weight**2 * all_deaths * (total - all_deaths) / np.maximum(total - 1, 1)
    observed = np.add.reduceat(deaths.T * weight, sets.bounds[:-1], axis=1)
    expected = np.add.reduceat(shares * (weight * all_deaths), sets.bounds[:-1], axis=1)
    return observed, expected, np.diag(shares @ spread) - (shares * spread) @ shares.T
