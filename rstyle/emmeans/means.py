"""`emmeans`: predictions on the reference grid, averaged over the other factors."""

from collections.abc import Mapping

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.functions.conditions import message
from rstyle.base.text.paste import as_strings
from rstyle.emmeans.contrasts import contrast
from rstyle.emmeans.reference_grid import crossed, design_at, inputs_of, reference_levels
from rstyle.emmeans.result import EmmGrid, EmmList, Settings, families, known_names
from rstyle.emmeans.scales import scale_of
from rstyle.errors import RError, warn
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.gam.result import GamFit
from rstyle.models.lm.regression import Regression
from rstyle.objects import RList, as_factor, as_r
from rstyle.objects.convert import describe
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.typing import FormulaLike, ListLike, NumberLike, VectorLike


def emmeans(
    object: Regression,
    specs: FormulaLike | VectorLike,
    by: VectorLike | None = None,
    *,
    contr: str | ListLike | None = None,
    offset: NumberLike | None = None,
    at: Mapping[str, VectorLike] | RList | None = None,
    type: str | None = None,
    level: NumberLike | None = None,
    adjust: str | None = None,
    infer: VectorLike | None = None,
    null: NumberLike | None = None,
    side: str | NumberLike | None = None,
    ref: VectorLike | None = None,
) -> EmmGrid | EmmList:
    """Estimated marginal means: predictions averaged equally over the levels of other factors.

    Parameters
    ----------
    object : fit
        From `lm`, `aov`, `glm` or `glm_nb`.
    specs : str, vector of str or formula
        The variables whose means are wanted, as "a", "~ a * b" or "~ a | b". A left side, as in
        "pairwise ~ a", names contrasts to make as well.
    by : vector of str, optional
        Variables within whose levels the means are shown and compared, like those after a bar.
    contr, ref
        The `method` and the `ref` of `contrast`.
    offset : float, optional
        An offset in place of the model's.
    at : dict, optional
        Values for some predictors. A covariate is otherwise at its mean, or at its only two values.
    type, level, adjust, infer, null, side
        As for `summary`. Where there are contrasts, `adjust` is for them alone.

    Returns
    -------
    EmmGrid or EmmList
        The means, or a list of `emmeans` and `contrasts`.

    Examples
    --------
    >>> emmeans(lm("breaks ~ wool + tension", data("warpbreaks")), "wool")
     wool emmean   SE df lower.CL upper.CL
     A      31.0 2.24 50     26.5     35.5
     B      25.3 2.24 50     20.8     29.7
    <BLANKLINE>
    Results are averaged over the levels of: tension
    Confidence level used: 0.95
    """
    if not isinstance(object, Regression) or isinstance(object, GamFit):
        raise RError(f"emmeans() takes a fit from lm, aov, glm or glm_nb, not {describe(object)}")
    if not isinstance(given := as_r({} if at is None else at), RList):
        raise RError("'at' must be a dict or a named list, as in at={'x': c(1, 2)}")
    levels = reference_levels(object, dict(given.items()))
    if not levels:
        raise RError("the model has no predictors that are columns of its data")
    left, wanted, groups = _read_specs(specs)
    groups = known_names(groups or as_strings(by), list(levels))
    shown = known_names([*wanted, *groups], list(levels))
    _note_interactions(object, shown)
    grid = crossed(levels)
    design, cells = design_at(object, grid), families(grid, shown)
    means = np.array([design[rows].mean(axis=0) for rows in cells])
    method = left or contr
    settings = {"type": type, "level": level, "infer": infer, "null": null, "side": side}
    result = EmmGrid(
        fit=object,
        labels=crossed({name: levels[name] for name in shown}) or {"1": as_factor("overall")},
        linfct=means[:, :-1],
        offset=means[:, -1] if offset is None else np.full(len(means), number(offset, "offset")),
        by=tuple(groups) if len(groups) < len(shown) else (),
        averaged=tuple(name for name, x in levels.items() if name not in shown and len(x) > 1),
        means=len(means),
        scale=scale_of(object),
        settings=Settings().changed(adjust=adjust if method is None else None, **settings),
    )
    if method is None:
        if ref is not None:
            warn("'ref' is unused without contrasts; add contr='trt.vs.ctrl'")
        return result
    contrasts = contrast(result, method, adjust=adjust, ref=ref, **settings)  # type: ignore[arg-type]
    return EmmList({"emmeans": result, "contrasts": contrasts})


def _read_specs(specs: object) -> tuple[str | None, list[str], list[str]]:
    """The method on the left, the variables on the right, and those after a bar."""
    if isinstance(as_r(specs), RList):
        raise RError("'specs' must be names or one formula; call emmeans() once for each")
    if not is_formula(specs):
        return None, [name for name in as_strings(specs) if name != "1"], []
    formula = to_formula(specs, "specs")
    wanted, by = formula.rhs, list[str]()
    while isinstance(wanted, n.Binary) and wanted.op == "|":
        by, wanted = names_in(wanted.right) + by, wanted.left
    return None if formula.lhs is None else deparse(formula.lhs), names_in(wanted), by


def _note_interactions(fit: Regression, shown: list[str]) -> None:
    terms = (set(inputs_of(fit, term)) for term in fit.training.terms.terms)
    if any(term & set(shown) and term - set(shown) for term in terms):
        message("NOTE: Results may be misleading due to involvement in interactions")
