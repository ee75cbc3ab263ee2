"""Bundled data sets as R's values."""

import copy
import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.catalogue import dataset_names, entries, find_dataset, read_member
from rstyle.errors import RError
from rstyle.objects.convert import as_frame, describe
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.matrix import Matrix, Table
from rstyle.objects.rlist import RList
from rstyle.objects.storage import coerce, text_array
from rstyle.objects.vector import Vector


def data(name: str | None = None, package: str | None = None) -> Any:
    """A fresh copy of a bundled data set; with no name, a frame that lists them.

    No two sets share a name, so `package` only narrows the list.

    >>> data("cars").r[1:2, :]
      speed dist
    1     4    2
    2     4   10
    >>> data(package="rpart").Item
    [1] "car.test.frame" "car90"          "cu.summary"     "kyphosis"
    [5] "solder"         "solder.balance" "stagec"
    """
    packages = list(dict.fromkeys(entry.package for entry in entries().values()))
    if package is not None and package not in packages:
        raise RError(f"no data of package {package!r} are bundled, only of {', '.join(packages)}")
    if name is None:
        return _listing(package)
    if not isinstance(name, str):
        raise RError(f'name the data set in quotes, as in data("iris"); this is {describe(name)}')
    return copy.deepcopy(_stored(find_dataset(name)))


@functools.lru_cache(maxsize=16)
def _stored(name: str) -> Any:
    return _build(read_member(f"sets/{name}.json"))


def _listing(package: str | None) -> Frame:
    names = [name for name in dataset_names() if package in (None, entries()[name].package)]
    packages, _, titles, _ = zip(*map(entries().__getitem__, names))
    return as_frame({"Package": packages, "Item": names, "Title": titles})


def _build(stored: dict[str, Any]) -> Any:
    match kind := stored["type"]:
        case "frame" | "list":
            items = {name: _build(item) for name, item in stored["items"].items()}
            if kind == "list":
                return RList(items)
            frame = Frame.of(items, _index(stored["row_names"]))
            if stored["notes"]:
                frame.attrs["r"] = stored["notes"]
            return frame
        case "matrix" | "table":
            cells = _build(stored["cells"])
            values = cells.values.reshape(stored["dim"], order="F")
            family = Table if kind == "table" else Matrix
            return family(values, cells.kind, stored["dimnames"], stored["axes"])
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
    return pd.Index(row_names, dtype="str")
