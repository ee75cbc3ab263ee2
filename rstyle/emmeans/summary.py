"""Estimates with their intervals and tests: `summary`, `confint` and `test`."""

from types import EllipsisType

import numpy as np

from rstyle.base.arguments import text_vector
from rstyle.base.functions.conditions import message
from rstyle.emmeans.adjustments import SIMULTANEOUS, Family, described
from rstyle.emmeans.result import EmmGrid, EmmList, Settings, families, first_grid
from rstyle.emmeans.table import EmmSummary, Layout
from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number
from rstyle.generics import confint, summary
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.predict import not_estimable, unit_variances
from rstyle.objects import NA, Factor, Frame, Vector, as_factor
from rstyle.objects.assembly import in_order_of_appearance
from rstyle.typing import NumberLike, VectorLike

_ESTIMABLE_TO = 1e-4


@summary.register
def _summary(
    object: EmmGrid,
    infer: VectorLike | None = None,
    level: NumberLike | None = None,
    adjust: str | None = None,
    by: VectorLike | EllipsisType | None = ...,
    *,
    type: str | None = None,
    null: NumberLike | None = None,
    side: str | NumberLike | None = None,
) -> EmmSummary:
    """A frame of the estimates. `infer` is two flags, for intervals at `level` and for tests.

    `adjust` is "tukey", "scheffe", "sidak", "dunnettx" or a method of `p_adjust`, within each value
    of `by`. `type="response"` transforms back. Tests are against `null`, on the `side` "<" or ">".
    """
    grid = object.regrouped(by)
    given = grid.settings.changed(
        infer=infer, level=level, adjust=adjust, type=type, null=null, side=side
    )
    known = np.ones(len(grid.linfct), dtype=bool)
    known[not_estimable(grid.fit, grid.linfct, _ESTIMABLE_TO)] = False
    estimates = grid.linfct @ grid.fit.beta + grid.offset
    errors = np.sqrt(unit_variances(grid.fit, grid.linfct) * grid.fit.dispersion)
    t, p, reach = quotient(estimates - given.null, errors), *np.zeros((2, len(known)))
    df, found = _degrees_of_freedom(grid), []
    groups = families(grid.labels, grid.by)
    is_adjusted = len(groups[0]) > 1 or given.adjust == "scheffe"
    method = _suitable(given, grid.is_pairwise) if is_adjusted else "none"
    for rows in groups:
        rank, rows = int(np.linalg.matrix_rank(grid.linfct[rows], rtol=1e-10)), rows[known[rows]]
        found.append(family := Family(method, len(rows), rank, df, given.side))
        if len(rows):
            reach[rows] = errors[rows] * (family.critical(given.level) if given.infer[0] else 0)
            p[rows] = family.p_values(t[rows]) if given.infer[1] else 0
    lower = estimates - (np.inf if given.side < 0 else reach)
    upper = estimates + (np.inf if given.side > 0 else reach)
    labels, heading, nulls = dict(grid.labels), grid.heading, np.full(len(known), given.null)
    if grid.scale and given.type == "response":
        back, heading = grid.scale.back, grid.scale.heading
        with np.errstate(all="ignore"):  # A limit or a null may come back as infinite.
            (estimates, slopes), nulls = back(estimates), back(nulls)[0]
            lower, upper = np.sort([back(lower)[0], back(upper)[0]], axis=0)
            errors = errors * np.abs(slopes)
        if heading.endswith("ratio"):
            labels = {name: _as_ratios(cells) for name, cells in labels.items()}
    columns = {heading: estimates, "SE": errors, "df": np.full(len(known), df)}
    if given.infer[0]:
        limits = ("asymp.LCL", "asymp.UCL") if df == np.inf else ("lower.CL", "upper.CL")
        columns |= dict(zip(limits, (lower, upper)))
    if given.infer[1]:
        columns |= {"null": nulls} if nulls.any() else {}
        columns |= {"z.ratio" if df == np.inf else "t.ratio": t, "p.value": p}
    numbers = {k: Vector(np.where(known | (k == "null"), x, NA)) for k, x in columns.items()}
    layout = Layout(heading, grid.by, _notes(grid, given, found))
    return EmmSummary.laid_out(Frame.of(labels | numbers), layout)


