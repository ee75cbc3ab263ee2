"""Principal components as rotated loadings."""

import numpy as np

from rstyle.base import scale
from rstyle.base.arguments import count, flag, number, numeric_matrix
from rstyle.distributions import pchisq
from rstyle.errors import RError, match_arg
from rstyle.extras.psych.adequacy import correlations, is_data
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_significant
from rstyle.frames import as_data_frame
from rstyle.models.core import fitting_function, match_call
from rstyle.models.pls.loadings import Loadings
from rstyle.numerics.factor_analysis import promax_rotation, varimax_rotation
from rstyle.objects import NA, Frame, Matrix, RList, Vector, report
from rstyle.typing import MatrixLike, NumberLike

_ROTATIONS = {
    "none": lambda loadings: np.eye(loadings.shape[1]),
    "varimax": lambda loadings: varimax_rotation(loadings, True, 1e-5),
    "promax": lambda loadings: promax_rotation(loadings, 4),
}


class Components(RList):
    """The `loadings` of the leading components, with what they explain."""

    r_class = ("psych", "principal")


@fitting_function
def principal(
    r: MatrixLike,
    nfactors: NumberLike = 1,
    *,
    rotate: str = "varimax",
    n_obs: NumberLike | None = None,
    covar: bool = False,
    scores: bool = True,
    method: str = "regression",
    use: str = "pairwise",
) -> Components:
    """The leading principal components of some correlations, rotated.

    Parameters
    ----------
    r : matrix or frame
        Data, or their correlations.
    nfactors : int
        How many components to keep.
    rotate : {"varimax", "promax", "none"}
    n_obs : int, optional
        The rows from which correlations came.
    covar, method : False and "regression"
        There are no others.
    scores : bool
        Whether to give each row's standardised scores.
    use : str
        As for `cor`.

    Returns
    -------
    Components
        With `values`, `loadings`, `communality`, `weights`, `Vaccounted` and `scores`.

    Examples
    --------
    >>> round(principal(data("USArrests"), 2).communality, 2)
      Murder  Assault UrbanPop     Rape
        0.89     0.88     0.95     0.76
    """
    if flag(covar, "covar") or method != "regression":
        raise RError("principal() has only correlations, and scores by regression")
    given, kept = numeric_matrix(r, "r"), count(nfactors, "nfactors", least=1)
    matrix, rotate = correlations(given, use), match_arg(rotate, list(_ROTATIONS), "rotate")
    plain, variables = matrix.values, matrix.dimnames[1]
    values, vectors = (each[..., ::-1] for each in np.linalg.eigh(plain))
    if kept > np.linalg.matrix_rank(plain) or values[-1] < -1e-8:
        raise RError(f"the correlations must be positive semi-definite, with {kept} components")
    unrotated = vectors[:, :kept] * np.sqrt(values[:kept])
    loadings, between, names = _rotated(unrotated, rotate if kept > 1 else "none")
    structure, communality = loadings @ between, (unrotated**2).sum(axis=1)
    weights = np.linalg.pinv(plain, hermitian=True) @ structure
    rows = len(given) if is_data(given) else NA if n_obs is None else number(n_obs, "n_obs")
    parts = {
        "values": Vector(values),
        "rotation": rotate,
        "n.obs": rows,
        "communality": Vector(communality, names=variables),
        "loadings": Loadings(loadings, "double", [variables, names]),
        "Call": match_call(),
        "uniquenesses": Vector(1 - communality, names=variables),
        "complexity": Vector((loadings**2).sum(1) ** 2 / (loadings**4).sum(1), names=variables),
        **_misfit(plain, unrotated, given, rows),
        "weights": Matrix(weights, dimnames=[variables, names]),
        "Vaccounted": _shares((structure * loadings).sum(axis=0), len(plain), names),
        "Structure": Loadings(structure, "double", [variables, names]),
    }
    if rotate == "promax" and kept > 1:
        parts["Phi"] = Matrix(between, dimnames=[names, names])
    if flag(scores, "scores") and is_data(given):
        parts["scores"] = Matrix(scale(given).values @ weights, dimnames=[given.dimnames[0], names])
    return Components(parts)


