"""A matrix that prints as R's sparse ones do, with a dot for each zero."""

import numpy as np

from rstyle.format.cells import Kind, format_cells
from rstyle.format.layout import matrix_lines
from rstyle.generics import summary
from rstyle.objects import Frame, Matrix, RList, Vector, as_vector, report
from rstyle.objects.labels import label_texts

_MOST_NAMED_COLUMNS = 9


class SparseMatrix(Matrix):
    """R's `dgCMatrix`, and its slots. It is stored in full, and serves as any other matrix."""

    r_class, is_s4, r_package = "dgCMatrix", True, "Matrix"

    _was_filled: np.ndarray | bool = False

    @property
    def family(self) -> type[Matrix]:
        """Subsets are sparse too."""
        return SparseMatrix

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Matrix:
        """As in R, a number that is rounded to zero still prints as a number."""
        changed = super().with_values(values, kind)
        if isinstance(changed, SparseMatrix) and changed.shape == self.shape:
            changed._was_filled = self._is_filled
        return changed

    @property
    def _is_filled(self) -> np.ndarray:
        return (self.values != 0) | self._was_filled

    @property
    def i(self) -> Vector:
        """The row, from 0, of each filled cell."""
        return Vector(self._is_filled.T.nonzero()[1])

    @property
    def x(self) -> Vector:
        """The value of each filled cell."""
        return Vector(self.values.T[self._is_filled.T], self.kind)

    @property
    def Dimnames(self) -> RList:
        """The names of the rows and of the columns."""
        return RList(
            None if each is None else as_vector(label_texts(each)) for each in self.dimnames
        )


@report.register
def _report(x: SparseMatrix, digits: int | None = None) -> str:
    if x.ndim != 2 or x.kind != "double":
        return report(Matrix(x.values, x.kind, x.dimnames), digits)
    height, width = x.shape
    columns = [
        _dotted(format_cells(cells, x.kind, digits), filled)
        for cells, filled in zip(x.values.T, x._is_filled.T)
    ]
    rows, names = (None if each is None else label_texts(each) for each in x.dimnames)
    if names is None or width > _MOST_NAMED_COLUMNS:
        names = [""] * width
    return "\n".join([_heading(x), *matrix_lines(columns, rows, names, rows=height)])


def _dotted(texts: list[str], is_filled: np.ndarray) -> list[str]:
    """Each empty cell becomes a dot, in the place of the units."""
    if is_filled.all():
        return texts
    zero = texts[is_filled.argmin()]
    units = 0 if "e" in zero and "." not in zero else zero.index("0")
    dot = (" " * units + ".").ljust(len(zero))
    return [text if filled else dot for text, filled in zip(texts, is_filled)]


class SparseSummary(Frame):
    """The row `i`, the column `j` and the value `x` of each filled cell."""

    r_class = ("sparseSummary", "data.frame")


@summary.register
def _summary(object: SparseMatrix) -> SparseSummary:
    columns, rows = object._is_filled.T.nonzero()
    cells = SparseSummary.of({"i": Vector(rows + 1), "j": Vector(columns + 1), "x": object.x})
    cells.attrs["heading"] = f"{_heading(object)}, with {len(cells)} entries"
    return cells


@report.register
def _summary_report(x: SparseSummary, digits: int | None = None) -> str:
    return f"{x.attrs['heading']}\n{report(Frame(x), digits)}"


def _heading(x: SparseMatrix) -> str:
    return f'{x.shape[0]} x {x.shape[1]} sparse Matrix of class "dgCMatrix"'
