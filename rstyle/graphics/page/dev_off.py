"""Opening, naming and closing devices."""

import copy
from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.graphics.page.devices import (
    Screen,
    close_all,
    current_device,
    open_device,
    open_devices,
    pyplot,
)
from rstyle.graphics.page.png_pdf import checked_size
from rstyle.graphics.page.settings import checked
from rstyle.objects import Vector
from rstyle.typing import NumberLike


def dev_new(width: NumberLike = 7, height: NumberLike = 7, pointsize: NumberLike = 12) -> None:
    """Open another default device, with fresh parameters and pages of this size in inches.

    Parameters
    ----------
    width, height : float
        The page's size, in inches.
    pointsize : float
        The size of text, in points.

    Examples
    --------
    >>> dev_new(width=8, height=4)
    >>> par("din")
    [1] 8 4
    """
    screen = Screen()
    screen.inches = checked_size((width, height))
    screen.parameters["ps"] = checked("ps", pointsize)
    open_device(screen)


def dev_cur() -> Vector:
    """The current device's number, under its name.

    >>> dev_cur()
    null device
              1
    """
    names = {1: "null device"} | {n: device.name for n, device in open_devices.items()}
    at, name = names.popitem()
    return Vector(np.array([at]), "integer", [name])


def dev_list() -> Vector | None:
    """The open devices' numbers, under their names.

    >>> pdf("empty.pdf")
    >>> dev_list()
    pdf
      2
    >>> closed = dev_off()
    """
    numbers = sorted(open_devices)
    names = [open_devices[at].name for at in numbers]
    return Vector(np.array(numbers), "integer", names) if numbers else None


def dev_set(which: NumberLike) -> Vector:
    """Make an open device the current one.

    >>> pdf("first.pdf"); png("second.png")
    >>> dev_set(2)
    pdf
      2
    >>> graphics_off()
    """
    if (at := number(which, "which")) not in open_devices:
        raise RError(f"there is no device {at:g}; see dev_list()")
    open_devices[int(at)] = open_devices.pop(int(at))
    _resume()
    return dev_cur()


def dev_copy(device: Callable[..., object], *args: object, **options: object) -> Vector:
    """Open a device, such as `png`, with these arguments, and copy the current page to it.

    >>> plot(data("cars"))
    >>> dev_copy(png, "cars.png")
    png
      3
    >>> closed = dev_off()
    """
    source = current_device()
    if (page := source.figure()) is None:
        raise RError("there is no page to copy: draw a plot first")
    device(*args, **options)
    target = current_device()
    page.draw_without_rendering()  # A ggplot is laid out as it is drawn, which its copy cannot be.
    target.page, target.filled = copy.deepcopy(page), len(target.regions)
    target.page.set_layout_engine("none")
    target.page.set_size_inches(target.inches)
    return dev_cur()


def dev_off(which: NumberLike | None = None) -> Vector:
    """Finish the current device's file, and go on to the device with the next number.

    Parameters
    ----------
    which : int
        The device's number; by default the current one.

    Returns
    -------
    Vector
        The number of the device that is now current.

    Examples
    --------
    >>> pdf("empty.pdf")
    >>> dev_off()
    null device
              1
    """
    at = dev_cur()[0] if which is None else number(which, "which")
    if at not in open_devices:
        raise RError(f"cannot shut down device {at:g}{' (the null device)' * (at == 1)}")
    was_current = at == dev_cur()[0]
    open_devices.pop(int(at)).close()
    if was_current and open_devices:
        return dev_set(min(open_devices, key=lambda each: (each < at, each)))
    _resume()
    return dev_cur()


def _resume() -> None:
    resumed = next(reversed(open_devices.values()), None)
    if isinstance(resumed, Screen):
        resumed.reset_if_closed()
        if resumed.page is not None:
            pyplot().figure(resumed.page)


def graphics_off() -> None:
    """Close every device.

    >>> graphics_off()
    """
    close_all()
