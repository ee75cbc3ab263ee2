"""What factoextra reads from principal components."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError
from rstyle.objects import Frame, Matrix, Vector, report
from rstyle.objects.labels import text_index
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class RowResults(Result):
    """Each row's place on each component, its squared cosine, and its share of the component."""

    r_class = ("factoextra", "pca_ind")
    components = ("coord", "cos2", "contrib")

    coord: Matrix
    cos2: Matrix
    contrib: Matrix


@dataclass(frozen=True, repr=False, eq=False)
class VariableResults(RowResults):
    """The same for each variable."""

    r_class = ("factoextra", "pca_var")
    components = ("coord", "cor", "cos2", "contrib")  # type: ignore[assignment]

    cor: Matrix


@report.register
def _report(x: RowResults, digits: int | None = None) -> str:
    of = "variables" if isinstance(x, VariableResults) else "individuals"
    meanings = {
        "coord": f"Coordinates for the {of}",
        "cor": "Correlations between variables and dimensions",
        "cos2": f"Cos2 for the {of}",
        "contrib": f"contributions of the {of}",
    }
    cells = np.array([[f"${name}", meanings[name]] for name in x.components], dtype=object)
    labels = text_index(map(str, range(1, len(cells) + 1))), text_index(["Name", "Description"])
    heading = f"Principal Component Analysis Results for {of}\n {'=' * 51}"
    return f"{heading}\n{report(Matrix(cells, 'character', labels))}"


def _part(fit: Result, *names: str) -> Matrix:
    """A matrix that `prcomp` and `princomp` name differently."""
    known = fit.component_names() if isinstance(fit, Result) else ()
    if (name := next((name for name in names if name in known), None)) is None:
        raise RError("this needs the result of prcomp() or princomp(), with its scores")
    return fit[name]


def _dimensions(size: int) -> list[str]:
    return [f"Dim.{k + 1}" for k in range(size)]


def _by_dimension(values: np.ndarray, like: Matrix) -> Matrix:
    return Matrix(values, "double", (like.dimnames[0], text_index(_dimensions(values.shape[1]))))


def get_eigenvalue(X: Result) -> Frame:
    """Each component's variance, as it is, as a percentage, and cumulatively.

    >>> get_eigenvalue(prcomp(data("cars"), scale=True)).eigenvalue
    [1] 1.8068949 0.1931051
    """
    variances = _part(X, "sdev").values ** 2
    shares = 100 * variances / variances.sum()
    columns = {
        "eigenvalue": variances,
        "variance.percent": shares,
        "cumulative.variance.percent": shares.cumsum(),
    }
    rows = text_index(_dimensions(len(shares)))
    return Frame.of({name: Vector(values) for name, values in columns.items()}, rows)


def get_pca_var(res_pca: Result) -> VariableResults:
    """How each variable lies along each principal component.

    >>> get_pca_var(prcomp(data("cars"), scale=True)).contrib.r[:, 1]
    speed  dist
       50    50
    """
    loadings = _part(res_pca, "rotation", "loadings")
    places = loadings.values * _part(res_pca, "sdev").values[: loadings.values.shape[1]]
    coord, cos2, contrib = (
        _by_dimension(x, loadings) for x in (places, places**2, 100 * loadings.values**2)
    )
    return VariableResults(coord, cos2, contrib, cor=coord)


def get_pca_ind(res_pca: Result) -> RowResults:
    """How each row lies along each principal component.

    >>> dim(get_pca_ind(prcomp(data("cars"))).cos2)
    [1] 50  2
    """
    scores = _part(res_pca, "x", "scores")
    squares = scores.values**2
    variances = _part(res_pca, "sdev").values[: squares.shape[1]] ** 2
    cos2 = squares / squares.sum(axis=1, keepdims=True)
    contrib = 100 * squares / (len(squares) * variances)
    return RowResults(*(_by_dimension(x, scores) for x in (scores.values, cos2, contrib)))
