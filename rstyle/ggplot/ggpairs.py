"""GGally's and ggcorrplot's pictures of how a frame's columns go together."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotnine as p9

from rstyle.base import cor
from rstyle.base.arguments import as_elements, count, flag, numeric_matrix, string
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.classes import is_numeric
from rstyle.errors import RError, match_arg
from rstyle.formulas.evaluation import evaluate
from rstyle.frames import as_data_frame
from rstyle.ggplot.plot_matrix import PANELS, PlotMatrix
from rstyle.graphics.labels import as_texts
from rstyle.objects import Factor, Frame, Vector, as_r
from rstyle.objects.convert import as_factor
from rstyle.typing import DataLike, ListLike, MatrixLike, NumberLike, TextLike, VectorLike


def ggpairs(
    data: DataLike | MatrixLike,
    mapping: Mapping[str, str] | None = None,
    columns: VectorLike | None = None,
    title: TextLike = "",
    upper: ListLike | str = "cor",
    lower: ListLike | str = "points",
    diag: ListLike | str = "densityDiag",
    *,
    columnLabels: VectorLike | None = None,
    cardinality_threshold: NumberLike | None = 15,
) -> PlotMatrix:
    """A matrix of plots: points below the diagonal, densities on it and correlations above.

    Parameters
    ----------
    data : frame or matrix
        A factor has boxes against numbers, and shaded counts against another factor.
    mapping : aes
        Its `color` or `fill` divides the rows into groups.
    columns, columnLabels : vector
        The columns to draw, by name or position, and other names for them.
    title : str
    upper, lower, diag : str or dict
        The panel for numbers, perhaps as `{"continuous": name}`: "points", "smooth",
        "smooth_loess", "density", "cor" or "blank", and on the diagonal "densityDiag" or "barDiag".
    cardinality_threshold : int
        The most levels that a column may have.

    Returns
    -------
    PlotMatrix

    Examples
    --------
    >>> plot(ggpairs(data("iris"), {"color": "Species"}, columns=c(1, 5)))
    """
    frame = as_data_frame(data)
    if mapping is not None and not isinstance(mapping, Mapping):  # GGally takes these here too.
        mapping, columns = None, mapping
    chosen = frame if columns is None else frame.r(drop=False)[:, columns]
    table = pd.concat(
        [_drawn(x, name, cardinality_threshold) for name, x in chosen.vectors()], axis=1
    )
    if columnLabels is not None:
        table.columns = pd.Index(as_texts(columnLabels))
    code = next((mapping[key] for key in ("color", "fill") if mapping and key in mapping), None)
    groups = code and _categories(frame[code] if code in frame else evaluate(code, frame))
    styles = {
        "upper": _style(upper, "cor"),
        "lower": _style(lower, "points"),
        "diag": _style(diag, "densityDiag"),
    }
    is_grouped = isinstance(groups, pd.Categorical) and len(groups) == len(frame)
    return PlotMatrix(table, groups if is_grouped else None, styles, string(title, "title"))


def ggscatmat(
    data: DataLike | MatrixLike, columns: VectorLike | None = None, color: str | None = None
) -> PlotMatrix:
    """`ggpairs` of the numeric columns alone.

    Parameters
    ----------
    data, columns
        As for `ggpairs`.
    color : str, optional
        The column that divides the rows into groups.

    Returns
    -------
    PlotMatrix

    Examples
    --------
    >>> plot(ggscatmat(data("iris"), c(1, 2), color="Species"))
    """
    frame = as_data_frame(data)
    chosen = frame if columns is None else frame.r(drop=False)[:, columns]
    if len(names := [name for name, x in chosen.vectors() if is_numeric(x)]) < 2:
        raise RError("ggscatmat() needs at least two numeric columns")
    return ggpairs(frame, None if color is None else {"color": color}, names)


def _categories(x: object) -> pd.Categorical:
    factor = as_factor(x)
    return pd.Categorical.from_codes(factor.codes, factor.levels)


def _drawn(cells: Vector | Factor, name: str, most: NumberLike | None) -> pd.Series:
    if is_numeric(cells):
        return pd.Series(cells.values, name=name, dtype=float).replace([np.inf, -np.inf], np.nan)
    values = _categories(cells)
    if most is not None and len(values.categories) > count(most, "cardinality_threshold"):
        raise RError(
            f"column {name!r} has {len(values.categories)} levels; leave it out, or raise "
            "'cardinality_threshold'"
        )
    return pd.Series(values, name=name)


def _style(given: ListLike | str, usual: str) -> str:
    name = given if isinstance(given, str) else dict(as_elements(given).items()).get("continuous")
    name = string(name or usual, "continuous").replace("blankDiag", "blank")
    if usual.endswith("Diag") and name in ("bar", "density"):
        name += "Diag"
    return match_arg(name, list(PANELS), "continuous")


def ggcorr(
    data: DataLike | MatrixLike,
    method: VectorLike = ("pairwise", "pearson"),
    *,
    label: bool = False,
    label_round: NumberLike = 1,
) -> p9.ggplot:
    """The correlations between a frame's numeric columns, as coloured tiles.

    Parameters
    ----------
    data : frame or matrix
    method : pair of str
        The `use` and the `method` of `cor`.
    label, label_round : bool and int
        Whether to write each correlation, and to how many decimals.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(ggcorr(data("iris"), label=True))
    """
    numbers = Frame.of([(name, x) for name, x in as_data_frame(data).vectors() if is_numeric(x)])
    use, kind = [*as_strings(method), "pearson"][:2]
    return ggcorrplot(
        cor(numbers, use=use, method=kind), type="lower", lab=label, digits=label_round
    )


def ggcorrplot(
    corr: MatrixLike,
    *,
    type: str = "full",
    title: TextLike = "",
    lab: bool = False,
    digits: NumberLike = 2,
) -> p9.ggplot:
    """A matrix of correlations, as coloured tiles.

    Parameters
    ----------
    corr : matrix
    type : {"full", "lower", "upper"}
    title : str
    lab, digits : bool and int
        Whether to write each correlation, and to how many decimals.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(ggcorrplot(cor(data("cars")), lab=True))
    """
    matrix = numeric_matrix(as_r(corr), "corr")
    labels = matrix.dimnames[1]
    names = [str(k + 1) for k in range(len(matrix))] if labels is None else list(labels)
    i, j = np.indices(matrix.values.shape).reshape(2, -1)
    sides = {"full": i >= 0, "lower": i > j, "upper": i < j}
    tiles = pd.DataFrame(
        {
            "x": pd.Categorical.from_codes(i, names),
            "y": pd.Categorical.from_codes(j, names),
            "Corr": matrix.values[i, j].round(count(digits, "digits")),
        }
    )[sides[match_arg(type, list(sides), "type")]]
    plot = p9.ggplot(tiles, p9.aes("x", "y", fill="Corr")) + p9.geom_tile(color="white")
    plot += p9.scale_fill_gradient2(low="#3B9AB2", mid="#EEEEEE", high="#F21A00", limits=(-1, 1))
    plot += [
        p9.labs(x="", y="", title=string(title, "title")),
        p9.coord_fixed(),
        p9.theme_minimal(),
    ]
    plot += p9.theme(axis_text_x=p9.element_text(rotation=45, ha="right"))
    return plot + p9.geom_text(p9.aes(label="Corr"), size=8) if flag(lab, "lab") else plot
