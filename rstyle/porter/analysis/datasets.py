"""The data sets that a script can name, which depend on the packages that it has loaded."""

from collections.abc import Sequence
from functools import cache

from rstyle.datasets.catalogue import Entry, catalogue, entries, read_member
from rstyle.datasets.loading import data
from rstyle.objects import Frame, RList
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form, of_class


@cache
def data_packages() -> frozenset[str]:
    return frozenset(entry.package for entry in catalogue())


def datasets_in(file: str, package: str | None, attached: Sequence[str]) -> list[Entry]:
    """The sets that R's `data(file, package = )` loads."""
    if package is not None:
        places = [[entry for entry in catalogue() if entry.package == package]]
    else:
        places = [
            list(entries(*attached, for_data=True).values()),
            list(entries(*sorted(data_packages())).values()),
        ]
    for place in places:
        found = [entry for entry in place if entry.file == file]
        if found := found or [entry for entry in place if entry.name == file]:
            return found
    return []


def is_default_edition(entry: Entry) -> bool:
    """Whether `data` gives this set without being told its package."""
    return next(each for each in catalogue() if each.name == entry.name).member == entry.member


@cache
def columns_of(entry: Entry) -> frozenset[str] | None:
    frame = _frame(entry)
    return None if frame is None else frozenset(frame.columns)


@cache
def factor_columns_of(entry: Entry) -> frozenset[str]:
    frame = _frame(entry)
    return frozenset(() if frame is None else frame.select_dtypes("category").columns)


def is_tibble(entry: Entry) -> bool:
    if (frame := _frame(entry)) is None:
        return _has_list_columns(entry)
    return "tbl_df" in frame.attrs.get("r", {}).get("classes", ())


@cache
def _has_list_columns(entry: Entry) -> bool:
    """Whether `data` gives the columns of a tibble, which no plain frame could hold."""
    is_list = entry.bundled and isinstance(data(entry.name, entry.package), RList)
    return is_list and "tibble" in read_member(str(entry.member))


def _frame(entry: Entry) -> Frame | None:
    return data(entry.name, entry.package) if dataset_facts(entry).is_(Form.FRAME) else None


@cache
def dataset_facts(entry: Entry) -> Facts:
    is_known = entry.bundled and not _has_list_columns(entry)
    return of_class(type(data(entry.name, entry.package))) if is_known else UNKNOWN
