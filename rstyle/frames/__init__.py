"""Data frames and tables: making, inspecting, reshaping and exporting them."""

from rstyle.frames.build import as_data_frame, data_frame, expand_grid
from rstyle.frames.complete import complete_cases, na_omit
from rstyle.frames.ends import head, tail
from rstyle.frames.structure import str_
from rstyle.frames.tables.counting import as_table, table
from rstyle.frames.tables.margins import (
    addmargins,
    margin_table,
    marginSums,
    prop_table,
    proportions,
)

__all__ = [
    "addmargins",
    "as_data_frame",
    "as_table",
    "complete_cases",
    "data_frame",
    "expand_grid",
    "head",
    "marginSums",
    "margin_table",
    "na_omit",
    "prop_table",
    "proportions",
    "str_",
    "table",
    "tail",
]
