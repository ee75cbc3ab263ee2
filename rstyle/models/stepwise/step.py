"""`step`: drop or add one term at a time while the AIC falls."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.formulas.model_terms import Terms
from rstyle.generics import nobs
from rstyle.models.anova.table import HeadedFrame, anova_table
from rstyle.models.core.fit import SelectableFit
from rstyle.models.lm.regression import Regression
from rstyle.models.multinom.result import MultinomialFit
from rstyle.models.stepwise.add1_drop1 import Options
from rstyle.models.stepwise.extract_aic import extractAIC
from rstyle.models.stepwise.refitting import (
    AnyFit,
    announced_trials,
    on_present_data,
    refitted,
    require_same_rows,
)
from rstyle.models.stepwise.scope import ScopeLike, addable, droppable, scope_terms
from rstyle.numerics.progress import with_progress
from rstyle.objects import Frame, RList, Vector, as_r, report
from rstyle.typing import ListLike

_NO_IMPROVEMENT = 1e-7
_Rows = dict[str, dict[str, float]]


class _Stage(NamedTuple):
    move: str
    deviance: float
    residual_df: float
    criterion: float


def step(
    object: AnyFit,
    scope: ScopeLike | ListLike | None = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> AnyFit:
    """Drop or add one term at a time, for as long as the AIC falls.

    Parameters
    ----------
    object : fit
        From `lm`, `glm`, `aov`, `polr`, `multinom` or `coxph`.
    scope : str or dict, optional
        The largest model, or a dict of `lower` and `upper`.
    scale : float, optional
        The residual variance, if it is known. A linear model is then judged by Mallows' Cp.
    direction : {"both", "backward", "forward"}
        By default "both", or with no scope "backward".
    trace : int, default 1
        0 prints nothing.
    steps : int, default 1000
        The most steps.
    k : float, default 2
        The penalty for each parameter; `log(n)` gives BIC.
    test : {"none", "Chisq", "LRT", "F", "Rao"}
        A test to show for each term. "Rao" is for a `glm`.

    Returns
    -------
    fit
        The last model. Its `anova` lists the steps.

    Examples
    --------
    >>> formula(step(lm("mpg ~ wt + drat + qsec + disp", data("mtcars")), trace=0))
    mpg ~ wt + drat + qsec
    """
    return _select(object, scope, direction, trace, steps, Options.of(object, scale, test, k))


def stepAIC(
    object: AnyFit,
    scope: ScopeLike | ListLike | None = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> AnyFit:
    """`step`, under the name that it has in MASS.

    Parameters
    ----------
    object : fit
        From `lm`, `glm`, `aov`, `polr`, `multinom` or `coxph`.
    scope, scale, direction, trace, steps, k, test
        As for `step`.

    Returns
    -------
    fit
        As from `step`. Its `anova` also shows the first and the last formula.

    Examples
    --------
    >>> formula(stepAIC(lm("mpg ~ wt + drat + disp", data("mtcars")), trace=0))
    mpg ~ wt + disp
    """
    options = Options.of(object, scale, test, k, in_mass=True)
    fit = _select(object, scope, direction, trace, steps, options)
    heading = (
        "Stepwise Model Path \nAnalysis of Deviance Table\n\n"
        f"Initial Model:\n{object.training.formula_text}\n\n"
        f"Final Model:\n{fit.training.formula_text}\n\n"
    )
    return replace(fit, anova=StepPath.under(heading, Frame(fit.anova)))


def _select(
    first: AnyFit,
    scope: ScopeLike | ListLike | None,
    direction: str | None,
    trace: float,
    steps: int,
    options: Options,
) -> AnyFit:
    direction = direction or ("backward" if scope is None else "both")
    direction = match_arg(direction, ["both", "backward", "forward"], "direction")
    search = _Search(*_bounds(first, scope), direction, options, bool(trace))
    fit, path = first, [search.stage("", first)]
    if not np.isfinite(path[0].criterion + getattr(first, "dispersion", 0)):
        state = "-infinity" if path[0].criterion == -np.inf else "not defined"
        raise RError(f"AIC is {state} for this model, so 'step' cannot proceed")
    search.announce("Start", fit, path[0])
    present = on_present_data(fit)
    for _ in with_progress(range(count(steps, "steps")), "steps"):
        move = search.best_move(fit, present)
        if move is None:
            break
        fit = present = _moved(present, move)
        stage = search.stage(search.label(fit, move), fit)
        search.announce("\nStep", fit, stage)
        if stage.criterion >= path[-1].criterion + _NO_IMPROVEMENT:
            break
        path.append(stage)
    call = fit.call.updated(formula=fit.training.frame.formula.node)
    return replace(fit, call=call, anova=_path_table(path, options.criterion(fit), options.in_mass))


class StepPath(HeadedFrame):
    """The steps of a search, which print under a heading, with blanks for the first one's NAs."""

    r_class = ("Anova", "data.frame")


