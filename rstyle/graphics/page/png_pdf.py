"""Devices that write files."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.page.devices import (
    FileDevice,
    open_device,
)
from rstyle.graphics.page.settings import checked
from rstyle.objects.convert import as_vector
from rstyle.typing import FileLike, NumberLike

_UNITS_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 32767
_RASTER_DPI = 200  # For what is too dense to keep as shapes in a PDF or an SVG.


def png(
    filename: FileLike = "Rplot%03d.png",
    width: NumberLike = 480,
    height: NumberLike = 480,
    units: str = "px",
    pointsize: NumberLike = 12,
    bg: ColourLike = "white",
    res: NumberLike | None = None,
) -> None:
    """Draw into a PNG file until `dev_off`. A `%d` in the name stands for the page's number.

    Parameters
    ----------
    filename : path
        The file, in which `%d` stands for the page's number. An old one is replaced only by a whole
        new one.
    width, height : float
        The page's size, in `units`.
    units : {"px", "in", "cm", "mm"}
        The unit of the size.
    pointsize : float
        The size of text, in points.
    bg : colour
        The background.
    res : float
        Pixels to the inch; by default 72.

    Examples
    --------
    >>> png("cars.png")
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    _open_bitmap("png", filename, (width, height), units, res, ps=pointsize, bg=bg)


def jpeg(
    filename: FileLike = "Rplot%03d.jpeg",
    width: NumberLike = 480,
    height: NumberLike = 480,
    units: str = "px",
    pointsize: NumberLike = 12,
    *,
    bg: ColourLike = "white",
    res: NumberLike | None = None,
) -> None:
    """Draw into a JPEG file until `dev_off`.

    Parameters
    ----------
    filename : path
        The file, in which `%d` stands for the page's number. An old one is replaced only by a whole
        new one.
    width, height : float
        The page's size, in `units`.
    units : {"px", "in", "cm", "mm"}
        The unit of the size.
    pointsize : float
        The size of text, in points.
    bg : colour
        The background.
    res : float
        Pixels to the inch; by default 72.

    Examples
    --------
    >>> jpeg("cars.jpg")
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    _open_bitmap("jpeg", filename, (width, height), units, res, ps=pointsize, bg=bg)


def tiff(
    filename: FileLike = "Rplot%03d.tiff",
    width: NumberLike = 480,
    height: NumberLike = 480,
    units: str = "px",
    pointsize: NumberLike = 12,
    *,
    bg: ColourLike = "white",
    res: NumberLike | None = None,
) -> None:
    """Draw into a TIFF file until `dev_off`. The arguments are those of `png`.

    >>> tiff("cars.tiff")
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    _open_bitmap("tiff", filename, (width, height), units, res, ps=pointsize, bg=bg)


def postscript(
    file: FileLike = "Rplot%03d.ps",
    *,
    family: str = "",
    bg: ColourLike | None = "white",
    width: NumberLike = 7,
    height: NumberLike = 7,
    pointsize: NumberLike = 12,
) -> None:
    """Draw into a PostScript file, which holds one page. The arguments are those of `pdf`.

    >>> postscript("cars.ps", width=5, height=4)
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    _open("postscript", file, (width, height), _RASTER_DPI, ps=pointsize, bg=bg, family=family)


def pdf(
    file: FileLike | None = "Rplots.pdf",
    width: NumberLike = 7,
    height: NumberLike = 7,
    *,
    family: str = "",
    bg: ColourLike | None = "transparent",
    pointsize: NumberLike = 12,
) -> None:
    """Draw into a PDF file, a page after a page, until `dev_off`. None discards the pages.

    Parameters
    ----------
    file : path
        The file, in which `%d` stands for the page's number. An old one is replaced only by a whole
        new one.
    width, height : float
        The page's size, in inches.
    family : str
        The font: "sans", "serif", "mono" or an installed one.
    bg : colour
        The background.
    pointsize : float
        The size of text, in points.

    Examples
    --------
    >>> pdf("cars.pdf", width=5, height=4)
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    target = os.devnull if file is None else file
    _open("pdf", target, (width, height), _RASTER_DPI, ps=pointsize, bg=bg, family=family)


def svg(
    filename: FileLike = "Rplot%03d.svg",
    width: NumberLike = 7,
    height: NumberLike = 7,
    pointsize: NumberLike = 12,
    *,
    family: str = "sans",
    bg: ColourLike = "white",
) -> None:
    """Draw into an SVG file until `dev_off`.

    Parameters
    ----------
    filename : path
        The file, in which `%d` stands for the page's number. An old one is replaced only by a whole
        new one.
    width, height : float
        The page's size, in inches.
    pointsize : float
        The size of text, in points.
    family : str
        The font: "sans", "serif", "mono" or an installed one.
    bg : colour
        The background.

    Examples
    --------
    >>> svg("cars.svg")
    >>> plot(data("cars"))
    >>> closed = dev_off()
    """
    _open("svg", filename, (width, height), _RASTER_DPI, ps=pointsize, bg=bg, family=family)


def _open_bitmap(
    kind: str,
    file: object,
    size: tuple[NumberLike, NumberLike],
    units: str,
    res: object,
    **parameters: Any,
) -> None:
    units = match_arg(units, ["px", *_UNITS_PER_INCH], "units")
    if res is None and units != "px":
        raise RError("'res' must be specified unless units=\"px\"")
    dpi = 72 if res is None else number(res, "res")
    inches = np.array(checked_size(size)) / _UNITS_PER_INCH.get(units, dpi or 1)
    pixels = np.rint(inches * dpi)
    if not 1 <= pixels.min() <= pixels.max() <= _MOST_PIXELS:
        raise RError(f"an image's sides must be of 1 to {_MOST_PIXELS} pixels")
    # matplotlib rounds the pixels down.
    _open(kind, file, tuple((pixels + 1e-6) / dpi), dpi, **parameters)


def _open(
    kind: str, file: object, size: tuple[NumberLike, NumberLike], dpi: float, **parameters: Any
) -> None:
    name = file if isinstance(file, os.PathLike) else as_vector(file, "filename").item()
    if not isinstance(name, str | os.PathLike):
        raise RError("the file's name must be text or a path")
    path = Path(name).expanduser()
    if not path.parent.is_dir():
        raise RError(f"could not open file '{path}': there is no folder '{path.parent}'")
    settings = {key: checked(key, value) for key, value in parameters.items()}
    open_device(FileDevice(kind, path, checked_size(size), dpi, **settings))


def checked_size(size: tuple[NumberLike, NumberLike]) -> tuple[float, float]:
    width, height = number(size[0], "width"), number(size[1], "height")
    if min(width, height) <= 0:
        raise RError("'width' and 'height' must be positive")
    return width, height
