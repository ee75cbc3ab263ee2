"""R's own data files, parsed by the rdata library and rebuilt as rstyle's values."""

import warnings
from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.files.sources import read_bytes
from rstyle.format.nan import NaN
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector
from rstyle.objects.labels import row_numbers
from rstyle.objects.storage import coerce, text_array
from rstyle.syntax.names import python_name

_KINDS: dict[str, Any] = {"LGL": "logical", "INT": "integer", "REAL": "double", "STR": "character"}
_NA_PAYLOAD = 1954
_LATIN1_FLAG = 1 << 2


class _NotData(RError):
    """An R object, such as a function, that has no counterpart here."""


def readRDS(file: Any) -> Any:
    """The frame, vector, factor, matrix, table or list that R's `saveRDS` wrote to `file`.

    >>> readRDS("absent.rds")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    rstyle.errors.RError: cannot open file 'absent.rds': ...
    """
    node = _parse(file)
    if _type(node) == "LIST":
        raise RError("this file was written by save(), not saveRDS(); read it with load()")
    return _value(node)


def load(file: Any, envir: MutableMapping[str, Any] | None = None) -> RList:
    """A list of the objects that R's `save` wrote to `file`.

    `load(file, globals())` also makes each a variable, with underscores for the dots in its name.

    >>> load("absent.RData")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    rstyle.errors.RError: cannot open file 'absent.RData': ...
    """
    node = _parse(file)
    if _type(node) not in ("LIST", "NILVALUE"):
        raise RError("this file was written by saveRDS(), not save(); read it with readRDS()")
    objects = {}
    for name, item in _pairs(node):
        try:
            objects[name] = _value(item)
        except _NotData as error:
            warn(f"{name!r} is not loaded: {error}")
    if envir is not None:
        envir.update({python_name(name): x for name, x in objects.items() if name[:1] != "."})
    return RList(objects)


def _parse(file: Any) -> Any:
    import rdata

    content = read_bytes(file)
    try:
        with warnings.catch_warnings(action="ignore"):  # It warns of suffixes, which R ignores.
            return rdata.parser.parse_data(content).object
    except Exception as error:  # A damaged file can fail anywhere in the parser.
        raise RError(
            f"cannot read this as a file from R's saveRDS() or save(): {error!r}"
        ) from None


def _type(node: Any) -> str:
    return node.info.type.name


def _pairs(node: Any) -> Iterator[tuple[str, Any]]:
    """The tags and items of one of R's linked lists."""
    while node is not None and _type(node) == "LIST":
        symbol = node.tag.referenced_object or node.tag
        item, node = node.value
        yield _text(symbol.value) or "", item


def _text(node: Any) -> str | None:
    if node.value is None:
        return None
    try:
        return node.value.decode("cp1252" if node.info.gp & _LATIN1_FLAG else "utf-8")
    except UnicodeDecodeError:
        raise RError(
            f"the text {node.value[:40]!r} is not UTF-8; convert it in R with enc2utf8()"
        ) from None


def _value(node: Any) -> Any:
    if _type(node) in ("NIL", "NILVALUE"):
        return None
    if _type(node) not in _KINDS and _type(node) != "VEC":
        raise _NotData(f"only data can be brought across, not R's objects of type {_type(node)}")
    attributes = dict(_pairs(node.attributes))

    def attribute(name: str) -> Any:
        return _value(attributes[name]) if name in attributes else None

    classes, names = set(attribute("class") if "class" in attributes else ()), attribute("names")
    if "POSIXlt" in classes or "integer64" in classes:
        raise _NotData("convert POSIXlt with as.POSIXct(), and integer64 with as.numeric(), in R")
    if _type(node) == "VEC":
        items = RList(map(_value, node.value), names)
        return _frame(items, attribute("row.names")) if "data.frame" in classes else items
    cells = _cells(node)
    if "factor" in classes:
        codes = np.nan_to_num(cells.values).astype(np.int64) - 1
        levels = ["NA" if level is None else level for level in attribute("levels").values]
        return Factor.of(codes, levels, "ordered" in classes, names)
    if "Date" in classes:
        cells = Vector(coerce(cells.values, cells.kind, "date"))
    elif "POSIXct" in classes:
        cells = _clock_times(cells, attribute("tzone"))
    if (shape := attribute("dim")) is None:
        return cells.with_names(names)
    dimnames = attribute("dimnames")
    titles = None if dimnames is None or dimnames.element_names is None else dimnames.keys()
    family = Table if "table" in classes else Matrix
    return family(cells.values.reshape(shape.values, order="F"), cells.kind, dimnames, titles)


def _cells(node: Any) -> Vector:
    kind = _KINDS[_type(node)]
    if kind == "character":
        return Vector(text_array(map(_text, node.value)), kind)
    values = np.array(np.ma.getdata(node.value), dtype=np.float64)
    is_na = values.view(np.uint64) & 0xFFFF_FFFF == _NA_PAYLOAD
    values = np.where(np.isnan(values), np.where(is_na, np.nan, NaN), values)
    values[np.ma.getmaskarray(node.value)] = np.nan
    return Vector(values, kind)


def _clock_times(seconds: Vector, zone: Vector | None) -> Vector:
    """Moments as the clock showed them in their own time zone, or else in this machine's."""
    from dateutil.tz import tzlocal

    moments = pd.to_datetime(seconds.values, unit="s", utc=True).as_unit("us")
    name = zone.values[0] if zone is not None and len(zone) else ""
    return Vector(moments.tz_convert(name or tzlocal()).tz_localize(None).to_numpy())


def _frame(columns: RList, row_names: Vector | None) -> Frame:
    pairs = []
    for name, column in columns.items():
        if isinstance(column, Matrix) and column.size == len(column):
            column = column.flat()  # As `scale` leaves a column.
        if not isinstance(column, Vector | Factor):
            raise _NotData(f"column {name!r} is a list or a matrix; flatten it in R")
        pairs.append((name, column))
    return Frame.of(pairs, None if row_names is None else _index(row_names))


def _index(row_names: Vector) -> pd.Index:
    if row_names.kind == "character":
        return pd.Index(row_names.values, dtype="str")
    if len(row_names) != 2 or not np.isnan(row_names.values[0]):
        return pd.Index(row_names.values)
    # R stores 1..n as the pair NA, n; and as NA, -n if they merely number the rows.
    rows = int(row_names.values[1])
    return row_numbers(-rows) if rows < 0 else pd.Index(np.arange(1, rows + 1))
