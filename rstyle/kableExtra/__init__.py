"""Styles for `kable`'s HTML tables, as in kableExtra. `import rstyle` leaves them out."""

from rstyle.kableExtra.headings import add_header_above, footnote, pack_rows
from rstyle.kableExtra.kbl import kbl, save_kable
from rstyle.kableExtra.specs import column_spec, row_spec
from rstyle.kableExtra.styling import (
    kable_classic,
    kable_classic_2,
    kable_material,
    kable_material_dark,
    kable_minimal,
    kable_paper,
    kable_styling,
    scroll_box,
)
from rstyle.topics import declare_topic

__all__ = [
    "add_header_above",
    "column_spec",
    "footnote",
    "kable_classic",
    "kable_classic_2",
    "kable_material",
    "kable_material_dark",
    "kable_minimal",
    "kable_paper",
    "kable_styling",
    "kbl",
    "pack_rows",
    "row_spec",
    "save_kable",
    "scroll_box",
]

declare_topic(__name__, "kableExtra", packages=["kableExtra"])
