"""R's `dist` object, and its matrix and printout."""

import numpy as np
import pandas as pd

from rstyle.base.vectors.names import labels
from rstyle.format.kinds import Kind
from rstyle.format.numbers import format_numbers
from rstyle.objects import Matrix, Vector, as_r, report, to_matrix
from rstyle.objects.convert import as_count
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.syntax.model_call import ModelCall


class Distances(Vector):
    """The lower triangle of a distance matrix, down its columns."""

    r_class = "dist"
    labels: pd.Index | None = None
    method: str | None = None
    diag = upper = False
    call: ModelCall | None = None

    @classmethod
    def of(cls, values: np.ndarray, **about: object) -> "Distances":
        """Distances with some of the `labels`, `method`, `diag`, `upper` and `call`."""
        made = cls(values)
        for name, value in about.items():
            setattr(made, name, value)
        return made

    @property
    def rows(self) -> int:
        """The number of things that the distances are between."""
        return round((1 + np.sqrt(1 + 8 * len(self))) / 2)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Vector:
        """Rescaled distances are distances still."""
        if kind != "double":
            return super().with_values(values, kind)
        return self.of(
            values,
            labels=self.labels,
            method=self.method,
            diag=self.diag,
            upper=self.upper,
            call=self.call,
        )

    def r_attributes(self) -> dict[str, object]:
        """What R's `attributes` gives."""
        found = {
            "Size": as_count(self.rows),
            "Labels": labels(self),
            "Diag": self.diag,
            "Upper": self.upper,
            "method": self.method,
            "call": self.call,
            "class": self.r_class,
        }
        return {name: value for name, value in found.items() if value is not None}


@to_matrix.register
def _square(x: Distances, argument: str = "x") -> Matrix:
    from scipy.spatial.distance import squareform

    names = row_numbers(x.rows) if x.labels is None else x.labels
    return Matrix(squareform(x.values.astype(np.float64, copy=False)), "double", [names, names])


@report.register
def _report(
    x: Distances, digits: int | None = None, diag: bool | None = None, upper: bool | None = None
) -> str:
    if not len(x):
        return "dist(0)"
    diag, upper = x.diag if diag is None else diag, x.upper if upper is None else upper
    square = to_matrix(x)
    texts = np.array(format_numbers(square.values, digits), dtype=object).reshape(square.shape)
    shown = np.tri(x.rows, k=-1, dtype=bool)
    shown = shown | (shown.T & bool(upper)) | (np.eye(x.rows, dtype=bool) & bool(diag))
    cells = square.with_values(np.where(shown, texts, ""))
    if not (diag or upper):
        cells = cells.r(drop=False)[-1, -x.rows]
    return report(cells, quote=False, right=True)


@labels.register
def _labels(object: Distances) -> Vector | None:
    return None if object.labels is None else as_r(label_texts(object.labels))
