"""The table that `anova`, `drop1`, `add1` and their like return."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.objects import Frame, Vector, report
from rstyle.objects.labels import as_labels, find_component, label_texts
from rstyle.objects.protocol import extract

_STATISTICS = ("F", "F value", "Cp", "Chisq")


class HeadedFrame(Frame):
    """A frame that prints under a heading, which a copy keeps."""

    _metadata: ClassVar[list[str]] = ["heading"]
    heading: str = ""

    @classmethod
    def under(cls, heading: str, frame: Frame) -> Self:
        table = cls(frame)
        table.heading = heading
        return table

    def __copy__(self) -> Self:
        return self.under(self.heading, self.copy())


class AnovaTable(HeadedFrame):
    """A frame of statistics that prints with blanks for NA and with stars."""

    r_class = ("anova", "data.frame")

    def _spelled(self, name: str) -> Hashable:
        """As with R's `$`, the start of a name will do: `table.F` is the column "F value"."""
        position = find_component(name, label_texts(self.columns))
        return name if position is None else self.columns[position]

    def __round__(self, digits: int = 0) -> "AnovaTable":
        return self.under(self.heading, round(Frame(self), digits))


def anova_table(heading: str, rows: Sequence[str], columns: Mapping[str, Any]) -> AnovaTable:
    """A table from columns of numbers."""
    vectors = {name: Vector(np.asarray(cells)) for name, cells in columns.items()}
    return AnovaTable.under(heading, Frame.of(vectors, as_labels(rows)))


@extract.register
def _extract(x: AnovaTable, key: object, drop: bool) -> Any:
    """A part of a table is a table; as in R, only one with every column keeps the heading."""
    part = extract(Frame(x), key, drop)
    if not isinstance(part, Frame):
        return part
    return x.under(x.heading if part.columns.equals(x.columns) else "", part)


@report.register
def _report(x: AnovaTable, digits: int | None = None, *, signif_stars: bool | None = None) -> str:
    names = label_texts(x.columns)
    lines = statistics_lines(
        x.to_numpy(dtype=float),
        label_texts(x.index),
        names,
        max(settings.digits - 2, 3) if digits is None else int(digits),
        tests=[j for j, name in enumerate(names) if name in _STATISTICS],
        signif_stars=signif_stars,
        na="",
    )
    return "\n".join([x.heading, *lines] if x.heading else lines)
