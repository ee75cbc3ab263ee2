"""The table that `anova`, `drop1`, `add1` and their like return."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.objects import Frame, Vector, report
from rstyle.objects.labels import as_labels, label_texts


class AnovaTable(Frame):
    """A frame of statistics that prints under a heading, with blanks for NA and with stars."""

    _metadata: ClassVar[list[str]] = ["heading"]
    r_class = ("anova", "data.frame")
    heading: str = ""


def anova_table(heading: str, rows: Sequence[str], columns: Mapping[str, Any]) -> AnovaTable:
    """A table from columns of numbers."""
    vectors = {name: Vector(np.asarray(cells)) for name, cells in columns.items()}
    table = AnovaTable.of(vectors, as_labels(rows))
    table.heading = heading
    return table


@report.register
def _report(x: AnovaTable, digits: int | None = None, *, signif_stars: bool | None = None) -> str:
    names = label_texts(x.columns)
    lines = statistics_lines(
        x.to_numpy(dtype=float),
        label_texts(x.index),
        names,
        max(settings.digits - 2, 3) if digits is None else int(digits),
        tests=[j for j, name in enumerate(names) if name in ("F", "F value", "Cp", "Chisq")],
        signif_stars=signif_stars,
        na="",
    )
    return "\n".join([x.heading, *lines] if x.heading else lines)
