"""Saving a plot to a file."""

import os
from dataclasses import replace
from pathlib import Path

import matplotlib as mpl
import plotnine as p9

from rstyle.base.arguments import number, string
from rstyle.base.atomic_write import atomic_write
from rstyle.errors import RError, match_arg, warn
from rstyle.ggplot.arrangement import Arrangement, Drawable, Picture, figure_of
from rstyle.ggplot.showing import last_plot
from rstyle.ggplot.unported import Unported
from rstyle.graphics.colours.col2rgb import ColourLike, one_colour
from rstyle.graphics.page.devices import open_devices
from rstyle.graphics.page.png_pdf import checked_size
from rstyle.typing import FileLike, NumberLike

_FORMATS = ["eps", "jpeg", "jpg", "pdf", "png", "ps", "svg", "tif", "tiff"]
_UNITS_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_NAMED_DPI = {"screen": 72, "print": 300, "retina": 320}
_DEFAULT_INCHES = (7.0, 7.0)
_MOST_INCHES = 50


def ggsave(
    filename: FileLike,
    plot: Picture | None = None,
    device: str | None = None,
    path: FileLike | None = None,
    scale: NumberLike = 1,
    width: NumberLike | None = None,
    height: NumberLike | None = None,
    units: str = "in",
    dpi: NumberLike | str = 300,
    limitsize: bool = True,
    bg: ColourLike | None = None,
) -> None:
    """Write a plot to a file. An old file is replaced only by a whole new one.

    Parameters
    ----------
    filename : path
        The file.
    plot : ggplot or Arrangement
        By default `last_plot()`.
    device : str
        The format, such as "png" or "pdf"; by default the file's extension.
    path : path
        The folder.
    scale : float
        Multiplies the size.
    width, height : float
        The size, in `units`; by default the current device's, or 7 inches.
    units : {"in", "cm", "mm", "px"}
        The unit of the size.
    dpi : float or {"screen", "print", "retina"}
        Pixels to the inch.
    limitsize : bool
        Whether to refuse a side of 50 inches or more, which was probably meant in pixels.
    bg : colour
        The background; by default the theme's.

    Examples
    --------
    >>> from plotnine import aes, geom_point, ggplot
    >>> picture = ggplot(data("cars"), aes("speed", "dist")) + geom_point()
    >>> ggsave("cars.png", picture, width=4, height=3, dpi=50)
    """
    target = (_path(path or "", "path") / _path(filename, "filename")).expanduser()
    kind = match_arg(device or target.suffix[1:].lower(), _FORMATS, "device")
    if not target.parent.is_dir():
        raise RError(f"cannot find directory '{target.parent}'")
    dots = number(_NAMED_DPI.get(dpi, dpi) if isinstance(dpi, str) else dpi, "dpi")
    inches = _inches((width, height), units, dots, number(scale, "scale"))
    if limitsize and max(inches) >= _MOST_INCHES:
        raise RError(f'dimensions exceed {_MOST_INCHES} inches: give units="px" or limitsize=False')
    plot = last_plot() if plot is None else plot
    if isinstance(plot, Unported):
        warn(f"'{target}' is not written, since its plot was not ported")
        return
    if not isinstance(plot, Picture):
        raise RError("'plot' must be a ggplot, and is needed until one has been shown")
    figure = figure_of(plot if bg is None else _on_background(plot, bg), inches, dots)
    if bg is not None:
        figure.set_facecolor(one_colour(bg))
    with atomic_write(target) as stream, mpl.rc_context({"savefig.bbox": None}):
        figure.savefig(stream, format=kind, dpi=dots)


def _path(name: object, argument: str) -> Path:
    return Path(name if isinstance(name, os.PathLike) else string(name, argument))


def _inches(
    size: tuple[NumberLike | None, NumberLike | None], units: str, dpi: float, scale: float
) -> tuple[float, float]:
    per_inch = _UNITS_PER_INCH.get(match_arg(units, [*_UNITS_PER_INCH, "px"], "units"), dpi)
    device = next(reversed(open_devices.values()), None)
    width, height = (
        scale * (default if side is None else number(side, name) / per_inch)
        for side, default, name in zip(
            size, device.inches if device else _DEFAULT_INCHES, ("width", "height")
        )
    )
    return checked_size((width, height))


def _on_background(picture: Drawable, bg: ColourLike) -> Drawable:
    if isinstance(picture, p9.ggplot):
        return picture + p9.theme(plot_background=p9.element_rect(fill=one_colour(bg)))
    if not isinstance(picture, Arrangement):
        return picture
    plots = [_on_background(x, bg) if isinstance(x, Drawable) else x for x in picture.plots]
    return replace(picture, plots=plots)
