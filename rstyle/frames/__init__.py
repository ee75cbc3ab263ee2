"""Data frames and tables: making, inspecting, reshaping and exporting them."""

from rstyle.frames import summaries  # noqa: F401  (registers methods)
from rstyle.frames.aggregate import aggregate
from rstyle.frames.data_frame import (
    as_data_frame,
    as_data_frame_matrix,
    cbind_data_frame,
    data_frame,
    expand_grid,
    rbind_data_frame,
)
from rstyle.frames.describe import describe, describeBy
from rstyle.frames.head_tail import head, tail
from rstyle.frames.kable import kable
from rstyle.frames.merge import merge
from rstyle.frames.na_omit import complete_cases, na_omit
from rstyle.frames.reshape import reshape
from rstyle.frames.stack import stack, unstack
from rstyle.frames.str import str_
from rstyle.frames.subset import attach, detach, subset, transform, with_, within
from rstyle.frames.tables import independence  # noqa: F401  (registers methods)
from rstyle.frames.tables.ftable import ftable
from rstyle.frames.tables.margins import (
    addmargins,
    margin_table,
    marginSums,
    prop_table,
    proportions,
)
from rstyle.frames.tables.table import as_table, table
from rstyle.frames.tables.xtabs import xtabs
from rstyle.topics import declare_topic

_METHODS = ["aggregate", "merge", "split", "subset", "summary", "unique"]
declare_topic(__name__, "Frames and tables", methods=[f"{name}.data.frame" for name in _METHODS])

__all__ = [
    "addmargins",
    "aggregate",
    "as_data_frame",
    "as_data_frame_matrix",
    "as_table",
    "attach",
    "cbind_data_frame",
    "complete_cases",
    "data_frame",
    "describe",
    "describeBy",
    "detach",
    "expand_grid",
    "ftable",
    "head",
    "kable",
    "marginSums",
    "margin_table",
    "merge",
    "na_omit",
    "prop_table",
    "proportions",
    "rbind_data_frame",
    "reshape",
    "stack",
    "str_",
    "subset",
    "table",
    "tail",
    "transform",
    "unstack",
    "with_",
    "within",
    "xtabs",
]
