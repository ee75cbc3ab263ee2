"""`tidy`, `glance` and `augment` for survival curves, tests and Cox models."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag
from rstyle.generics import (
    AIC,
    BIC,
    augment,
    confint,
    glance,
    logLik,
    predict,
    residuals,
    summary,
    tidy,
)
from rstyle.models.core.tidying import one_row, with_columns
from rstyle.models.survival.cox_report import coefficient_table
from rstyle.models.survival.cox_result import CoxFit
from rstyle.models.survival.curves_result import SurvivalCurves
from rstyle.models.survival.survdiff import LogRankTest
from rstyle.typing import DataLike

_ESTIMATES = {"surv": "estimate", "std_err": "std.error", "upper": "conf.high", "lower": "conf.low"}


@tidy.register
def _tidy_fit(
    x: CoxFit, exponentiate: bool = False, conf_int: bool = False, conf_level: float = 0.95
) -> pd.DataFrame:
    names = ["estimate", "std.error", *["robust.se"] * x.robust, "statistic", "p.value"]
    table = pd.DataFrame(np.delete(coefficient_table(x).values, 1, axis=1), columns=names)
    table.insert(0, "term", x.column_names)
    if flag(conf_int, "conf_int"):
        table[["conf.low", "conf.high"]] = confint(x, level=conf_level).values
    if flag(exponentiate, "exponentiate"):
        logs = table.columns.intersection(["estimate", "conf.low", "conf.high"])
        table[logs] = np.exp(table[logs])
    return table


@glance.register
def _glance_fit(x: CoxFit) -> pd.DataFrame:
    statistics: dict[str, object] = {"n": x.n, "nevent": x.nevent}
    if len(x.beta):
        s = summary(x)
        tests = {"log": s.logtest, "sc": s.sctest, "wald": s.waldtest, "robust": s.robscore}
        for name, test in tests.items():
            statistic, _, p = [np.nan] * 3 if test is None else test.values
            statistics |= {f"statistic.{name}": statistic, f"p.value.{name}": p}
        names = ["r.squared", "r.squared.max", "concordance", "std.error.concordance"]
        statistics |= dict(zip(names, [*s.rsq.values, *s.concordance.values]))
    return one_row(**statistics, logLik=float(logLik(x)), AIC=AIC(x), BIC=BIC(x), nobs=x.nevent)


@augment.register
def _augment_fit(
    x: CoxFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    type_predict: str = "lp",
    type_residuals: str = "martingale",
) -> pd.DataFrame:
    found = predict(x, newdata, type_predict, se_fit=True)
    added: dict[str, Sized] = {".fitted": found["fit"].values, ".se.fit": found["se.fit"].values}
    if newdata is not None:
        return with_columns(newdata, added)
    added[".resid"] = residuals(x, type_residuals).values
    return with_columns(x.training.as_frame() if data is None else data, added)


@tidy.register
def _tidy_curves(x: SurvivalCurves) -> pd.DataFrame:
    """A row for each time of each curve."""
    tables, labels = [], x.labels()
    for k, curve in enumerate(x.singles()):
        columns = {"time": curve.time, "n.risk": curve.n_risk}
        columns |= {"n.event": curve.n_event, "n.censor": curve.n_censor}
        found = curve.estimates
        columns |= {name: found[key][:, 0] for key, name in _ESTIMATES.items() if key in found}
        tables.append(pd.DataFrame(columns | ({"strata": labels[k]} if labels else {})))
    return pd.concat(tables, ignore_index=True)


@glance.register
def _glance_curves(x: SurvivalCurves) -> pd.DataFrame:
    """A row for each curve."""
    table = pd.DataFrame(x.medians(x.end_times("common"), 1), index=x.labels())
    limits = dict(zip(table.columns[7:], ["conf.low", "conf.high"]))
    table = table.rename(columns={"se(rmean)": "rmean.std.error", **limits})
    return table.assign(nobs=table["records"].astype(int))


@tidy.register
def _tidy_test(x: LogRankTest) -> pd.DataFrame:
    observed, expected = x.totals()
    return pd.DataFrame(
        {"group": x.n.dimnames[0], "N": x.n.values, "obs": observed, "exp": expected}
    )


@glance.register
def _glance_test(x: LogRankTest) -> pd.DataFrame:
    return one_row(statistic=x.chisq, df=x.df, **{"p.value": x.pvalue})
