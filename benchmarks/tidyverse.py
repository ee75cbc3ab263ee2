"""dplyr's verbs, from a DataFrame to a finished result."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.comparison import HEADINGS, Job, compared
from rstyle.tidyverse import group_by, summarise

__all__ = ["HEADINGS", "rows"]

SUMMARIES = {
    "mean": "mean(x)", "total": "sum(x)", "n": "n()", "sd": "sd(x)", "low": "min(x)",
    "high": "max(x)",
}  # fmt: skip


def grouped(rows: int, groups: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows + groups)
    return pd.DataFrame({"g": rng.integers(groups, size=rows) * 1.0, "x": rng.normal(size=rows)})


def pandas_summary(d: pd.DataFrame) -> pd.DataFrame:
    """The floor: it skips NA where dplyr does not."""
    return d.groupby("g")["x"].agg(["mean", "sum", "size", "std", "min", "max"]).reset_index()


def summary_job(rows: int, groups: int) -> Job:
    written = ", ".join(f"{name} = {code}" for name, code in SUMMARIES.items())
    return Job(
        f"group_by and summarise, {rows:,} rows in {groups:,} groups",
        2,
        partial(grouped, rows, groups),
        lambda d: d.pipe(group_by, "g").pipe(summarise, **SUMMARIES),
        f"library(dplyr, warn.conflicts = FALSE); d |> group_by(g) |> summarise({written})",
        beside={"pandas": pandas_summary},
    )


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared([summary_job(round(1e6 * scale), round(1e4 * scale))], only)
