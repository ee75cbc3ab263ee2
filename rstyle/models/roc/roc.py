"""pROC's `roc`."""

import inspect
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rstyle.base import message
from rstyle.base.arguments import flag, string, text_vector
from rstyle.errors import RError, match_arg, warn
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.settings import inline_parameters
from rstyle.models.evaluation.scores import numeric_scores, one_column
from rstyle.models.roc.area import Auc, Region, Scores, confidence_interval
from rstyle.models.roc.plot_roc import draw_roc
from rstyle.models.roc.result import Roc
from rstyle.numerics.roc import thresholds_between
from rstyle.objects import Factor, Frame, RList, Vector, as_factor, as_frame, as_r, as_vector
from rstyle.objects.labels import label_text
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike

_DEFAULT_FORMALS = (
    *("response", "predictor", "controls", "cases", "levels", "percent", "na_rm", "direction"),
    *("quiet", "auc", "ci", "plot", "ci_method"),
)


class _Observations(NamedTuple):
    """The data of one curve, and how its response and predictor were written."""

    response: Vector | Factor
    predictor: Vector | Factor
    labels: tuple[str, str] | None


def roc(
    response: VectorLike | FormulaLike | DataLike | None = None,
    predictor: VectorLike | DataLike | None = None,
    controls: VectorLike | None = None,
    cases: VectorLike | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    levels: VectorLike | None = None,
    percent: bool = False,
    na_rm: bool = True,
    direction: str = "auto",
    quiet: bool = False,
    auc: bool = True,
    ci: bool = False,
    plot: bool = False,
    ci_method: str | None = None,
    partial_auc: VectorLike = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    conf_level: NumberLike = 0.95,
    boot_n: NumberLike = 2000,
    boot_stratified: bool = True,
    **graphical: Any,
) -> Roc | RList:
    """The ROC curve of a predictor of two classes, as in pROC.

    Parameters
    ----------
    response, predictor
        The true classes, and a score for each. They may instead be a formula and its data, or
        the names of two columns that follow a frame: `roc(d, "y", "score")`.
    controls, cases
        The scores of each class, in place of `response` and `predictor`.
    formula, data, subset
        "response ~ predictor", the frame that holds them, and the rows to use.
    levels
        The response's value for the controls, then for the cases. By default its first two.
    percent
        Whether rates and areas are percentages.
    na_rm
        Whether to leave out observations with an NA; otherwise they are an error.
    direction
        "<" if the controls score below the cases, ">" if above; "auto" compares their medians.
    quiet
        Whether to keep silent about the levels and the direction that were chosen.
    auc, partial_auc, partial_auc_focus, partial_auc_correct
        Whether to compute the area, and which; see `auc`.
    ci, ci_method, conf_level, boot_n, boot_stratified
        Whether to compute the area's confidence interval, and how; see `ci_auc`.
    plot, **graphical
        Whether to draw the curve, and how; see `plot_roc`.

    Returns
    -------
    Roc
        It has `thresholds`, `sensitivities`, `specificities` and `auc`. A formula with several
        predictors gives a list of curves.

    Examples
    --------
    >>> roc("am ~ wt", data("mtcars"), quiet=True).auc
    Area under the curve: 0.9332
    """
    call = model_call(
        roc,
        response=response,
        predictor=predictor,
        controls=controls,
        cases=cases,
        formula=formula,
        data=data,
        subset=subset,
        **graphical,
    )
    if graphical and not flag(plot, "plot"):
        of_plot = {"main", "sub", *inspect.signature(draw_roc).parameters}
        inline_parameters({name: graphical[name] for name in graphical.keys() - of_plot})
        warn(f"without plot=True there is no use for {', '.join(map(repr, graphical))}")
    if formula is not None or is_formula(response):
        call = _as_method(call, "formula", response="formula", predictor="data")
        given = [each for each in (formula, response, predictor, data) if each is not None]
        sources = _from_formula(*given, subset=subset)
    elif subset is not None:
        raise RError("'subset' needs a formula")
    elif data is not None:
        call = _as_method(call, "data.frame")
        sources = [_from_columns(data, response, predictor)]
    elif isinstance(as_r(response), Frame) and controls is not None:
        call = _as_method(
            call, "data.frame", response="data", predictor="response", controls="predictor"
        )
        sources = [_from_columns(response, predictor, controls)]
    else:
        call = _as_method(call, "default")
        sources = [_from_vectors(response, predictor, controls, cases, call)]

    unit = 100 if flag(percent, "percent") else 1
    region = Region.read(unit, partial_auc, partial_auc_focus, partial_auc_correct)
    curves = []
    for source in sources:
        curve = _curve(source, call, levels, unit, flag(na_rm, "na_rm"), direction, quiet)
        area = Auc.of(curve.scores, region)
        if flag(auc, "auc"):
            curve = replace(curve, auc=area)
        if flag(ci, "ci"):
            interval = confidence_interval(area, conf_level, ci_method, boot_n, boot_stratified)
            curve = replace(curve, ci=interval)
        if flag(plot, "plot"):
            draw_roc(curve, **graphical)
        curves.append(curve)
    if len(curves) == 1:
        return curves[0]
    return RList(curves, [source.labels[1] for source in sources if source.labels])


