"""`summary` of data: vectors, factors, lists, matrices and frames."""

from typing import Any

import numpy as np

from rstyle.base.statistics.location import mean
from rstyle.base.statistics.quantiles import quantile
from rstyle.base.vectors.classes import class_, mode
from rstyle.base.vectors.shape import length
from rstyle.format.cells import format_cells, with_units
from rstyle.format.kinds import Duration, Kind, is_temporal
from rstyle.format.layout import named_vector_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_significant, zap_small
from rstyle.format.settings import report_digits
from rstyle.format.text import display_width, pad_all, widest
from rstyle.frames.data_frame import as_data_frame
from rstyle.generics import summary
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r, report
from rstyle.objects.assembly import matrix_columns
from rstyle.objects.labels import label_texts
from rstyle.objects.matrix_notes import matrix_column, matrix_places
from rstyle.objects.null import Null
from rstyle.objects.storage import coerce, is_missing, text_array
from rstyle.results import Result
from rstyle.syntax.names import escape, quote_string

_FIGURES = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_MISSING = "NA's"
_ZAPPED_DIGITS = 4
_KEPT_DIGITS = 12  # R shows them all for a matrix in a frame.


class DataSummary(Vector):
    """The named figures that sum up a vector. For dates and times they are R's numbers."""

    r_class = ("summaryDefault", "table")
    of_kind: Kind = "double"

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Vector:
        """Rounded or rescaled figures still print as a summary."""
        return (DataSummary if kind == "double" else Vector)(values, kind, self.names)

    def texts(self, digits: int | None) -> list[str]:
        """The figures in one format, and the count of NA apart from them."""
        if self.kind == "character":
            return self.values.tolist()
        figures, counts = self.values[: len(_FIGURES)], self.values[len(_FIGURES) :]
        if self.of_kind == "date":
            texts = format_cells(coerce(figures, "double", self.of_kind), self.of_kind)
        else:
            digits = report_digits(digits)
            texts = format_numbers(
                zap_small(self.values, digits + _ZAPPED_DIGITS)[: len(figures)], digits
            )
        return texts + [f"{count:.0f}" for count in counts]


@report.register
def _report(x: DataSummary, digits: int | None = None) -> str:
    assert x.names is not None
    texts = x.texts(digits)
    if x.of_kind == "date":
        texts = list(map(quote_string, texts))
    else:
        blanked = ("NA",) if len(x) > len(_FIGURES) else ("NA", "NaN")
        texts = ["" if text.strip() in blanked else text for text in texts]
    heading = [f"Time differences in {x.of_kind.units}"] if isinstance(x.of_kind, Duration) else []
    return "\n".join(heading + named_vector_lines(texts, label_texts(x.names)))


@summary.register
def _vector(object: Vector, digits: int | None = None, quantile_type: int = 7) -> DataSummary:
    missing = is_missing(object.values)
    if object.kind == "character":
        return _words({"Length": len(object), "Class": "character", "Mode": "character"})
    if object.kind == "logical":
        counts = {"FALSE": object.values == 0, "TRUE": object.values == 1, _MISSING: missing}
        return _words({"Mode": "logical"} | {k: v.sum() for k, v in counts.items() if v.any()})
    known = coerce(object.values[~missing], object.kind, "double")
    quartiles = quantile(sample := Vector(known), names=False, type=quantile_type).values
    figures = np.array([*quartiles[:3], mean(sample), *quartiles[3:]])
    if digits is not None and object.kind != "date":
        figures = round_significant(figures, digits)
    if absent := len(missing) - len(known):
        result = DataSummary(np.append(figures, absent), names=[*_FIGURES, _MISSING])
    else:
        result = DataSummary(figures, names=_FIGURES)
    result.of_kind = object.kind if is_temporal(object.kind) else "double"
    return result


@summary.register(type(None))
@summary.register(Null)
def _nothing(object: Null | None) -> DataSummary:
    return _words({"Length": 0, "Class": "NULL", "Mode": "NULL"})


