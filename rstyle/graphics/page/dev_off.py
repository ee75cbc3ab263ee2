"""Opening, naming and closing devices."""

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.graphics.page.devices import (
    Screen,
    close_all,
    open_device,
    open_devices,
    pyplot,
)
from rstyle.graphics.page.png_pdf import checked_size
from rstyle.objects import Vector
from rstyle.typing import NumberLike


def dev_new(width: NumberLike = 7, height: NumberLike = 7) -> None:
    """Open another default device, with fresh parameters and pages of this size in inches.

    Parameters
    ----------
    width, height : float
        The page's size, in inches.

    Examples
    --------
    >>> dev_new(width=8, height=4)
    >>> par("din")
    [1] 8 4
    """
    screen = Screen()
    screen.inches = checked_size((width, height))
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


def dev_off(which: NumberLike | None = None) -> Vector:
    """Finish the current device's file, and go back to the device before it.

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
    open_devices.pop(int(at)).close()
    resumed = next(reversed(open_devices.values()), None)
    if isinstance(resumed, Screen):
        resumed.reset_if_closed()
        if resumed.page is not None:
            pyplot().figure(resumed.page)
    return dev_cur()


def graphics_off() -> None:
    """Close every device.

    >>> graphics_off()
    """
    close_all()
