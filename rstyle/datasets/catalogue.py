"""The archive of data sets and its index.

Each set is a JSON member of one zip file, where `titanic` and `Titanic` differ on any disk.
"""

import functools
import json
import zipfile
from importlib import resources
from typing import Any, NamedTuple

from rstyle.errors import RError, did_you_mean


class Entry(NamedTuple):
    """What the index says of one data set."""

    package: str
    file: str  # What R's `data()` calls it; one file may hold several sets.
    title: str
    bundled: bool


def read_member(member: str) -> Any:
    """The parsed contents of one member of the archive."""
    path = resources.files("rstyle.datasets") / "bundle.zip"
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        return json.loads(archive.read(member))


@functools.cache
def entries() -> dict[str, Entry]:
    """Every set of the source packages by its name in R, bundled or not."""
    return {name: Entry(**fields) for name, fields in read_member("index.json").items()}


def dataset_names() -> list[str]:
    """The names in R of the sets that `data` can load.

    >>> {"iris", "Pima.tr", "titanic", "Titanic"} <= set(dataset_names())
    True
    """
    return [name for name, entry in entries().items() if entry.bundled]


def find_dataset(wanted: str) -> str:
    """The name in R of the set that is spelled `wanted`, with dots or with underscores."""
    name = wanted if wanted in entries() else wanted.replace("_", ".")
    if name not in entries():
        members = [repr(each) for each in dataset_names() if entries()[each].file == name]
        if members:
            raise RError(f"{wanted!r} holds several data sets; load one of {', '.join(members)}")
        hint = did_you_mean(wanted, dataset_names()) or "; data() lists those that are bundled"
        raise RError(f"data set {wanted!r} not found{hint}")
    if not entries()[name].bundled:
        raise RError(
            f"data set {name!r} is not bundled, since rstyle has no time series or distance objects"
        )
    return name
