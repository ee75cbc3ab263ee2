"""The tibble, and the steps with which every verb begins and ends."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, cast

import numpy as np
import pandas as pd

from rstyle.errors import RError, did_you_mean
from rstyle.files.name_repair import unique_by_position
from rstyle.objects import Frame, as_frame
from rstyle.objects.extraction import take_rows
from rstyle.objects.labels import label_texts, row_numbers, text_index
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.objects.protocol import extract, extract_item
from rstyle.tidyverse.core.typing import Cells
from rstyle.typing import DataLike


@dataclass(frozen=True)
class Grouping:
    """The columns that `group_by` chose. After `rowwise`, each row is a group of its own."""

    names: tuple[str, ...] = ()
    by_row: bool = False

    def __bool__(self) -> bool:
        return bool(self.names) or self.by_row


class Tibble(Frame):
    """A frame that prints as R's tibble does, and whose `.r[]` always gives another tibble.

    >>> tibble(x=[1.5, 2]).r[:, "x"]
    # A tibble: 2 × 1
          x
      <dbl>
    1   1.5
    2   2
    """

    _metadata: ClassVar[list[str]] = ["_grouping", "_spec"]
    _grouping = Grouping()
    _spec: object = None
    """The types with which readr read it."""

    @property
    def r_class(self) -> list[str]:
        """R's classes."""
        grouping = grouping_of(self)
        own = ["rowwise_df" if grouping.by_row else "grouped_df"] * bool(grouping)
        return [*(own or ["spec_tbl_df"] * (self._spec is not None)), "tbl_df", "tbl", "data.frame"]

    def __round__(self, decimals: int = 0) -> Frame:
        return in_class_of(self, round(Frame(self), decimals))

    def set_r_attributes(self, attributes: dict[str, object]) -> None:
        """Replace them. As after R's `na.omit`, readr's specification is not among the new ones."""
        self._spec = None
        super().set_r_attributes({name: x for name, x in attributes.items() if name != "spec"})

    def r_attributes(self) -> dict[str, object]:
        """R's further attributes."""
        return super().r_attributes() | ({} if self._spec is None else {"spec": self._spec})


@extract.register
def _subset(x: Tibble, key: object, drop: bool | None = None) -> Any:
    chosen = extract(Frame(x, copy=False), key, bool(drop))
    return in_class_of(x, chosen).with_attributes_of(x) if isinstance(chosen, Frame) else chosen


@extract_item.register
def _item(x: Tibble, key: object) -> Any:
    return extract_item(Frame(x, copy=False), key)


def grouping_of(frame: Frame) -> Grouping:
    """A frame's grouping, less any column that it no longer has."""
    if not isinstance(frame, Tibble):
        return Grouping()
    names = tuple(name for name in frame._grouping.names if name in frame.columns)
    return Grouping(names, frame._grouping.by_row)


def tibble_of(frame: Frame, grouping: Grouping | None = None) -> Tibble:
    """A tibble over the columns of a frame that nothing else holds.

    Row names are dropped, as in R, but an index that has a name is data, and becomes columns.
    """
    is_data = all(name is not None and name not in frame.columns for name in frame.index.names)
    tibble = Tibble(frame.reset_index() if is_data else frame, copy=False)
    tibble.index = row_numbers(len(frame))
    tibble._grouping, tibble._spec = grouping or Grouping(), None
    return tibble


def in_class_of(model: Frame, result: Frame, grouping: Grouping | None = None) -> Frame:
    """`result` as a tibble if `model` is one, with the model's grouping unless given another."""
    if not isinstance(model, Tibble):
        return result
    return tibble_of(result, grouping_of(model) if grouping is None else grouping)


def with_spec_of(model: Frame, result: Frame) -> Frame:
    """As in R, a verb that only chooses rows or changes names keeps readr's specification."""
    if isinstance(model, Tibble) and isinstance(result, Tibble):
        result._spec = model._spec
    return result


def read_frame(data: DataLike, argument: str = "_data") -> Frame:
    """A verb's data as a frame of its own, whose columns have distinct names that are text."""
    frame = lazy_copy(as_frame(data, argument))
    names = require_distinct(label_texts(frame.columns))
    if names != list(frame.columns):
        frame.columns = text_index(names)
    return frame


def position_of(frame: Frame, name: str) -> int:
    """A column's position from 0."""
    if name not in frame.columns:
        raise RError(f"column {name!r} does not exist{did_you_mean(name, frame.columns)}")
    return frame.columns.get_loc(name)


def column_of(frame: Frame, name: str) -> Cells:
    """A column's cells, for reading at once."""
    return frame.vector(position_of(frame, name), copy=False)


def columns_at(frame: Frame, names: Iterable[str], rows: np.ndarray) -> dict[str, Cells]:
    """Some columns' cells at positions from 0, with NA where a position is -1."""
    return dict(take_rows(with_columns(frame, names), rows).vectors())


def with_columns(frame: Frame, names: Iterable[str]) -> Frame:
    """The frame with only these columns, in this order."""
    return frame.take([position_of(frame, name) for name in names], axis=1)


def has_row_names(frame: Frame) -> bool:
    """Whether the rows have labels that are more than their former numbers."""
    is_text_in_r = not isinstance(frame, Tibble) and frame.attrs.get("r", {}).get("text_row_names")
    return bool(is_text_in_r) or frame.index.dtype.kind not in "iu" or frame.index.name is not None


def with_rows(frame: Frame, rows: np.ndarray) -> Frame:
    """The rows at positions from 0. As in dplyr, row names stay and row numbers start afresh."""
    plain = Frame(frame, copy=False)
    plain.index = row_numbers(len(frame))
    chosen = take_rows(plain, rows)
    chosen.index = row_numbers(len(rows))
    if has_row_names(frame):
        labels = frame.index[rows]
        is_plain = labels.is_unique or labels.name is not None
        chosen.index = distinct_row_names(labels if is_plain else text_index(label_texts(labels)))
        chosen.attrs = frame.attrs
    return with_spec_of(frame, in_class_of(frame, chosen).with_attributes_of(frame))


def distinct_row_names(labels: pd.Index) -> pd.Index:
    """Labels of text with their position added to those that repeat; others as they are."""
    if labels.inferred_type != "string" or (labels.is_unique and "" not in labels):
        return labels
    return text_index(unique_by_position(label_texts(labels)))


def frame_of(
    columns: Mapping[str, Cells] | Iterable[tuple[str, Cells]], rows: int | None = None
) -> Frame:
    """A frame of these columns. With none, it still has so many `rows`."""
    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    require_distinct(name for name, _ in pairs)
    return Frame.of(cast(Any, pairs), None if rows is None else row_numbers(rows))


def require_distinct(names: Iterable[str]) -> list[str]:
    """The names of a frame's columns, none of which may repeat."""
    listed = list(names)
    for name, count in Counter(listed).items():
        if count > 1:
            raise RError(f"names must be distinct, but {count} columns are named {name!r}")
    return listed