def as_curve(x: Roc | VectorLike | FormulaLike | None, *arguments: Any, **options: Any) -> Roc:
    """A curve as it is, or the one that `roc` makes of these arguments."""
    if isinstance(x, Roc):
        if options or any(each is not None for each in arguments):
            unused = ", ".join(map(repr, options)) or "a second argument"
            raise RError(f"a curve that is already made has no use for {unused}")
        return x
    curve = roc(x, *arguments, **options)
    if isinstance(curve, RList):
        raise RError("the formula must have one predictor")
    return curve


def plot_roc(
    x: Roc | VectorLike | FormulaLike,
    predictor: VectorLike | DataLike | None = None,
    **options: Any,
) -> Roc:
    """Draw a ROC curve, as `plot(curve)` does, making it first if need be.

    Parameters
    ----------
    x, predictor
        A curve; or a response and a predictor, or a formula and its data, as for `roc`.
    **options
        `add`, `legacy_axes`, `identity`, `print_auc`, `print_thres`, `grid`, `auc_polygon` and
        `max_auc_polygon`, with their settings such as `print_auc_y`; graphical parameters; and
        the arguments of `roc`.

    Returns
    -------
    Roc
        The curve, invisibly.

    Examples
    --------
    >>> drawn = plot_roc("am ~ wt", data("mtcars"), quiet=True, print_auc=True, legacy_axes=True)
    """
    if isinstance(x, Roc):
        draw_roc(as_curve(x, predictor), **options)
        return invisible(x)
    return invisible(as_curve(x, predictor, plot=True, **options))


def _as_method(call: ModelCall, method: str, **renamed: str) -> ModelCall:
    """The call as R's method records it: its own arguments, then the rest as they were written."""
    formals = {"formula": ("formula", "data"), "data.frame": ("data", "response", "predictor")}
    written = {name: call.arguments[name] for name in call_site(roc).written.named}
    given = {renamed.get(name, name): node for name, node in {**written, **call.arguments}.items()}
    first = {name: given[name] for name in formals.get(method, _DEFAULT_FORMALS) if name in given}
    return ModelCall(f"roc.{method}", first | given)


def _from_formula(
    formula: object, data: Any = None, *, subset: VectorLike | None
) -> list[_Observations]:
    frame = build_frame(to_formula(formula), data, subset=subset, na_action="na.pass")
    if frame.terms.response is None or not frame.predictors:
        raise RError('the formula must have both sides, as in "y ~ score"')
    return [
        _Observations(frame.response, one_column(cells, name), (frame.terms.response, name))
        for name, cells in frame.predictors.items()
    ]


