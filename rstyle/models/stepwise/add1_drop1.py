"""`drop1` and `add1`: what each term would change if it alone left or joined a model."""

from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.fit import SelectableFit
from rstyle.models.core.p_values import chi_squared_tail, f_tail
from rstyle.models.glm.irls import Irls
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.negative_binomial.glm_nb import NegativeBinomialFit
from rstyle.models.stepwise.extract_aic import extractAIC, normal_minus_two_loglik
from rstyle.models.stepwise.refitting import likelihood_ratios, on_present_data
from rstyle.models.stepwise.scope import ScopeLike, enlarged, terms_to_add, terms_to_drop
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.blocks import ColumnSubset


class Options(NamedTuple):
    """How models are compared: Mallows' `scale`, a `test`, and the penalty `k` a parameter.

    `in_mass` asks for the conventions of MASS's functions, where they differ from those of stats.
    """

    scale: float
    test: str
    k: float
    in_mass: bool

    @classmethod
    def of(
        cls, fit: SelectableFit, scale: float | None, test: str, k: float, in_mass: bool = False
    ) -> "Options":
        extractAIC(fit, scale or 0, k)  # This checks all three.
        tests = ["none", "Chisq", "LRT", *["F"] * isinstance(fit, Regression)]
        test = match_arg(test, tests + ["Rao"] * isinstance(fit, GlmFit), "test")
        return cls(number(scale or 0, "scale"), test, number(k, "k"), in_mass)

    def criterion(self, fit: SelectableFit) -> str:
        return "Cp" if self.scale > 0 and not isinstance(fit, GlmFit) else "AIC"

    def compared(self, fit: SelectableFit, sign: str, labels: list[str]) -> dict[str, np.ndarray]:
        """The columns of `drop1` or `add1`, whose first row is the fit itself."""
        # MASS estimates a negative binomial's theta afresh for each model.
        if not isinstance(fit, Regression) or (
            self.in_mass and isinstance(fit, NegativeBinomialFit)
        ):
            moves = [f"{sign} {label}" for label in labels]
            columns = likelihood_ratios(fit, moves, self.k, self.test != "none")
        else:
            columns = (_additions if sign == "+" else _deletions)(fit, labels, self)
        if not self.in_mass:
            return columns
        names = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}
        names |= {} if isinstance(fit, GlmFit) else {"F value": "F Value"}
        return {names.get(name, name): column for name, column in columns.items()}


def drop1(
    object: SelectableFit,
    scope: ScopeLike | None = None,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
) -> AnovaTable:
    """The fit without each term in turn.

    Parameters
    ----------
    object : fit
        From `lm`, `glm`, `aov`, `polr`, `multinom` or `coxph`.
    scope : str or vector, optional
        A formula or labels. By default, the terms that no interaction contains.
    scale : float, optional
        The residual variance, if it is known. A linear model is then judged by Mallows' Cp.
    test : {"none", "Chisq", "LRT", "F", "Rao"}
        A test to show for each term. "Rao" is for a `glm`.
    k : float, default 2
        The penalty for each parameter; `log(n)` gives BIC.

    Returns
    -------
    AnovaTable
        A row for the model itself, and one for each term.

    Examples
    --------
    >>> drop1(lm("mpg ~ wt + hp", data("mtcars")))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    wt      1   252.627 447.67 88.427
    hp      1    83.274 278.32 73.217
    """
    return deletions(object, scope, Options.of(object, scale, test, k))


def add1(
    object: SelectableFit, scope: ScopeLike, scale: float = 0, test: str = "none", k: float = 2
) -> AnovaTable:
    """The fit with each further term of `scope` in turn.

    Parameters
    ----------
    object : fit
        From `lm`, `glm`, `aov`, `polr`, `multinom` or `coxph`.
    scope : str, vector or fit
        The terms to try: a formula such as "~ . + a + b", labels, or a larger fit.
    scale : float, optional
        The residual variance, if it is known. A linear model is then judged by Mallows' Cp.
    test : {"none", "Chisq", "LRT", "F", "Rao"}
        A test to show for each term. "Rao" is for a `glm`.
    k : float, default 2
        The penalty for each parameter; `log(n)` gives BIC.

    Returns
    -------
    AnovaTable
        A row for the model itself, and one for each term.

    Examples
    --------
    >>> add1(lm("mpg ~ wt", data("mtcars")), "~ . + hp").AIC
    [1] 73.21736 63.84027
    """
    return additions(object, scope, Options.of(object, scale, test, k))


def deletions(fit: SelectableFit, scope: ScopeLike | None, options: Options) -> AnovaTable:
    return _table(fit, "-", terms_to_drop(fit.training, scope), options)


def additions(fit: SelectableFit, scope: ScopeLike, options: Options) -> AnovaTable:
    if not (labels := terms_to_add(fit.training, scope)):
        raise RError("no terms in scope for adding to object")
    return _table(on_present_data(fit), "+", labels, options)


