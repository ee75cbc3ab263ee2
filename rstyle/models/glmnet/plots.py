"""The coefficients along a path, and the curve of its cross-validation."""

from typing import Any

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import plot, text
from rstyle.graphics import abline, axis, matplot, points, pretty, segments
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.settings import inline_only
from rstyle.models.glmnet.cv_result import CvGlmnetFit
from rstyle.models.glmnet.result import GlmnetFit

_BAR_WIDTH = 0.01


@plot.register
def _plot(
    x: GlmnetFit,
    xvar: str = "lambda",
    label: bool = False,
    sign_lambda: float = -1,
    type_coef: str = "coef",
    **pars: Any,
) -> None:
    """Each coefficient along the path, with the number of non-zero ones on top.

    xvar : {"lambda", "norm", "dev"}
        Across go the logarithm of lambda, the L1 norm or the share of deviance explained.
    label : bool
        Write each column's number at the end of its curve.
    sign_lambda : {-1, 1}
        The sign of the logarithm.
    type_coef : {"coef", "2norm"}
        For a multinomial, a panel for each class, or one for the norms over the classes.
    """
    xvar, beta = match_arg(xvar, ["lambda", "norm", "dev"], "xvar"), x.path.beta
    across, xlab = {
        "lambda": _log_lambda(x.path.lambdas, sign_lambda),
        "norm": (np.abs(beta).sum(axis=(0, 2)), "L1 Norm"),
        "dev": (x.path.dev_ratios, "Fraction Deviance Explained"),
    }[xvar]
    panels = {"Coefficients": beta[0]}
    if match_arg(type_coef, ["coef", "2norm"], "type_coef") == "2norm":
        panels = {"Coefficient 2Norms": np.linalg.norm(beta, axis=0)}
    elif x.is_multinomial:
        panels = {f"Coefficients: Response {name}": each for name, each in zip(x.classnames, beta)}
    shown, is_rising = np.isfinite(across), xvar != "lambda" or sign_lambda < 0
    for ylab, cells in panels.items():
        curves, columns = cells[shown][:, cells.any(axis=0)], x.path.columns[cells.any(axis=0)]
        if not curves.size:
            warn("no plot produced, since all coefficients are zero")
            continue
        defaults: dict[str, Any] = {"type": "l", "lty": 1, "xlab": xlab, "ylab": ylab}
        matplot(across[shown], curves, **defaults | pars)
        _count_on_top(across[shown], np.count_nonzero(curves, axis=1), is_rising, pars)
        if flag(label, "label"):
            ends = np.full(len(columns), across[shown][-1])
            text(ends, curves[-1], columns + 1, cex=0.5, pos=4 if is_rising else 2)


def _log_lambda(lambdas: np.ndarray, sign: float) -> tuple[np.ndarray, str]:
    if number(sign, "sign_lambda") not in (-1, 1):
        raise RError("'sign_lambda' must be 1 or -1")
    with np.errstate(divide="ignore"):
        return sign * np.log(lambdas), "-Log(λ)" if sign < 0 else "Log(λ)"


def _count_on_top(
    across: np.ndarray, counts: np.ndarray, is_rising: bool, pars: dict[str, object]
) -> None:
    """Above each tick, the count at the next step along the path."""
    ticks, sign = pretty(across).values, 1 if is_rising else -1
    steps = np.maximum.accumulate(sign * across).searchsorted(sign * ticks)
    axis(
        3, at=ticks, labels=counts[steps.clip(max=len(counts) - 1)], **for_frame(inline_only(pars))
    )


@plot.register
def _plot_cv(x: CvGlmnetFit, sign_lambda: float = -1, **pars: object) -> None:
    """The held-out loss with its standard error, and lines at `lambda_min` and `lambda_1se`."""
    logs, xlab = _log_lambda(x.lambda_.values, sign_lambda)
    shown = np.isfinite(logs)
    across, mean, low, high = logs[shown], *(each.values[shown] for each in (x.cvm, x.cvlo, x.cvup))
    defaults = {"ylim": [np.nanmin(low), np.nanmax(high)], "xlab": xlab, "ylab": x.name.item()}
    plot(across, mean, **defaults | {"type": "n"} | pars)
    half = _BAR_WIDTH * np.ptp(across)
    segments(across, low, across, high, col="darkgrey")
    for end in (low, high):
        segments(across - half, end, across + half, end, col="darkgrey")
    points(across, mean, **{"pch": 20, "col": "red"} | inline_only(pars))
    axis(3, at=across, labels=x.nzero.values[shown], tick=False, **for_frame(inline_only(pars)))
    abline(v=logs[x.chosen_steps], lty=3)
