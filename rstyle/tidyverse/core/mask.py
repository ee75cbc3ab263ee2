"""The data mask: a frame's columns as the variables of a verb's expressions, group by group."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.frames import with_
from rstyle.numerics.progress import with_progress
from rstyle.objects import Frame, Vector, as_r
from rstyle.tidyverse.core.aggregates import GroupedNumbers
from rstyle.tidyverse.core.combining import combined, read_cells, recycled
from rstyle.tidyverse.core.expansion import GROUP_NUMBER, GROUP_SIZE, expanded
from rstyle.tidyverse.core.expressions import VALUE, Expression
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.tibble import column_of, grouping_of
from rstyle.tidyverse.core.typing import Cells
from rstyle.tidyverse.core.vectorised import value_at_once


class Mask:
    """Evaluates expressions in a frame, which it may change, and which must be the verb's own."""

    def __init__(self, frame: Frame, groups: Groups | None = None) -> None:
        self.frame = frame
        self.groups = groups or Groups.by(frame, ())
        self.summaries: dict[str, Cells] = {}
        """Earlier results with a value for each group, which hide columns of their names."""
        self.pieces: dict[str, list[Cells]] = {}
        """Likewise for `reframe`, with any number of values for each group."""
        self.grouped_numbers: dict[str, GroupedNumbers] = {}
        self.used: set[str] = set()
        """The columns that expressions have read."""
        self._columns: dict[str, Cells] = {}

    def column(self, name: str) -> Cells:
        """All of a column."""
        self.used.add(name)
        if name not in self._columns:
            self._columns[name] = column_of(self.frame, name)
        return self._columns[name]

    def assign(self, name: str, cells: Cells | None) -> None:
        """Add or replace a column, or with None remove it."""
        self._columns.pop(name, None)
        self.grouped_numbers.pop(name, None)
        if cells is not None:
            self.frame[name] = cells.column() if isinstance(cells, ListCells) else cells
        elif name in self.frame.columns:
            del self.frame[name]

    def whole_columns(self) -> Mapping[str, Any]:
        """The variables of all rows together."""
        return _Variables(self, None)

    def expanded(self, code: Expression) -> list[Expression]:
        """The plain expressions that an argument stands for. `across` skips the grouping."""
        return expanded(code, self.frame, self.groups.names)

    def for_rows(self, code: Expression) -> Iterator[tuple[str, Cells | None]]:
        """The named columns that an argument makes, with a cell for each row; None for NULL."""
        for part in self.expanded(code):
            given = part.bindings[VALUE.name] if part.node is VALUE else None
            if given is not None and not callable(given) and not isinstance(as_r(given), Frame):
                yield (
                    part.label,
                    recycled(read_cells(given, part.label), len(self.frame), part.label),
                )
            elif (cells := self._at_once(part, for_rows=True)) is not None:
                yield part.label, cells
            else:
                for name, pieces in self.each_group(part):
                    yield name, None if pieces is None else self._in_place(pieces, name)

    def for_groups(self, code: Expression) -> Iterator[tuple[str, Cells]]:
        """The named columns that an argument makes, with a cell for each group."""
        for part in self.expanded(code):
            if (cells := self._at_once(part, for_rows=False)) is not None:
                yield part.label, cells
                continue
            for name, pieces in self.each_group(part):
                if pieces is None:
                    continue
                if not self.groups.count:
                    yield name, pieces[0].at(np.arange(0))
                elif wrong := [len(piece) for piece in pieces if len(piece) != 1]:
                    raise RError(
                        f"{name!r} must have one value for each group, not {wrong[0]}; "
                        "for any number of rows use reframe()"
                    )
                else:
                    yield name, combined(pieces, repr(name))

    def each_group(self, code: Expression) -> Iterator[tuple[str, list[Cells] | None]]:
        """Each column that a plain expression makes, in a piece for each group.

        With no groups there is one piece, from no rows, which shows the type.
        """
        numbers = with_progress(range(max(self.groups.count, 1)), "groups")
        values = [as_r(self._value(code, _Variables(self, number))) for number in numbers]
        if all(value is None for value in values):
            yield code.label, None
        elif isinstance(values[0], Frame) and code.name is None:
            for name in values[0].columns:
                yield name, [column_of(value, name) for value in values]
        else:
            yield code.label, [read_cells(value, code.label) for value in values]

    def _value(self, code: Expression, variables: "_Variables") -> Any:
        if code.node is VALUE and callable(function := code.bindings[VALUE.name]):
            return with_(dict(variables), function)
        context = {
            GROUP_SIZE.name: Vector(np.array([variables.size])),
            GROUP_NUMBER.name: Vector(np.array([(variables.group or 0) + 1])),
        }
        return replace(code, bindings={**code.bindings, **context}).value(variables)

    def _at_once(self, code: Expression, for_rows: bool) -> Cells | None:
        return value_at_once(code, self, for_rows) if self.groups.count > 1 else None

    def _in_place(self, pieces: list[Cells], name: str) -> Cells:
        """The groups' values in the order of the rows."""
        if self.groups.count <= 1:
            return recycled(pieces[0], len(self.frame), name)
        whole = [recycled(piece, size, name) for piece, size in zip(pieces, self.groups.sizes)]
        places = np.empty(len(self.frame), dtype=np.intp)
        places[self.groups.order] = np.arange(len(places))
        return combined(whole, repr(name)).at(places)


class _Variables(Mapping[str, Any]):
    """One group's part of each column, taken only when it is asked for."""

    frame = None

    def __init__(self, mask: Mask, group: int | None) -> None:
        self.mask, self.group = mask, group
        self.layers = mask.frame.columns, mask.summaries, mask.pieces
        is_part = group is not None and mask.groups.count > 1
        self.rows = mask.groups.rows[group or 0] if is_part else None
        self.size = len(mask.frame) if self.rows is None else len(self.rows)

    def __getitem__(self, name: str) -> Cells:
        if name in self.mask.summaries:
            place = [self.group] if self.mask.groups.count else []
            return self.mask.summaries[name].at(np.array(place, dtype=np.intp))
        if name in self.mask.pieces:
            return self.mask.pieces[name][self.group or 0]
        if name not in self:
            raise KeyError(name)
        cells = self.mask.column(name)
        own = cells if self.rows is None else cells.at(self.rows)
        is_row = grouping_of(self.mask.frame).by_row and self.group is not None
        return own[0] if is_row and isinstance(own, ListCells) and len(own) == 1 else own

    def __contains__(self, name: object) -> bool:
        return any(name in each for each in self.layers)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(chain(*self.layers)))

    def __len__(self) -> int:
        return len(list(iter(self)))
