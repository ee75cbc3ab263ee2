"""Plots joined by `+`, `|` and `/`, as the patchwork package joins them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple, Self, TypeVar

from rstyle.base.arguments import count
from rstyle.errors import match_arg
from rstyle.ggplot.arrangement import Arrangement, Picture
from rstyle.ggplot.grid_arrange import arrangeGrob, tagged
from rstyle.typing import NumberLike, TextLike, VectorLike

T = TypeVar("T")

_TAGS = {"A": ascii_uppercase, "a": ascii_lowercase, "1": [str(k) for k in range(1, 100)]}


class Settings(NamedTuple):
    """What `plot_layout` or `plot_annotation` adds to a patchwork."""

    given: dict[str, object]


@dataclass(frozen=True, eq=False)
class Patchwork(Arrangement):
    """A grid to which `+` adds a plot, or a part of its last plot, and `&` a part of every plot."""

    pieces: tuple[Picture, ...] = ()
    settings: dict[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, pieces: Iterable[Picture], settings: dict[str, object]) -> Self:
        pieces = tuple(pieces)
        layout = {name: value for name, value in settings.items() if name != "tag_levels"}
        if not layout.keys() & {"nrow", "ncol"}:
            sizes = layout.keys() & {"widths", "heights"}
            layout |= {} if sizes else {"ncol": _usual_columns(len(pieces))}
        elif "nrow" in layout and "ncol" in layout:  # There may be more plots to come.
            needed = math.ceil(len(pieces) / count(layout["ncol"], "ncol"))
            layout["nrow"] = max(count(layout["nrow"], "nrow"), needed)
        style = settings.get("tag_levels")
        plots = _tagged(pieces, iter(_TAGS[str(style)])) if style else pieces
        return cls(**vars(arrangeGrob(*plots, **layout)), pieces=pieces, settings=settings)  # type: ignore[arg-type]

    def __add__(self, other: object) -> "Patchwork":
        if isinstance(other, Settings):
            return self.of(self.pieces, self.settings | other.given)
        if isinstance(other, Picture):
            return self.of([*self.pieces, other], self.settings)
        return self.of([*self.pieces[:-1], self.pieces[-1] + other], self.settings)  # type: ignore[operator]

    def __and__(self, part: object) -> "Patchwork":
        pieces = (x & part if isinstance(x, Patchwork) else x + part for x in self.pieces)  # type: ignore[operator]
        return self.of(pieces, self.settings)

    def __or__(self, other: Picture) -> "Patchwork":
        return self._in_line(other, {"nrow": 1})

    def __truediv__(self, other: Picture) -> "Patchwork":
        return self._in_line(other, {"ncol": 1})

    def _in_line(self, other: Picture, line: dict[str, object]) -> "Patchwork":
        goes_on = self.settings == line or (len(self.pieces) == 1 and not self.settings)
        return self.of([*(self.pieces if goes_on else [self]), other], line)


def _usual_columns(plots: int) -> int:
    """As `facet_wrap` lays out its panels."""
    return plots if plots <= 3 else 2 if plots == 4 else math.ceil(math.sqrt(plots))


def _tagged(pieces: Iterable[Picture], tags: Iterator[str]) -> list[Picture]:
    """The tags run on through the plots of an inner patchwork."""
    return [
        Patchwork.of(_tagged(piece.pieces, tags), piece.settings)
        if isinstance(piece, Patchwork)
        else tagged(piece, next(tags, ""))
        for piece in pieces
    ]


def patchwork(plot: T) -> T | Patchwork:
    """A plot to which `+`, `|` and `/` can join others. Any other value stays as it is.

    Parameters
    ----------
    plot : ggplot

    Returns
    -------
    Patchwork

    Examples
    --------
    >>> from plotnine import aes, geom_point, ggplot
    >>> points = ggplot(data("cars"), aes("speed", "dist")) + geom_point()
    >>> (patchwork(points) + points + points + plot_layout(ncol=2)).cells.shape
    (2, 2)
    """
    is_plain = isinstance(plot, Picture) and not isinstance(plot, Patchwork)
    return Patchwork.of([plot], {}) if is_plain else plot  # type: ignore[list-item]


def wrap_plots(
    *plots: Picture | Iterable[Picture],
    ncol: NumberLike | None = None,
    nrow: NumberLike | None = None,
    widths: VectorLike | None = None,
    heights: VectorLike | None = None,
) -> Patchwork:
    """A patchwork of plots, given one by one or in a list, with `plot_layout`'s arguments.

    >>> from plotnine import ggplot
    >>> wrap_plots([ggplot(), ggplot()]).cells
    array([[0, 1]])
    """
    pieces = (x for each in plots for x in ([each] if isinstance(each, Picture) else each))
    return Patchwork.of(pieces, plot_layout(ncol, nrow, widths=widths, heights=heights).given)


def plot_layout(
    ncol: NumberLike | None = None,
    nrow: NumberLike | None = None,
    *,
    widths: VectorLike | None = None,
    heights: VectorLike | None = None,
) -> Settings:
    """The size of a patchwork's grid, and the relative sizes of its columns and rows.

    >>> plot_layout(ncol=2).given
    {'ncol': 2}
    """
    return _given(ncol=ncol, nrow=nrow, widths=widths, heights=heights)


def plot_annotation(
    title: TextLike | None = None, *, caption: TextLike | None = None, tag_levels: str | None = None
) -> Settings:
    """A patchwork's title and caption, and whether its plots are tagged "A", "a" or "1".

    >>> plot_annotation("Both").given
    {'top': 'Both'}
    """
    style = tag_levels and match_arg(tag_levels, list(_TAGS), "tag_levels")
    return _given(top=title, bottom=caption, tag_levels=style)


def _given(**settings: object) -> Settings:
    return Settings({name: value for name, value in settings.items() if value is not None})