def _from_columns(data: object, response: object, predictor: object) -> _Observations:
    frame, names = as_frame(data), (string(response, "response"), string(predictor, "predictor"))
    truth, scores = (one_column(frame.r.item[name], name) for name in names)
    return _Observations(truth, scores, names)


def _from_vectors(
    response: object, predictor: object, controls: object, cases: object, call: ModelCall
) -> _Observations:
    given = [each is not None for each in (response, predictor, controls, cases)]
    if given == [True, True, False, False]:
        labels = deparse(call.arguments["response"]), deparse(call.arguments["predictor"])
        truth, scores = one_column(response, "response"), one_column(predictor, "predictor")
        return _Observations(truth, scores, labels)
    if given != [False, False, True, True]:
        raise RError("give either 'response' and 'predictor', or 'controls' and 'cases'")
    parts = [numeric_scores(controls, "controls").values, numeric_scores(cases, "cases").values]
    classes = np.repeat([0.0, 1.0], [len(part) for part in parts])
    return _Observations(Vector(classes), Vector(np.concatenate(parts)), None)


def _curve(
    source: _Observations,
    call: ModelCall,
    levels: object,
    unit: int,
    na_rm: bool,
    direction: str,
    quiet: bool,
) -> Roc:
    truth, predictor = as_factor(source.response), numeric_scores(source.predictor, "predictor")
    if len(truth) != len(predictor):
        raise RError(f"'response' has {len(truth)} values, but 'predictor' has {len(predictor)}")
    chosen = _two_levels(truth, levels)
    if levels is None and source.labels and not flag(quiet, "quiet"):
        message(f"Setting levels: control = {chosen[0]}, case = {chosen[1]}")
    known = (truth.codes >= 0) & ~np.isnan(predictor.values)
    if not na_rm and not known.all():
        raise RError("the data has missing values; na_rm=True leaves them out")
    is_control, is_case = (known & (truth.labels().values == level) for level in chosen)
    for rows, level, word in zip((is_control, is_case), chosen, ("control", "case")):
        if not rows.any():
            raise RError(f"No {word} observation: no response with a score is {level!r}")
    used = np.flatnonzero(is_control | is_case)
    if np.isinf(predictor.values[used]).any():
        raise RError("'predictor' has infinite values, which no threshold can separate")
    controls, cases = (predictor.at(np.flatnonzero(rows)) for rows in (is_control, is_case))
    if (direction := match_arg(direction, ("auto", "<", ">"), "direction")) == "auto":
        direction = "<" if np.median(controls.values) <= np.median(cases.values) else ">"
        if not flag(quiet, "quiet"):
            message(f"Setting direction: controls {direction} cases")

    sign = 1 if direction == "<" else -1
    scores = Scores(sign * controls.values, sign * cases.values, is_case[used])
    specificities, sensitivities = scores.curve()
    return Roc(
        percent=unit == 100,
        sensitivities=Vector(sensitivities * unit),
        specificities=Vector(specificities * unit),
        thresholds=Vector(sign * thresholds_between(np.unique(sign * predictor.values[used]))),
        direction=direction,
        cases=cases,
        controls=controls,
        auc=None,
        ci=None,
        call=call,
        original_predictor=source.predictor,
        original_response=source.response,
        predictor=predictor.at(used),
        response=source.response.at(used),
        levels=text_vector(chosen),
        _scores=scores,
        _is_used=is_control | is_case,
        _labels=source.labels,
    )


def _two_levels(truth: Factor, levels: object) -> list[str]:
    if levels is not None:
        chosen = [str(label_text(cell)) for cell in as_vector(levels, "levels")]
        if len(set(chosen)) != 2 or len(chosen) != 2:
            raise RError("'levels' must name two classes: the controls, then the cases")
        return chosen
    if len(truth.levels) < 2:
        raise RError(f"'response' must have two levels, not {len(truth.levels)}")
    if len(truth.levels) > 2:
        warn("'response' has more than two levels. Consider setting 'levels' explicitly")
    return truth.levels[:2]
