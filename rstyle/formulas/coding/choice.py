"""Which contrasts a factor has, and how to give it others."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import count, numeric_matrix
from rstyle.base.factors.factor import factor
from rstyle.errors import RError, did_you_mean
from rstyle.format.settings import settings
from rstyle.formulas.coding.matrices import BY_NAME, contr_treatment
from rstyle.formulas.patsy_objects import Preserved
from rstyle.formulas.predvars import Predvar, makepredictcall, with_settings
from rstyle.objects import Factor, Matrix, Vector, as_factor, as_r
from rstyle.objects.convert import describe
from rstyle.objects.labels import label_text, label_texts
from rstyle.objects.storage import is_missing
from rstyle.typing import FunctionLike, MatrixLike, VectorLike


@dataclass(frozen=True)
class PatsyContrast:
    """One of patsy's codings, such as `Treatment(reference=8)`."""

    coder: Preserved

    def matrix(self, levels: list[str]) -> Matrix:
        """The contrasts of these levels, named as R would: `b` for patsy's `[T.b]`."""
        from patsy import PatsyError

        coder = self.coder.restored()
        # Levels are text. A number that spells one means that level, and otherwise a position.
        for option in vars(coder).keys() & {"reference", "omit"}:
            spelled = label_text(getattr(coder, option))
            if spelled is not None and spelled in levels:
                setattr(coder, option, spelled)
        try:
            coded = coder.code_without_intercept(levels)
        except PatsyError as error:
            raise RError(f"{error.message}; the levels are {levels[:20]}") from None
        names = [re.sub(r"^\[(?:[A-Z]\.)?(.*)\]$", r"\1", name) for name in coded.column_suffixes]
        return Matrix(coded.matrix, "double", [levels, names])


Contrast = str | Matrix | PatsyContrast


def contrasts(x: VectorLike, contrasts: bool = True) -> Matrix:
    """The matrix by which a model codes a factor.

    Parameters
    ----------
    x : factor, text or logical vector
        The variable.
    contrasts : bool, default True
        If false, give a column for every level.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contrasts(factor(["No", "Yes"]))
        Yes
    No    0
    Yes   1
    """
    cells = as_categories(x)
    if not contrasts:
        return contr_treatment(cells.levels, contrasts=False)
    return contrast_matrix(own_contrast(cells), cells.levels)


def set_contrasts(
    x: VectorLike, value: MatrixLike | FunctionLike | None, how_many: int | None = None
) -> Factor:
    """A factor with other contrasts.

    Parameters
    ----------
    x : factor
        The variable.
    value : str, function, matrix or None
        The contrasts. A matrix with too few columns is completed with orthogonal ones.
    how_many : int, optional
        How many columns to keep; by default, one fewer than the levels.

    Returns
    -------
    Factor
        A copy, which models then code in this way.

    Examples
    --------
    >>> contrasts(set_contrasts(factor(["a", "b"]), "contr.sum"))
      [,1]
    a    1
    b   -1
    """
    cells = as_categories(x).copy()
    cells.attributes.pop("contrasts", None)
    if value is not None:
        most = None if how_many is None else count(how_many, "how_many", least=1)
        cells.attributes["contrasts"] = as_contrast(value, cells.levels, most)
    return cells


def C(object: Any, contr: Any = None, how_many: int | None = None, **options: Any) -> Factor:
    """A factor with contrasts, as R writes it, `C(f, sum)`, or as patsy does, `C(x, Sum)`."""
    contr = options.pop("contrast", contr)
    levels = options.pop("levels", None)
    cells = as_categories(object, any_kind=True) if levels is None else factor(object, levels)
    if (word := getattr(contr, "__name__", None)) in ("sum", "sum_", "poly"):
        contr = f"contr.{word.rstrip('_')}"
    elif hasattr(contr, "code_without_intercept"):
        contr = PatsyContrast(Preserved.of(contr() if isinstance(contr, type) else contr))
    elif isinstance(contr, list):  # patsy takes a matrix as it is, where R would complete it.
        how_many = how_many or numeric_matrix(contr, "contr").shape[1]
    elif hasattr(contr, "column_suffixes"):
        how_many = how_many or len(contr.column_suffixes)
        contr = Matrix(contr.matrix, "double", [None, contr.column_suffixes])
    if options and callable(contr):
        contr = contr(len(cells.levels), **options)
    elif options:
        contr = BY_NAME[_known_name(contr or _default(cells))](cells.levels, **options)
    return cells if contr is None else set_contrasts(cells, contr, how_many)