@report.register
def _report(x: StepPath, digits: int | None = None) -> str:
    header, first, *rest = report(Frame(x), digits).split("\n")
    return "\n".join([x.heading, header, first.replace("NA", "  "), *rest])


def _bounds(
    fit: SelectableFit, scope: ScopeLike | ListLike | None
) -> tuple[Terms | None, Terms | None]:
    if scope is None:
        return None, fit.training.terms
    limits = as_r(scope)
    if not isinstance(limits, RList):
        return None, scope_terms(fit.training, scope)
    named = {match_arg(name, ["lower", "upper"], "scope"): each for name, each in limits.items()}
    lower, upper = (
        None if named.get(name) is None else scope_terms(fit.training, named[name])
        for name in ("lower", "upper")
    )
    return lower, upper


class _Search(NamedTuple):
    lower: Terms | None
    upper: Terms | None
    direction: str
    options: Options
    traced: bool

    def stage(self, move: str, fit: SelectableFit) -> _Stage:
        edf, criterion = extractAIC(fit, self.options.scale, self.options.k).values
        if isinstance(fit, Regression):
            return _Stage(move, fit.deviance, fit.df_residual, criterion)
        return _Stage(move, criterion - self.options.k * edf, nobs(fit) - edf, criterion)

    def announce(self, title: str, fit: SelectableFit, stage: _Stage) -> None:
        if self.traced:
            criterion = format_number(round_decimals(stage.criterion, 2))
            print(f"{title}:  AIC={criterion}\n{fit.training.formula_text}\n")

    def best_move(self, fit: SelectableFit, present: SelectableFit) -> str | None:
        """A term with its sign, or None if the model is best as it is.

        As in R, terms are dropped from the fit as it was made, but added to the `present` one.
        """
        terms, rows = fit.training.terms, {}
        leaving = droppable(terms, self.lower)
        joining = [] if self.upper is None else addable(terms, self.upper)
        if leaving and self.direction != "forward":
            rows = self._trials(fit, "-", leaving)
            idle = [move for move, row in rows.items() if row["Df"] == 0]
            if idle:
                return idle[-1]
        if joining and self.direction != "backward":
            found = self._trials(present, "+", joining)
            rows |= {
                move: row for move, row in found.items() if move not in rows and row["Df"] != 0
            }
        if not rows:
            return None
        criterion = self.options.criterion(fit)
        moves = sorted(rows, key=lambda move: rows[move][criterion])
        if self.traced:
            self._show(fit, {move: rows[move] for move in moves})
        return None if moves[0] == "<none>" else moves[0]

    def _follows_nnet(self, fit: SelectableFit) -> bool:
        return isinstance(fit, MultinomialFit) and not self.options.in_mass

    def label(self, fit: SelectableFit, move: str) -> str:
        """A move as it is printed. nnet doubles a plus sign."""
        return f"+ +{move[2:]}" if move[:1] == "+" and self._follows_nnet(fit) else move

    def _trials(self, fit: SelectableFit, sign: str, labels: list[str]) -> _Rows:
        moves = [f"{sign} {label}" for label in labels]
        if self._follows_nnet(fit):
            columns = announced_trials(fit, moves, self.options.k, self.traced)
        else:
            columns = self.options.compared(fit, sign, labels)
        rows = (dict(zip(columns, row)) for row in zip(*columns.values()))
        return dict(zip(["<none>", *moves], rows))

    def _show(self, fit: SelectableFit, rows: _Rows) -> None:
        columns = {name: [row[name] for row in rows.values()] for name in rows["<none>"]}
        table = anova_table("", [self.label(fit, move) for move in rows], columns)
        print(Frame(table) if self._follows_nnet(fit) else table)


def _moved(fit: AnyFit, move: str) -> AnyFit:
    if not isinstance(fit, Regression):
        return refitted(fit, move)
    terms, label = fit.training.terms, move[2:]
    training = fit.training.with_terms(
        terms.without(label) if move[0] == "-" else terms.plus(label)
    )
    require_same_rows(len(training), fit, move)
    return fit.refit(training)


def _path_table(path: list[_Stage], criterion: str, unsigned: bool) -> Frame:
    moves, deviances, residual_df, criteria = zip(*path)
    df = np.diff(residual_df, prepend=np.nan)
    numbers = {
        "Df": np.abs(df) if unsigned else df,
        "Deviance": np.abs(np.diff(deviances, prepend=np.nan)) * (df != 0),
        "Resid. Df": np.array(residual_df, dtype=float),
        "Resid. Dev": np.array(deviances),
        criterion: np.array(criteria),
    }
    columns = {"Step": np.array(moves, dtype=object), **numbers}
    return Frame.of({name: Vector(cells) for name, cells in columns.items()})
