"""The model matrix, made a block of rows at a time."""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, Literal, NamedTuple

import numpy as np

from rstyle.errors import RError, did_you_mean, warn
from rstyle.formulas.coding.choice import (
    Contrast,
    PatsyContrast,
    as_categories,
    as_contrast,
    contrast_matrix,
    own_contrast,
)
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.model_terms import Terms
from rstyle.numerics.adjacent import adjacent_runs
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.regression.blocks import BuiltRows
from rstyle.objects import Factor, Matrix, RList, Vector, as_r
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import coerce
from rstyle.typing import ListLike

MAX_CELLS = 2**31
"""The most cells of any design: 16 GiB."""

WIDE, MAX_WIDE_CELLS = 5000, 2**26
"""A design of more columns than this may have 512 MiB: fitting time grows as their square."""

_CELLS_PER_BLOCK = 2**17


class _Numbers(NamedTuple):
    """A vector or a matrix, with its columns as the rows of `values`."""

    suffixes: list[str]
    values: np.ndarray

    def write(self, out: np.ndarray, rows: slice) -> None:
        out[...] = self.values[..., rows]


class _Indicators(NamedTuple):
    """A column of 0 and 1 for each of a factor's levels from the one whose code is `first`."""

    suffixes: list[str]
    codes: np.ndarray
    first: int

    def write(self, out: np.ndarray, rows: slice) -> None:
        codes = self.codes[rows]
        levels = np.arange(self.first, self.first + len(out), dtype=codes.dtype)
        np.equal(codes, levels[:, None], out=out)
        if codes.min(initial=0) < 0:
            out[:, codes < 0] = np.nan


class _Contrasts(NamedTuple):
    """A factor whose codes choose a column of `table`; the last is for NA."""

    suffixes: list[str]
    codes: np.ndarray
    table: np.ndarray

    def write(self, out: np.ndarray, rows: slice) -> None:
        self.table.take(self.codes[rows], axis=1, out=out, mode="wrap")


_Part = _Numbers | _Indicators | _Contrasts