def _rotated(loadings: np.ndarray, rotate: str) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The loadings, strongest first and summing to positive; their correlations; their names."""
    loadings = loadings * np.where(loadings.sum(axis=0) < 0, -1, 1)
    rotation = _ROTATIONS[rotate](loadings)
    rotation = rotation * np.where((loadings @ rotation).sum(axis=0) < 0, -1, 1)
    loadings, between = loadings @ rotation, np.linalg.inv(rotation.T @ rotation)
    order = np.argsort(-(loadings**2).sum(axis=0), kind="stable")
    names = [f"{'PC' if rotate == 'none' else 'RC'}{j + 1}" for j in order]
    return loadings[:, order], between[np.ix_(order, order)], names


def _misfit(r: np.ndarray, loadings: np.ndarray, given: Matrix, rows: float) -> dict[str, object]:
    """How far the components fall short of the correlations."""
    (size, kept), residual = loadings.shape, r - loadings @ loadings.T
    is_off = ~np.eye(size, dtype=bool)
    # psych counts each pair's residual once, but its correlation twice.
    squares, dof = residual[is_off] ** 2 / 2, ((size - kept) ** 2 - size - kept) / 2
    chi = float(squares.sum() * rows)
    return {
        "fit": float(1 - (residual**2).sum() / (r**2).sum()),
        "fit.off": float(1 - squares.sum() / (r[is_off] ** 2).sum()),
        "chi": chi,
        "EPVAL": pchisq(chi, dof, lower_tail=False) if dof > 0 else NA,
        "residual": Matrix(residual, dimnames=[given.dimnames[1]] * 2),
        "rms": float(np.sqrt(squares.mean())),
        "factors": kept,
        "dof": dof,
    }


def _shares(variances: np.ndarray, total: int, names: list[str]) -> Matrix:
    rows = {"SS loadings": variances, "Proportion Var": variances / total}
    if len(variances) > 1:
        rows["Cumulative Var"] = variances.cumsum() / total
        rows["Proportion Explained"] = variances / variances.sum()
        rows["Cumulative Proportion"] = variances.cumsum() / variances.sum()
    return Matrix(np.array(list(rows.values())), dimnames=[list(rows), names])


@report.register
def _report(x: Components, digits: int | None = None) -> str:
    decimals = 2 if digits is None else digits
    pattern = as_data_frame(round(Matrix(x.loadings.values, None, x.loadings.dimnames), decimals))
    beside = {"h2": x.communality, "u2": x.uniquenesses, "com": round(x.complexity, 1)}
    table = Frame.of([*pattern.vectors(), *beside.items()], pattern.index)
    lines = [
        "Principal Components Analysis",
        f"Call: {x.Call}",
        "Standardized loadings (pattern matrix) based upon correlation matrix",
        report(table, decimals),
        "",
        report(round(x.Vaccounted, decimals)),
    ]
    if "Phi" in x:
        lines += ["", " With component correlations of ", report(round(x.Phi, decimals))]
    subject = "component is" if x.factors == 1 else "components are"
    rms, chi, fit = (format_number(round(x[name], decimals)) for name in ("rms", "chi", "fit.off"))
    lines += [
        f"\nMean item complexity =  {format_number(round(x.complexity.values.mean(), 1))}",
        f"Test of the hypothesis that {x.factors} {subject} sufficient.",
        f"\nThe root mean square of the residuals (RMSR) is  {rms} ",
    ]
    if not np.isnan(x.chi):
        p = format_number(float(round_significant(x.EPVAL, decimals))) if x.dof > 0 else "NA"
        lines.append(f" with the empirical chi square  {chi}  with prob <  {p} ")
    return "\n".join([*lines, f"\nFit based upon off diagonal values = {fit}"])