@makepredictcall(C)
def _predvar(*args: object, **kwargs: object) -> Predvar:
    """The fit holds the contrasts, so new data need only become a factor."""
    return with_settings(as_categories, any_kind=True)


def as_categories(x: VectorLike, any_kind: bool = False) -> Factor:
    """A factor, text or logical values as a factor. A logical one has both levels, used or not."""
    value = as_r(x)
    if isinstance(value, Vector) and value.kind == "logical":
        codes = np.where(is_missing(value.values), -1, value.values).astype(np.int8)
        return Factor.of(codes, ["FALSE", "TRUE"])
    if any_kind or isinstance(value, Factor) or getattr(value, "kind", None) == "character":
        return as_factor(value)
    raise RError(f"contrasts apply only to factors, not to {describe(value)}")


def own_contrast(cells: Factor) -> Contrast:
    """The contrasts that a factor carries, or else those of `options("contrasts")`."""
    own = cells.attributes.get("contrasts")
    return _default(cells) if own is None else own


def as_contrast(value: Any, levels: list[str], how_many: int | None = None) -> Contrast:
    """Contrasts for these levels from a name, a function of their number, or a matrix."""
    if len(levels) < 2:
        raise RError("contrasts can be applied only to factors with 2 or more levels")
    if isinstance(value, PatsyContrast):
        return value
    given = as_r(value(len(levels)) if callable(value) else value)
    if isinstance(given, Vector) and given.kind == "character":
        name = _known_name(given.item())
        if how_many is None:
            return name
        given = BY_NAME[name](levels)
    matrix = numeric_matrix(given, "contrasts")
    if len(matrix) != len(levels):
        raise RError(
            f"wrong number of contrast matrix rows: {len(matrix)} for {len(levels)} levels"
        )
    return _with_columns(matrix, levels, how_many or len(levels) - 1)


def contrast_matrix(contrast: Contrast, levels: list[str]) -> Matrix:
    """The matrix of some contrasts, with a row for each level."""
    if isinstance(contrast, str):
        return BY_NAME[_known_name(contrast)](levels)
    return contrast.matrix(levels) if isinstance(contrast, PatsyContrast) else contrast


def _default(cells: Factor) -> str:
    return settings.contrasts[bool(cells.ordered)]


def _known_name(name: str) -> str:
    dotted = str(name).replace("_", ".")
    if dotted not in BY_NAME:
        hint = did_you_mean(dotted, BY_NAME) or f"; there are {', '.join(BY_NAME)}"
        raise RError(f"no contrasts are called {name!r}{hint}")
    return dotted


def _with_columns(matrix: Matrix, levels: list[str], wanted: int) -> Matrix:
    values = matrix.values.astype(np.float64)
    if not np.isfinite(values).all():
        raise RError("a contrast matrix must have no NA or infinite cells")
    names = [] if matrix.dimnames[1] is None else label_texts(matrix.dimnames[1])
    if values.shape[1] < wanted:
        with_mean = np.column_stack([np.ones(len(levels)), values])
        if np.linalg.matrix_rank(with_mean) < with_mean.shape[1]:
            raise RError("singular contrast matrix")
        rest = np.linalg.qr(with_mean, mode="complete").Q[:, with_mean.shape[1] :]
        values = np.column_stack([values, rest])
        names += [""] * rest.shape[1] if names else []
    return Matrix(values[:, :wanted], "double", [levels, names[:wanted] or None])