class Design(BuiltRows):
    """The columns of a model frame's terms. `design[rows]` makes those of a slice of rows.

    With `intercept=False` that column is left out, but factors are coded as if it were there.
    """

    def __init__(
        self, frame: ModelFrame, contrasts: ListLike | None = None, intercept: bool = True
    ) -> None:
        self.frame = frame
        self.intercept = intercept and frame.terms.intercept
        self._factors = {
            name: as_categories(cells)
            for name, cells in frame.predictors.items()
            if isinstance(cells, Factor) or (cells.kind == "logical" and cells.ndim == 1)
        }
        plan = _coding_plan(frame.terms, self._factors)
        self._refuse_if_huge(plan)
        self.contrasts = _chosen_contrasts(self._factors, contrasts, frame)
        parts = {key: self._part(*key) for term in plan for key in term}
        self._terms = [[parts[key] for key in term] for term in plan]
        self.names = ["(Intercept)"] * self.intercept
        assign = [0] * self.intercept
        for number, term in enumerate(plan, 1):
            names = _column_names([(frame.terms.spellings[key[0]], parts[key]) for key in term])
            self.names += names
            assign += [number] * len(names)
        self.assign = np.array(assign, dtype=np.int64)
        self.shape = len(frame), len(self.names)
        if len(frame) * len(self._terms) > _CELLS_PER_BLOCK:
            self._terms = list(_joined_where_adjacent(self._terms))

    def __len__(self) -> int:
        return self.shape[0]

    def fill(self, out: np.ndarray, rows: slice) -> None:
        columns, start = out.T, int(self.intercept)
        columns[:start] = 1
        for parts in filter(None, self._terms):
            if len(parts) == 1:
                stop = start + len(parts[0].suffixes)
                parts[0].write(columns[start:stop], rows)
            else:
                stop = start + math.prod(len(part.suffixes) for part in parts)
                _write_products(parts, columns[start:stop], rows)
            start = stop

    def array(self, order: Literal["F", "C"] = "F") -> np.ndarray:
        """The whole design as a new array."""
        whole = np.empty(self.shape, order=order)
        size = max(256, _CELLS_PER_BLOCK // max(self.shape[1], 1))
        for rows in row_blocks(len(self), size):
            if order == "F":
                self.fill(whole[rows], rows)
            else:
                whole[rows] = self[rows]
        return whole

    def matrix(self) -> Matrix:
        """R's `model.matrix`."""
        attributes: dict[str, Any] = {"assign": Vector(self.assign)}
        if self.contrasts:
            attributes["contrasts"] = RList(self.contrasts)
        dimnames = [self.frame.rows, self.names or None]
        return Matrix(self.array(), "double", dimnames, None, attributes)

    def _part(self, name: str, by_contrasts: bool) -> _Part:
        if name not in self._factors:
            return _numbers(self.frame.variables[name])
        cells, contrast = self._factors[name], self.contrasts[name]
        if not by_contrasts or (isinstance(contrast, str) and contrast == "contr.treatment"):
            levels = ["NA" if level is None else level for level in cells.levels]
            return _Indicators(levels[by_contrasts:], cells.codes, int(by_contrasts))
        matrix = contrast_matrix(contrast, cells.levels)
        table = np.column_stack([matrix.values.T, np.full(matrix.shape[1], np.nan)])
        return _Contrasts(_suffixes(matrix), cells.codes, table)

    def _refuse_if_huge(self, plan: list[list[tuple[str, bool]]]) -> None:
        widths = [1] * len(plan)
        for place, term in enumerate(plan):
            for name, by_contrasts in term:
                if name in self._factors:
                    widths[place] *= len(self._factors[name].categories) - by_contrasts
                elif isinstance(cells := self.frame.variables[name], Matrix):
                    widths[place] *= cells.shape[1]
        rows, columns = len(self.frame), sum(widths) + self.intercept
        if max(rows, 1) * columns > (MAX_WIDE_CELLS if columns > WIDE else MAX_CELLS):
            most, label = max(zip(widths, self.frame.terms.labels))
            raise RError(
                f"the model matrix would be too large: {rows:,} rows by {columns:,} columns "
                f"({rows * columns * 8 / 2**30:,.1f} GiB). The term {label} makes {most:,} of the "
                "columns; if it is an identifier, or numbers read as text, drop or convert it"
            )


def _coding_plan(terms: Terms, factors: Mapping[str, Factor]) -> list[list[tuple[str, bool]]]:
    """Each term's variables, and for each whether contrasts, not all its levels, code it."""
    plan = []
    spans_constant = terms.intercept
    for term, margins in zip(terms.terms, terms.has_margin):
        if terms.response in term and len(term) == 1:
            warn("the response appeared on the right-hand side and was dropped")
            term = ()
        coding = []
        for name, has_margin in zip(term, margins):
            is_factor = name in factors
            coding.append((name, is_factor and has_margin and spans_constant))
            spans_constant |= is_factor
        plan.append(coding)
    return plan


def _chosen_contrasts(
    factors: Mapping[str, Factor], given: ListLike | None, frame: ModelFrame
) -> dict[str, Contrast]:
    for name, cells in factors.items():
        if len(cells.categories) < 2:
            found = f"only {cells.levels[0]!r}" if cells.levels else "none"
            raise RError(
                "contrasts can be applied only to factors with 2 or more levels; "
                f"in the rows used, {name} has {found}"
            )
    chosen = {name: own_contrast(cells) for name, cells in factors.items()}
    for key, value in _named_contrasts(given).items():
        name = next((x for x in frame.variables if key in (x, x.replace(".", "_"))), key)
        if name not in frame.variables:
            hint = did_you_mean(key, factors)
            warn(f"variable '{key}' is absent, its contrast will be ignored{hint}")
        elif name in factors:
            is_matrix = isinstance(value, np.ndarray | Matrix) and value.ndim == 2
            how_many = value.shape[1] if is_matrix else None
            chosen[name] = as_contrast(value, factors[name].levels, how_many)
        elif name in frame.predictors:
            raise RError(f"contrasts apply only to factors, and {name} is not one")
    return {
        name: x.matrix(factors[name].levels) if isinstance(x, PatsyContrast) else x
        for name, x in chosen.items()
    }


def _named_contrasts(given: ListLike | None) -> Mapping[str, Any]:
    if given is None or isinstance(given, Mapping):
        return given or {}
    listed = as_r(given)
    if not isinstance(listed, RList) or not all(listed.keys()):
        raise RError("'contrasts' must name each factor, as in {'g': 'contr.sum'}")
    return dict(listed.items())


def _numbers(cells: Any) -> _Numbers:
    values = coerce(cells.values, cells.kind, "double") if cells.kind == "date" else cells.values
    several = cells.ndim == 2 and cells.shape[1] != 1
    return _Numbers(_suffixes(cells) if several else [""], values.T)


def _suffixes(matrix: Matrix) -> list[str]:
    if matrix.dimnames[1] is None:
        return [str(number) for number in range(1, matrix.shape[1] + 1)]
    return ["NA" if name is None else name for name in label_texts(matrix.dimnames[1])]


def _column_names(parts: list[tuple[str, _Part]]) -> list[str]:
    """The names of a term's columns, in which the first variable varies fastest."""
    names: list[str] = []
    for position, (spelling, part) in enumerate(parts):
        own = [spelling + suffix for suffix in part.suffixes]
        names = [f"{earlier}:{name}" for name in own for earlier in names] if position else own
    return names


def _joined_where_adjacent(terms: list[list[_Part]]) -> Iterator[list[_Part]]:
    """The same columns, with a run of a frame's numeric columns as one term."""
    for is_plain, group in groupby(terms, _is_one_vector):
        if is_plain:
            vectors = [part.values for (part,) in group if isinstance(part, _Numbers)]
            for run in adjacent_runs(vectors):
                yield [_Numbers([""] * len(run), run)]
        else:
            yield from group


def _is_one_vector(parts: list[_Part]) -> bool:
    return len(parts) == 1 and isinstance(parts[0], _Numbers) and parts[0].values.ndim == 1


def _write_products(parts: list[_Part], out: np.ndarray, rows: slice) -> None:
    count = out.shape[1]
    product = np.ones((1, count))
    for part in parts:
        columns = np.empty((len(part.suffixes), count))
        part.write(columns, rows)
        with np.errstate(all="ignore"):
            product = (columns[:, None] * product).reshape(len(columns) * len(product), count)
    out[...] = product
