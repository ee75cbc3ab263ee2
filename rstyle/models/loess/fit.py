"""`loess`: its arguments, read and checked."""

from rstyle.base.arguments import count, flag, number
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError, match_arg
from rstyle.models.core import fitting_function, from_formula, match_call
from rstyle.models.core.confint import chosen_positions
from rstyle.models.loess.result import LoessFit, predictor_matrix
from rstyle.numerics.smoothers.loess import Settings
from rstyle.objects import RList
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike

_CONTROLS = ("surface", "statistics", "trace_hat", "cell", "iterations")


@fitting_function
def loess(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    model: bool = False,
    span: NumberLike | None = None,
    enp_target: NumberLike | None = None,
    degree: NumberLike = 2,
    parametric: VectorLike = False,
    drop_square: VectorLike = False,
    normalize: bool = True,
    family: str = "gaussian",
    method: str = "loess",
    control: ListLike | None = None,
    **settings: object,
) -> LoessFit:
    """Fit a surface by weighted polynomials through the points nearest to each place.

    Parameters
    ----------
    formula : str
        A numeric response and one to four numeric predictors.
    data, weights, subset, na_action
        As for `lm`.
    model : bool
        Whether the fit has the model frame as its component `model`.
    span : float, default 0.75
        The share of the points in each neighbourhood.
    enp_target : float, optional
        About how many parameters the fit should be worth, in place of `span`.
    degree : {0, 1, 2}
        Of the local polynomials.
    parametric, drop_square : vector
        Predictors, by name, number or mask, to be fitted globally, or without their square.
    normalize : bool
        Whether to divide several predictors by their 10% trimmed standard deviations.
    family : {"gaussian", "symmetric"}
        Least squares, or a robust fit by Tukey's biweight.
    method : {"loess"}
        There is no other; `model_frame(fit)` gives the frame.
    control : list, optional
        From `loess_control`.
    **settings
        The arguments of `loess_control`. They override `control`.

    Returns
    -------
    LoessFit
        With R's components: `fitted`, `residuals`, `enp`, `s`, `trace_hat`, `pars` and the rest.

    Examples
    --------
    >>> predict(loess("dist ~ speed", data("cars")), data_frame(speed=[5, 10, 12]))
            1         2         3
     7.797353 21.865315 29.350386
    """
    match_arg(method, ["loess"], "method")
    chosen = named_settings(control, _CONTROLS) | named_settings(settings, _CONTROLS, "loess()")
    controls = loess_control(**chosen)  # type: ignore[arg-type]
    training = from_formula(formula, data, subset=subset, na_action=na_action, weights=weights)
    if training.offset is not None:
        raise RError("loess takes no offset")
    names = predictor_matrix(training)[1]
    order = count(degree, "degree")
    fixed, dropped = _mask(parametric, names), _mask(drop_square, names)
    _check_polynomial(order, fixed, dropped)
    local = Settings(
        span=0.75 if span is None else number(span, "span"),
        degree=order,
        parametric=fixed,
        drop_square=dropped,
        surface=controls["surface"],
        statistics="exact" if controls["statistics"] == "exact" else "approximate",
        trace_hat=controls["trace.hat"],
        cell=controls["cell"],
    )
    if enp_target is not None:
        if span is not None or number(enp_target, "enp_target") <= 0:
            raise RError("give 'span' or a positive 'enp_target', not both")
        local = local._replace(span=1.2 * len(local.monomials) / float(enp_target))
    is_robust = match_arg(family, ["gaussian", "symmetric"], "family") == "symmetric"
    return LoessFit.of(
        match_call(),
        training,
        local,
        controls["iterations"] if is_robust else 1,
        is_robust,
        flag(normalize, "normalize"),
        flag(model, "model"),
    )


def loess_control(
    surface: str = "interpolate",
    statistics: str = "approximate",
    trace_hat: str = "exact",
    cell: NumberLike = 0.2,
    iterations: NumberLike = 4,
) -> RList:
    """How `loess` computes.

    Parameters
    ----------
    surface : {"interpolate", "direct"}
        Whether to fit only at the corners of a k-d tree, or everywhere. Only "direct" extrapolates.
    statistics : {"approximate", "exact", "none"}
        How to find the degrees of freedom of the residuals. They are found only when they are
        read, so "none" is the same as "approximate".
    trace_hat : {"exact", "approximate"}
        How to find the trace of the smoother matrix.
    cell : float
        A cell of the tree has at most `cell * span` of the points.
    iterations : int
        The rounds of a robust fit.

    Returns
    -------
    RList

    Examples
    --------
    >>> direct = loess("dist ~ speed", data("cars"), control=loess_control(surface="direct"))
    >>> round(predict(direct, 30), 2)
    [1] 168.19
    """
    if (share := number(cell, "cell")) <= 0:
        raise RError(f"'cell' must be positive, not {share:g}")
    return RList({
        "surface": match_arg(surface, ["interpolate", "direct"], "surface"),
        "statistics": match_arg(statistics, ["approximate", "exact", "none"], "statistics"),
        "trace.hat": match_arg(trace_hat, ["exact", "approximate"], "trace_hat"),
        "cell": share,
        "iterations": count(iterations, "iterations", least=1),
    })  # fmt: skip


def _mask(chosen: VectorLike, names: list[str]) -> tuple[bool, ...]:
    positions = chosen_positions(names, chosen, "predictor")
    return tuple(position in positions for position in range(len(names)))


def _check_polynomial(degree: int, parametric: tuple[bool, ...], dropped: tuple[bool, ...]) -> None:
    if degree > 2:
        raise RError(f"'degree' must be 0, 1 or 2, not {degree}")
    if any(dropped) and (degree < 2 or len(dropped) == 1):
        raise RError("'drop_square' needs degree 2, and more than one predictor")
    if all(parametric):
        raise RError("specified parametric for all predictors; use lm for such a model")
