"""The archive of data sets and its index.

Each set is a JSON member of one zip file, where `titanic` and `Titanic` differ on any disk.
"""

import functools
import json
import zipfile
from importlib import resources
from typing import Any, NamedTuple

from rstyle.errors import RError, did_you_mean

# A script may name these packages' sets without `library()`. Other packages use names such as `mpg`
# and `heart`, which are more often a script's own.
_ALWAYS_ATTACHED = ("datasets", "MASS", "rpart", "ISLR", "titanic", "kernlab", "UCI")
# R has these packages' sets only after `data()`, so a bare name means any other set of that name.
_NOT_LAZY = ("caret", "gam", "glmnet", "kernlab", "mlbench", "quantreg", "randomForest", "ROCR")
_ATTACHED_WITH = {
    "car": ("carData",),
    "caret": ("ggplot2",),
    "mgcv": ("nlme",),
    "tidyverse": ("ggplot2", "tidyr", "dplyr"),
}


class Entry(NamedTuple):
    """What the index says of one data set."""

    name: str
    package: str
    file: str  # What R's `data()` calls it; one file may hold several sets.
    title: str
    member: str | None  # Where the archive has it. Identical tables share one.

    @property
    def bundled(self) -> bool:
        """Whether `data` can load it."""
        return self.member is not None


def read_member(member: str) -> Any:
    """The parsed contents of one member of the archive."""
    path = resources.files("rstyle.datasets") / "bundle.zip"
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        return json.loads(archive.read(member))


@functools.cache
def catalogue() -> tuple[Entry, ...]:
    """Every set, bundled or not. Of those that share a name, the first is the default."""
    return tuple(Entry(**fields) for fields in read_member("index.json"))


@functools.cache
def entries(*attached: str, for_data: bool = False) -> dict[str, Entry]:
    """The set that each name means after `library()` of these packages, in this order.

    `for_data` asks what it means to R's `data()`, rather than as a variable.

    >>> entries()["Boston"].package, entries("MASS", "ISLR2")["Boston"].package
    ('MASS', 'ISLR2')
    >>> "mpg" in entries(), "mpg" in entries("tidyverse")
    (False, True)
    """
    visible: dict[str, Entry] = {}
    for entry in catalogue():
        if entry.package in _ALWAYS_ATTACHED:
            visible.setdefault(entry.name, entry)
    packages = [each for name in attached for each in (*_ATTACHED_WITH.get(name, ()), name)]
    for package in dict.fromkeys(packages):  # As in R, attaching a package again does nothing.
        own = {entry.name: entry for entry in catalogue() if entry.package == package}
        visible = own | visible if package in _NOT_LAZY and not for_data else visible | own
    return visible


def dataset_names() -> list[str]:
    """The names in R of the bundled sets that need no `library()`.

    >>> {"iris", "Pima.tr", "titanic", "Titanic"} <= set(dataset_names())
    True
    """
    return [name for name, entry in entries().items() if entry.bundled]


def find_dataset(wanted: str, package: str | None = None) -> Entry:
    """The set that is spelled `wanted`, with dots or with underscores.

    >>> find_dataset("Boston").member == find_dataset("Boston", "ISLR2").member
    False
    """
    editions = _named(wanted) or _named(wanted.replace("_", "."))
    if not editions:
        raise _not_found(wanted)
    own = [entry for entry in editions if entry.package == package]
    if package and not own and len({entry.member for entry in editions}) > 1:
        owners = " and ".join(entry.package for entry in editions)
        raise RError(f"package {package!r} has no data set {wanted!r}, but {owners} have")
    entry = (own or editions)[0]
    if not entry.bundled:
        raise RError(
            f"data set {entry.name!r} is not bundled, since rstyle has no rate tables or saved "
            "bootstraps"
        )
    return entry


def _named(name: str) -> list[Entry]:
    return [entry for entry in catalogue() if entry.name == name]


def _not_found(wanted: str) -> RError:
    members = [repr(entry.name) for entry in catalogue() if entry.file == wanted and entry.bundled]
    if members:
        return RError(f"{wanted!r} holds several data sets; load one of {', '.join(members)}")
    names = [entry.name for entry in catalogue() if entry.bundled]
    hint = did_you_mean(wanted, names) or "; data() lists those that are bundled"
    return RError(f"data set {wanted!r} not found{hint}")
