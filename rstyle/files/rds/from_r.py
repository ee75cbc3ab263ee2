"""From R's objects to rstyle's values. What has no true counterpart is refused."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import allowed_length, text_vector
from rstyle.base.dates.difftime import as_difftime
from rstyle.base.time_series.series import Timing, timed
from rstyle.errors import RError, warn
from rstyle.files import times
from rstyle.files.rds.nodes import NA_DOUBLE_BITS, NA_INTEGER, NA_INTEGER64, Node, Type
from rstyle.files.streams import escape_undecoded, first_undecoded
from rstyle.format.cells import Kind
from rstyle.format.nan import NaN
from rstyle.format.numbers import format_numbers
from rstyle.formulas.coding.choice import set_contrasts
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_vector
from rstyle.objects.labels import row_numbers, text_index
from rstyle.objects.storage import coerce

Value = Vector | Factor | Matrix | Frame | RList | None

_ATOMIC = {Type.LOGICAL, Type.INTEGER, Type.DOUBLE, Type.CHARACTER}
_STRUCTURAL_ATTRIBUTES = {"names", "dim", "dimnames", "class", "call"}
_KNOWN_CLASSES = {"factor", "table", "Date", "POSIXct", "difftime", "integer64"}
# With a class that is in neither set, the stored cells may not be the values that R shows.
_PLAIN_CLASSES = {
    *("AsIs", "noquote", "glue", "labelled", "haven_labelled", "vctrs_vctr"),
    *("ts", "mts", "matrix", "array", "numeric", "double", "integer", "logical", "character"),
}
_CODED_LISTS = {"POSIXlt", "vctrs_rcrd", "numeric_version"}


def from_r(node: Node) -> Value:
    """The value of one of R's objects, or an `RError` that says what is in the way."""
    node = _expanded(node)
    if node.type is Type.NULL:
        return None
    classes = _classes(node)
    if node.is_s4 or not (node.type in _ATOMIC or node.type is Type.LIST):
        raise _unsupported(classes, node.type.name.lower().replace("_", " "))
    if node.type is Type.LIST:
        return _list(node, classes)
    if not _KNOWN_CLASSES.intersection(classes) and not _PLAIN_CLASSES.issuperset(classes):
        raise _unsupported(classes, "vector")
    if "factor" in classes:
        return _factor(node, classes)
    flat = _decoded_cells(node, classes)
    cells: Vector | Matrix = flat
    if "dim" in node.attributes:
        cells = _array(flat, node, Table if "table" in classes else Matrix)
    elif "names" in node.attributes:
        cells = flat.with_names(_attribute(node, "names"))
    if "ts" in classes and (span := _attribute(node, "tsp")) is not None:
        return timed(cells, Timing(span[0], span[2]))
    return cells


def _unsupported(classes: list[str], what: str) -> RError:
    described = f"class {classes[0]!r}" if classes else f"type {what!r}"
    return RError(f"R's {described} has no counterpart here; convert it to plain data in R")


def _attribute(node: Node, name: str) -> Any:
    return from_r(node.attributes[name]) if name in node.attributes else None


def _classes(node: Node) -> list[str]:
    return list(_expanded(node.attributes["class"]).value) if "class" in node.attributes else []


def _expanded(node: Node) -> Node:
    """A vector that R keeps in a compact form, in the ordinary one."""
    if node.type is not Type.ALTREP:
        return node
    form, state = node.value
    parts = [item for _, item in state.value] if state.type is Type.PAIRLIST else state.value
    if form in ("compact_intseq", "compact_realseq"):
        length, start, step = parts
        values = start + step * np.arange(allowed_length(length))
        plain = Node(Type.INTEGER if form == "compact_intseq" else Type.DOUBLE, values)
    elif form == "deferred_string":
        plain = Node(Type.CHARACTER, _as_texts(_cells(_expanded(parts[0])), parts[1].value[0]))
    elif form.startswith("wrap_"):
        plain = _expanded(parts[0])
    else:
        raise _unsupported([form], "vector")
    return replace(plain, attributes=node.attributes, is_s4=node.is_s4)


def _as_texts(numbers: Vector, scipen: int) -> list[str | None]:
    """R's `as.character`, under the option that was in force when R was asked for it."""
    if numbers.kind != "double":
        return coerce(numbers.values, numbers.kind, "character").tolist()
    texts = (format_numbers([x], 15, scipen=int(scipen))[0] for x in numbers.values.tolist())
    return [None if text == "NA" else text for text in texts]


