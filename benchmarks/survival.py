"""Survival curves and Cox models, from a DataFrame to a finished result."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.comparison import HEADINGS, Job, compared
from rstyle import coxph, summary, survfit

__all__ = ["HEADINGS", "rows"]

_LIBRARY = "library(survival, warn.conflicts = FALSE)"


def lifetimes(rows: int, width: int) -> pd.DataFrame:
    """Times in whole days, so that many are tied, of which about a third are censored."""
    x, rng = data.numbers(rows, width), np.random.default_rng(6)
    risk = np.exp(x.to_numpy() @ rng.normal(size=width) / width)
    event, censoring = rng.exponential(365 / risk), rng.exponential(730, rows)
    return x.assign(time=np.ceil(np.minimum(event, censoring)), status=1.0 * (event <= censoring))


def statsmodels_cox(d: pd.DataFrame) -> np.ndarray:
    """Estimates and their errors, but not the concordance, which R and rstyle also work out."""
    from statsmodels.duration.hazard_regression import PHReg

    x = d.drop(columns=["time", "status"])
    return PHReg(d["time"], x, status=d["status"], ties="efron").fit().params


def jobs(scale: float) -> Iterator[Job]:
    count = round(1e5 * scale)
    yield Job(
        f"coxph and summary, {count:,} x 10",
        3,
        partial(lifetimes, count, 10),
        lambda d: summary(coxph("Surv(time, status) ~ .", d)),
        f"{_LIBRARY}; coef(summary(coxph(Surv(time, status) ~ ., d)))[, 1]",
        peers={"statsmodels": statsmodels_cox},
    )
    yield Job(
        f"survfit, two groups, {count:,} rows",
        2,
        partial(lifetimes, count, 1),
        lambda d: survfit("Surv(time, status) ~ I(x1 > 0)", d).surv,
        f"{_LIBRARY}; survfit(Surv(time, status) ~ I(x1 > 0), d)$surv",
    )


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