def _words(figures: dict[str, Any]) -> DataSummary:
    return DataSummary(text_array(map(str, figures.values())), names=list(figures))


@summary.register
def _factor(object: Factor, maxsum: int = 100) -> Vector:
    names = object.levels
    tally = np.bincount(object.codes.astype(np.intp) + 1, minlength=len(names) + 1)
    missing, counts = tally[0], tally[1:]
    room = int(maxsum) - bool(missing)
    if len(names) > room:
        commonest, others = np.split(np.argsort(-counts, kind="stable"), [room - 1])
        names = [*(names[i] for i in commonest), "(Other)"]
        counts = np.append(counts[commonest], counts[others].sum())
    if missing:
        names, counts = [*names, _MISSING], np.append(counts, missing)
    return Vector(counts, names=names)


@summary.register
def _result(object: Result) -> Table | DataSummary:
    if hasattr(type(object), "is_s4"):
        return _words({"Length": 1, "Class": class_(object)[0], "Mode": "S4"})
    return _list(object.as_list())


@summary.register
def _list(object: RList) -> Table:
    values = [as_r(element) for element in object]
    lengths = [str(length(value)) for value in values]
    classes = list(map(_explicit_class, values))
    columns = [pad_all(lengths, "right"), classes, [mode(value) for value in values]]
    cells = np.stack([text_array(column) for column in columns], axis=1)
    return Table(cells, "character", [object.element_names, ["Length", "Class", "Mode"]])


def _explicit_class(x: object) -> str:
    """The first class that R would keep as an attribute of `x`."""
    if isinstance(x, Vector | Matrix) and "class" in x.attributes:
        return as_r(x.attributes["class"])[0]
    has_class = isinstance(x, Factor | Frame | Table) or hasattr(type(x), "r_class")
    return class_(x)[0] if has_class and class_(x)[0] != "call" else "-none-"


@summary.register
def _matrix(object: Matrix, **options: object) -> Any:
    return summary(as_data_frame(object) if object.ndim == 2 else object.flat(), **options)


@summary.register
def _frame(object: Frame, maxsum: int = 7, digits: int | None = None) -> Table:
    headings, columns = [], []
    in_matrices = _matrix_headings(object)
    for j, (name, cells) in enumerate(object.vectors()):
        figures = (
            _factor(cells, maxsum) if isinstance(cells, Factor) else _vector(cells, _KEPT_DIGITS)
        )
        assert figures.names is not None
        labels = label_texts(figures.names)
        width = widest(map(escape, labels))
        labels = [label + " " * (width - display_width(escape(label))) for label in labels]
        if isinstance(figures, DataSummary):
            texts = figures.texts(_KEPT_DIGITS if j in in_matrices else digits)
            texts[: len(_FIGURES)] = with_units(texts[: len(_FIGURES)], figures.of_kind)
        else:
            texts = format_cells(figures.values, "integer")
        columns.append([f"{label}:{text}  " for label, text in zip(labels, pad_all(texts))])
        name = "NA" if name is None else name
        if j in in_matrices:
            spare = " " * int(display_width(columns[-1][0]) / 2 - display_width(in_matrices[j]) / 2)
            headings.append(spare + in_matrices[j] + spare)
        else:
            headings.append(" " * int(display_width(labels[0]) - display_width(name) / 2) + name)
    height = max(map(len, columns), default=0)
    grid = np.full((height, len(columns)), None)
    for j, column in enumerate(columns):
        grid[: len(column), j] = column
    return Table(grid, "character", [[""] * height, headings])


def _matrix_headings(frame: Frame) -> dict[int, str]:
    """By position, the headings of the columns that belong to a matrix."""
    return {
        j: f"{name}.{inner}"
        for name, at in matrix_places(frame).items()
        for j, (inner, _) in zip(at, matrix_columns(matrix_column(frame, name, at), "V"))
    }