def _as_ratios(labels: Vector | Factor) -> Factor:
    if isinstance(labels, Vector) and labels.kind == "character":
        return in_order_of_appearance(text_vector(x.replace(" - ", " / ") for x in labels.values))
    return as_factor(labels)


def _degrees_of_freedom(grid: EmmGrid) -> float:
    fit = grid.fit
    if isinstance(fit, GlmFit) and fit.family.family not in ("gaussian", "Gamma"):
        return np.inf
    if not fit.df_residual:
        raise RError("the fit has no residual degrees of freedom; leave out a term")
    return float(fit.df_residual)


def _suitable(given: Settings, is_pairwise: bool) -> str:
    """The adjustment that was asked for, or Šidák's where that one does not hold."""
    if given.adjust == "mvt":
        raise RError(
            "the usual adjustment here is \"mvt\", which is simulated; give another 'adjust'"
        )
    if given.adjust in SIMULTANEOUS and given.side:
        reason = "holds only for two-sided inferences"
    elif given.adjust == "tukey" and not is_pairwise:
        reason = "holds only for one set of pairwise comparisons"
    else:
        return given.adjust
    message(f'Note: adjust = "{given.adjust}" {reason}, so "sidak" is used')
    return "sidak"


def _notes(grid: EmmGrid, given: Settings, found: list[Family]) -> tuple[str, ...]:
    (intervals, tests), scale = given.infer, grid.scale and grid.scale.name
    is_back, method = scale and given.type == "response", found[0].method
    is_adjusted = method != "none" and (method != "scheffe" or grid.means > 2)
    notes = {
        f"Results are averaged over the levels of: {', '.join(grid.averaged)}": grid.averaged,
        f"Results are given on the {scale} (not the response) scale.": scale and not is_back,
        f"Note: contrasts are still on the {grid.stuck_on} scale. Consider using\n"
        "      regrid() if you want contrasts of back-transformed estimates.": grid.stuck_on,
        f"Confidence level used: {format_number(given.level, 15)}": intervals,
        f"Conf-level adjustment: {described(found, 'estimates')}": intervals and is_adjusted,
        f"Intervals are back-transformed from the {scale} scale": intervals and is_back,
        f"P value adjustment: {described(found, 'tests')}": tests and is_adjusted,
        f"P values are {'right' if given.side > 0 else 'left'}-tailed": tests and given.side,
        f"Tests are performed on the {scale} scale": tests and is_back,
    }
    return tuple(note for note, applies in notes.items() if applies)


@summary.register
def _summary_of_list(object: EmmList, **options: VectorLike) -> EmmList:
    """The summary of the means, and that of the contrasts."""
    return EmmList({name: summary(grid, **options) for name, grid in object.items()})


@confint.register(EmmGrid)
@confint.register(EmmList)
def _confint(
    object: EmmGrid | EmmList, *, level: NumberLike = 0.95, **options: VectorLike
) -> EmmSummary | EmmList:
    """The summary, with intervals alone."""
    return summary(object, infer=(True, False), level=level, **options)


def test(
    object: EmmGrid | EmmList, null: NumberLike = 0, **options: VectorLike
) -> EmmSummary | EmmList:
    """Test each mean or contrast.

    Parameters
    ----------
    object : EmmGrid
        From `emmeans` or `contrast`.
    null : float
        The value to test against, on the scale of the linear predictor.
    **options
        `adjust`, `by`, `side` and `type`, as for `summary`.

    Examples
    --------
    >>> from rstyle.emmeans import emmeans
    >>> test(emmeans(lm("breaks ~ wool", data("warpbreaks")), "wool"), null=25)
     wool emmean  SE df null t.ratio p.value
     A      31.0 2.5 52   25   2.414  0.0193
     B      25.3 2.5 52   25   0.104  0.9178
    """
    first_grid(object, "test")
    return summary(object, infer=(False, True), null=null, **options)