def _cells(node: Node) -> Vector:
    if node.type is Type.CHARACTER:
        return text_vector(valid_texts(node.value))
    values = node.value.astype(np.float64)
    if node.type is Type.DOUBLE:
        is_na = values.view(np.uint64).astype(np.uint32) == NA_DOUBLE_BITS & 0xFFFF_FFFF
        values[np.isnan(values)] = NaN
        values[is_na & np.isnan(values)] = np.nan
        return Vector(values, "double")
    values[node.value == NA_INTEGER] = np.nan
    kind: Kind = "logical" if node.type is Type.LOGICAL else "integer"
    return Vector(values, kind)


def valid_texts(texts: list[Any]) -> list[Any]:
    """Strings from a file, with escapes for any bytes that are not text."""
    if first_undecoded("".join(filter(None, texts))) is None:
        return texts
    warn("some text has bytes of an unknown encoding, which are kept as escapes such as \\xe9")
    return [text and escape_undecoded(text) for text in texts]


def _decoded_cells(node: Node, classes: list[str]) -> Vector:
    if "integer64" in classes:
        whole = node.value.astype(np.float64).view(np.int64)
        return as_vector(pd.arrays.IntegerArray(whole, whole == NA_INTEGER64))
    cells = _cells(node)
    if "Date" in classes:
        return times.dates(cells.values)
    if "POSIXct" in classes:
        zone = _attribute(node, "tzone")
        return times.moments(cells.values, zone.values[0] if zone is not None and len(zone) else "")
    if "difftime" in classes:
        return as_difftime(cells, units=_attribute(node, "units").item())
    for name in node.attributes:
        if name not in _STRUCTURAL_ATTRIBUTES:
            with suppress(RError):  # The cells are right without it.
                cells.attributes[name] = _attribute(node, name)
    return cells


def _array(cells: Vector, node: Node, family: type[Matrix]) -> Matrix:
    dimnames = _attribute(node, "dimnames")
    titles = None if dimnames is None or dimnames.element_names is None else dimnames.keys()
    values = cells.values.reshape(_attribute(node, "dim").values, order="F")
    return family(values, cells.kind, dimnames, titles, cells.attributes)


def _factor(node: Node, classes: list[str]) -> Factor:
    codes, levels = np.nan_to_num(_cells(node).values).astype(np.int64), _attribute(node, "levels")
    if codes.min(initial=0) < 0 or codes.max(initial=0) > len(levels):
        raise RError("a factor has codes for which it has no levels")
    names = _attribute(node, "names")
    factor = Factor.of(codes - 1, levels.values.tolist(), "ordered" in classes, names)
    if (contrasts := _attribute(node, "contrasts")) is None:
        return factor
    how_many = contrasts.shape[1] if isinstance(contrasts, Matrix) else None
    return set_contrasts(factor, contrasts, how_many)


def _list(node: Node, classes: list[str]) -> RList | Frame:
    if "data.frame" in classes:
        names = _attribute(node, "names")
        columns = map(_column, [] if names is None else names.values, node.value)
        return Frame.of(columns, _row_names(_attribute(node, "row.names")))
    if _CODED_LISTS.intersection(classes) or ("dim" in node.attributes and _is_matrix(node)):
        raise _unsupported(classes, "matrix of lists")
    try:
        return RList(map(from_r, node.value), _list_names(node))
    except RError:
        if not classes:
            raise
        raise _unsupported(classes, "list") from None  # As for a fit, which holds its call.


def _is_matrix(node: Node) -> bool:
    return len(_attribute(node, "dim")) > 1


def _list_names(node: Node) -> Vector | None:
    """A list of one dimension, as from `tapply`, keeps its names as dimnames."""
    dimnames = _attribute(node, "dimnames")
    return _attribute(node, "names") if dimnames is None else dimnames[0]


def _column(name: str, node: Node) -> tuple[str, Vector | Factor]:
    try:
        column = from_r(node)
    except RError as error:
        raise RError(f"in column {name!r}, {error}") from None
    if isinstance(column, Matrix) and column.size == len(column):
        return name, column.flat()  # As `scale` leaves a column.
    if not isinstance(column, Vector | Factor):
        raise RError(f"column {name!r} is a list or a matrix; flatten it in R")
    if counted := column.attributes.get(times.COUNTED_IN):
        warn(f"column {name!r} has infinite or far-off times, so it is read as {counted.item()}")
    return name, column


def _row_names(labels: Vector | None) -> pd.Index | None:
    if labels is None:
        return None
    if labels.kind == "character":
        return text_index(labels.values)
    if len(labels) != 2 or not pd.isna(labels[0]):
        return pd.Index(labels.values) if len(labels) else row_numbers(0)
    # R stores 1..n as the pair NA, n; and as NA, -n if they merely number the rows.
    rows = int(labels[1])
    return row_numbers(-rows) if rows <= 0 else pd.Index(np.arange(1, rows + 1))
