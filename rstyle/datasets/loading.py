"""Bundled data sets as R's values."""

import copy
import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.matrices.distances import Distances
from rstyle.base.time_series.series import Timing, timed
from rstyle.datasets.catalogue import catalogue, find_dataset, read_member
from rstyle.errors import RError
from rstyle.objects.convert import as_frame, describe
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.labels import text_index
from rstyle.objects.matrix import Matrix, Table
from rstyle.objects.rlist import RList
from rstyle.objects.storage import coerce, text_array
from rstyle.objects.vector import Vector


def data(name: str | None = None, package: str | None = None) -> Any:
    """A fresh copy of a bundled data set; with no name, a frame that lists them.

    Parameters
    ----------
    name : str, optional
        The set's name in R. An underscore may stand for a dot.
    package : str, optional
        Which package's set is meant, where several have the name; or whose sets to list.

    Returns
    -------
    Frame, or for a few sets a Vector, Factor, Matrix, Table, RList, time series or distances

    Examples
    --------
    >>> ncol(data("Boston")), ncol(data("Boston", package="ISLR2"))
    (14, 13)
    >>> data("cars").r[1:2, :]
      speed dist
    1     4    2
    2     4   10
    >>> data(package="rpart").Item
    [1] "car.test.frame" "car90"          "cu.summary"     "kyphosis"
    [5] "solder"         "solder.balance" "stagec"
    """
    packages = list(dict.fromkeys(entry.package for entry in catalogue()))
    if package is not None and package not in packages:
        raise RError(f"no data of package {package!r} are bundled, only of {', '.join(packages)}")
    if name is None:
        return _listing(package)
    if not isinstance(name, str):
        raise RError(f'name the data set in quotes, as in data("iris"); this is {describe(name)}')
    stored = _stored(find_dataset(name, package).member)
    fresh = copy.deepcopy(stored)
    if isinstance(stored, Frame):
        fresh.set_r_attributes(copy.deepcopy(stored.r_attributes()))
    return fresh


@functools.lru_cache(maxsize=16)
def _stored(member: str) -> Any:
    return _build(read_member(member))


def _listing(package: str | None) -> Frame:
    listed = [entry for entry in catalogue() if entry.bundled and package in (None, entry.package)]
    names, packages, _, titles, _ = zip(*listed)
    return as_frame({"Package": packages, "Item": names, "Title": titles})


def _build(stored: dict[str, Any]) -> Any:
    match kind := stored["type"]:
        case "frame" | "list":
            items = list(map(_build, stored["items"]))
            if kind == "list":
                return RList(items, stored["names"])
            frame = Frame.of(zip(stored["names"], items), _index(stored["row_names"]))
            if stored["notes"]:
                frame.attrs["r"] = stored["notes"]
            if "omitted" in stored:
                omitted = _build(stored["omitted"])
                omitted.attributes["class"] = "omit"
                frame.set_r_attributes({"na.action": omitted})
            return frame
        case "matrix" | "table":
            cells = _build(stored["cells"])
            values = cells.values.reshape(stored["dim"], order="F")
            family = Table if kind == "table" else Matrix
            return family(values, cells.kind, stored["dimnames"], stored["axes"])
        case "ts":
            return timed(
                _build(stored["cells"]), Timing(float(stored["start"]), float(stored["frequency"]))
            )
        case "dist":
            return Distances.of(_build(stored["cells"]).values, labels=text_index(stored["labels"]))
        case "factor":
            codes = np.nan_to_num(np.array(stored["values"], dtype=np.float64)).astype(int) - 1
            return Factor.of(codes, stored["levels"], stored["ordered"])
        case "character":
            return Vector(text_array(stored["values"]), kind, stored["names"])
        case _:
            numbers = np.array(stored["values"], dtype=np.float64)
            return Vector(coerce(numbers, "double", kind), kind, stored["names"])


def _index(row_names: list[str] | None) -> pd.Index | None:
    """Row names that are whole numbers become integers, so that `.loc[1]` finds row "1"."""
    if row_names is None:
        return None
    if all(name.isdecimal() and name == str(int(name)) for name in row_names):
        return pd.Index(np.array(row_names, dtype=np.int64))
    return text_index(row_names)
