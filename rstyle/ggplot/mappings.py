"""Evaluates a plot's aesthetics and facets as R would, and hands plotnine the plain columns."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from plotnine import aes, facet_grid, facet_wrap, ggplot, stage
from plotnine.geoms.geom import geom

from rstyle.errors import RError
from rstyle.formulas.data import DataColumns
from rstyle.formulas.evaluation import Evaluator, as_expression
from rstyle.formulas.library import library
from rstyle.formulas.scope import Environment, Scope
from rstyle.frames import as_data_frame
from rstyle.graphics.labels import as_texts
from rstyle.objects import Factor, Matrix
from rstyle.objects.convert import as_cells, as_factor, as_frame
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import r_name


def evaluate_mappings(plot: ggplot) -> None:
    """Give each layer a frame of its own, with a column for each aesthetic and each facet."""
    namespaces: list[Any] = plot.environment.namespaces
    outside = Environment(tuple(namespaces), namespaces[-1])
    parts = [layer.geom for layer in plot.layers]
    scopes = [Scope(DataColumns(_data_of(part, plot)), outside) for part in parts]
    needs = {facet: _columns_needed(facet, scopes) for facet in _facet_variables(plot)}
    frames = []
    for layer, part, scope in zip(plot.layers, parts, scopes):
        mapping = part.mapping.inherit(plot.mapping) if layer.inherit_aes else part.mapping
        wanted = {name: _start(x) for name, x in mapping.items() if name not in part.aes_params}
        # A layer that lacks a facet's variables is repeated in every panel.
        facets = [
            facet
            for facet, names in needs.items()
            if (all(name in scope.columns for name in names) if names else part.data is None)
        ]
        _add_titles(plot, wanted, scope)
        part.mapping, frame = _evaluated(wanted, facets, scope)
        frames.append(frame)
    for facet in needs:
        if not facet.isidentifier():
            frames = _repeated_in_panels(frames, facet)
    _order_text(frames)
    for part, frame in zip(parts, frames):
        part.data = frame
    plot.data, plot.mapping = None, aes()
    plot.layers[:] = [part.to_layer() for part in parts]


def _start(given: object) -> object:
    """A `stage` that only has a start is just that expression."""
    is_early = isinstance(given, stage) and given.after_stat is None and given.after_scale is None
    return given.start if isinstance(given, stage) and is_early else given


def column_of(aesthetic: str) -> str:
    """The column that holds an aesthetic's values, which no facet's name is likely to be."""
    return f"<{aesthetic}>"


def _facet_variables(plot: ggplot) -> list[str]:
    if isinstance(plot.facet, facet_grid):
        return [*plot.facet.rows, *plot.facet.cols]
    return list(plot.facet.vars) if isinstance(plot.facet, facet_wrap) else []


def _data_of(part: geom, plot: ggplot) -> pd.DataFrame:
    inherited = pd.DataFrame() if plot.data is None else _as_table(plot.data)
    if part.data is None:
        return inherited
    return _as_table(part.data(inherited) if callable(part.data) else part.data)


def _as_table(data: object) -> pd.DataFrame:
    return as_data_frame(data) if isinstance(data, Matrix) else as_frame(data)


def _evaluated(
    mapping: dict[str, Any], facets: list[str], scope: Scope
) -> tuple[aes, pd.DataFrame]:
    """A mapping that only names columns, and the frame that has them."""
    columns: dict[str, Any] = {}
    plain: dict[str, Any] = {}
    for name, given in mapping.items():
        if isinstance(given, stage):
            plain[name] = given
        elif (value := _value(given, scope)) is not None:
            plain[name] = column_of(name)
            columns[plain[name]] = as_texts(value) if name == "label" else _plain_column(value)
    frame = scope.columns.frame
    rows = (0 if frame is None else len(frame)) or max(map(len, columns.values()), default=0)
    columns |= {facet: _plain_column(_value(facet, scope), is_discrete=True) for facet in facets}
    if any(len(column) not in (1, rows) for column in columns.values()):
        raise RError(f"aesthetics must be either length 1 or the same as the data ({rows})")
    recycled = {name: pd.Series(x).repeat(rows // (len(x) or 1)) for name, x in columns.items()}
    by_row = {name: x.reset_index(drop=True) for name, x in recycled.items()}
    return aes(**plain), pd.DataFrame(by_row, index=range(rows))


def _value(given: object, scope: Scope) -> object:
    if not isinstance(given, str):
        return given
    if given in scope.columns:
        return scope.columns[given]
    node, source = as_expression(given)
    return Evaluator(scope, source).result(node)


def _columns_needed(code: str, scopes: list[Scope]) -> list[str]:
    """The names in an expression that are columns of some layer's data."""
    columns = [scope.columns for scope in scopes]
    if any(code in each for each in columns):
        return [code]
    parts = n.walk(as_expression(code)[0])
    names = (part.name if isinstance(part, n.Name) else _quoted_name(part) for part in parts)
    return [name for name in names if name and any(name in each for each in columns)]


def _plain_column(value: object, is_discrete: bool = False) -> Any:
    """Numbers and text as arrays, and what else is discrete as categories that R has spelled."""
    cells = as_cells(value)
    kind = "factor" if isinstance(cells, Factor) else cells.kind
    if kind in ("factor", "logical") or (is_discrete and kind != "character"):
        factor = as_factor(cells)
        return pd.Categorical.from_codes(factor.codes, factor.levels, factor.ordered)
    column = pd.Series(cells.column())
    return column.to_numpy(float, na_value=np.nan) if column.dtype == "Int64" else column.to_numpy()


def _repeated_in_panels(frames: list[pd.DataFrame], facet: str) -> list[pd.DataFrame]:
    """Where a layer lacks this column, plotnine would take its name for Python code."""
    known = [frame[[facet]].drop_duplicates() for frame in frames if facet in frame]
    panels = pd.concat(known).drop_duplicates() if known else pd.DataFrame(index=[0])
    return [frame if facet in frame else frame.merge(panels, how="cross") for frame in frames]


def _order_text(frames: list[pd.DataFrame]) -> None:
    """Sort each scale's text as R does, over all the layers."""
    holders = defaultdict(list)
    for frame in frames:
        for name, column in frame.items():
            if name != column_of("label") and pd.api.types.is_string_dtype(column.dtype):
                holders[name].append(frame)
    for name, group in holders.items():
        levels = list(as_factor(pd.concat([frame[name] for frame in group]).unique()).levels)
        for frame in group:
            frame[name] = pd.Categorical(frame[name], levels)


def _add_titles(plot: ggplot, mapping: dict[str, Any], scope: Scope) -> None:
    """Title each scale by the first expression that is mapped to it, as R would spell that."""
    for name, given in mapping.items():
        code = given.after_stat if isinstance(given, stage) else given
        if not isinstance(code, str) or getattr(plot.labels, name, "") is not None:
            continue
        if code not in scope.columns:
            node = as_expression(code)[0]
            is_constant = isinstance(node, n.String | n.Number)
            code = name.replace("color", "colour") if is_constant else _in_r_spelling(node)
        setattr(plot.labels, name, code)


def _in_r_spelling(node: n.Node) -> str:
    text = deparse(node)
    for part in n.walk(node):
        if name := _quoted_name(part):
            text = text.replace(deparse(part), deparse(n.Name(name)))
        elif isinstance(part, n.Call) and part.name in library():
            text = text.replace(f"{part.name}(", f"{r_name(str(part.name))}(")
    return text


def _quoted_name(node: n.Node) -> str | None:
    match node:
        case n.Call(n.Name("Q"), [n.Argument(None, n.String(name))]):
            return name
    return None