def _table(fit: SelectableFit, sign: str, labels: list[str], options: Options) -> AnovaTable:
    kind = "additions" if sign == "+" else "deletions"
    heading = f"Single term {kind}\n\nModel:\n{fit.training.formula_text}"
    if options.scale > 0:
        heading += f"\n\nscale:  {format_number(options.scale)} \n"
    return anova_table(heading, ["<none>", *labels], options.compared(fit, sign, labels))


def _deletions(fit: Regression, labels: list[str], options: Options) -> dict[str, np.ndarray]:
    training = fit.training
    designs = [training.assign != training.labels.index(label) + 1 for label in labels]
    return _Comparison(fit, fit, [training.assign >= 0, *designs], options, adding=False).columns()


def _additions(fit: Regression, labels: list[str], options: Options) -> dict[str, np.ndarray]:
    training, terms = enlarged(fit.training, labels)
    if training.matrix.shape[0] < len(fit.observed):
        warn(f"using the {training.matrix.shape[0]}/{len(fit.observed)} rows from a combined fit")
    present = ~np.isin(training.assign, terms)
    designs = [present, *(present | (training.assign == term) for term in terms)]
    # One triangle answers for every linear candidate, but each glm needs its own iterations.
    is_glm = type(fit) is GlmFit  # Not a gam, which refuses to be fitted by columns.
    source = Irls.of(training, fit.family, fit.irls.control) if is_glm else fit.refit(training)
    return _Comparison(fit, source, designs, options, adding=True).columns()


class _Comparison:
    """The first of some designs against each of the others. `source` can fit any of them."""

    def __init__(
        self,
        fit: Regression,
        source: Regression | Irls,
        designs: list[np.ndarray],
        options: Options,
        adding: bool,
    ) -> None:
        self.fit, self.source, self.options, self.adding = fit, source, options, adding
        self.chosen = [np.flatnonzero(design) for design in designs]
        fitted = map(source.submodel, with_progress(self.chosen, "terms", len(designs)))
        self.ranks, self.deviances = np.array(list(fitted)).T
        self.df = self._excess(-self.ranks)
        self.reductions = self._excess(self.deviances) * (self.df != 0)
        self.minus_two_logliks = _minus_two_logliks(
            fit, self.deviances, len(source.training.frame), options.scale
        )

    def _excess(self, values: np.ndarray) -> np.ndarray:
        """The smaller model's value less the larger's, with NA for the first row."""
        with np.errstate(invalid="ignore"):
            excess = values[0] - values[1:] if self.adding else values[1:] - values[0]
        return np.append(np.nan, np.maximum(excess, 0.0))

    def columns(self) -> dict[str, np.ndarray]:
        if self.options.test == "none":
            return self._measures()
        test = self._f_test if self.options.test == "F" else self._chi_squared_test
        return self._measures() | test()

    def _measures(self) -> dict[str, np.ndarray]:
        criterion = self.minus_two_logliks + self.options.k * self.ranks
        if not isinstance(self.fit, GlmFit):
            sums = {"Df": self.df, "Sum of Sq": self.reductions, "RSS": self.deviances}
            return sums | {self.options.criterion(self.fit): criterion}
        criterion += extractAIC(self.fit, k=self.options.k).values[1] - criterion[0]
        columns = {"Df": self.df, "Deviance": self.deviances}
        return columns if np.isnan(criterion).all() else columns | {"AIC": criterion}

    def _f_test(self) -> dict[str, np.ndarray]:
        fit, df = self.fit, self.df
        if fit.has_unit_dispersion:
            warn(f"F test assumes 'quasi{fit.family.family}' family")
        residual_df = fit.df_residual - df if self.adding else fit.df_residual
        variance = quotient(self.deviances if self.adding else self.deviances[0], residual_df)
        f = np.where(df > 0, quotient(quotient(self.reductions, df), variance), np.nan)
        return {"F value": f, "Pr(>F)": f_tail(f, df, residual_df)}

    def _chi_squared_test(self) -> dict[str, np.ndarray]:
        dispersion = self.options.scale or self.fit.dispersion
        if self.options.test == "Rao":
            name = "Rao score" if dispersion == 1 else "scaled Rao sc."
            statistic = quotient(np.array([np.nan, *self._scores()]), dispersion)
        else:
            name = "LRT" if dispersion == 1 else "scaled dev."
            statistic = self._excess(self.minus_two_logliks)
        shown = {name: statistic} if isinstance(self.fit, GlmFit) else {}
        return shown | {"Pr(>Chi)": chi_squared_tail(statistic, self.df)}

    def _scores(self) -> list[float]:
        first, *others = self.chosen
        irls = self.source if isinstance(self.source, Irls) else self.fit.irls
        if self.adding:
            smaller = irls.on_columns(first)
            return [
                irls.score(smaller, ColumnSubset(irls.training.matrix, each)) for each in others
            ]
        return [irls.score(irls.on_columns(each), irls.training.matrix) for each in others]


def _minus_two_logliks(
    fit: Regression, deviances: np.ndarray, rows: int, scale: float
) -> np.ndarray:
    """Minus twice each log-likelihood, but for a shared constant."""
    if isinstance(fit, GlmFit) and fit.family.family != "gaussian":
        return quotient(deviances, scale or fit.dispersion)
    return normal_minus_two_loglik(deviances, rows, scale)
