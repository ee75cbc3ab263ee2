"""`par` and `layout`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError, did_you_mean, warn
from rstyle.graphics.page import panel as panels
from rstyle.graphics.page.devices import Device, current_device
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.settings import DEFAULTS, checked
from rstyle.graphics.pretty import tick_range
from rstyle.objects import RList, as_r
from rstyle.objects.convert import as_vector
from rstyle.typing import MatrixLike, VectorLike

_IN_INCHES = {"mai": "mar", "omi": "oma"}
# Restoring these in this order brings back the page, with no panel in it.
_RESTORABLE = ("mfrow", *(name for name in DEFAULTS if name not in ("xaxp", "yaxp")))
_SETTABLE = (*_RESTORABLE, *_IN_INCHES, "mfcol", "usr", "fig", "pin", "plt")
_MOST_REGIONS = 10_000


def par(*args: Any, no_readonly: bool = False, **values: Any) -> Any:
    """Read graphical parameters by name, or set them and return their old values.

    Parameters
    ----------
    *args : str, or a list
        The names to read, or an earlier result to restore.
    no_readonly : bool
        With no names, whether to list only what can be set.
    **values
        New values, such as mfrow, mar, oma, cex, las, col, lty, lwd and pch.

    Returns
    -------
    RList or value
        The old values; for one name that is read, its value.

    Examples
    --------
    >>> old = par(mfrow=c(1, 2), mar=c(4, 4, 2, 2))
    >>> par("mar")
    [1] 4 4 2 2
    >>> changed = par(old)
    """
    device, asked = current_device(), []
    given: dict[str, Any] = {}
    for argument in args:
        if isinstance(argument, Mapping | RList):
            given |= {name.replace(".", "_"): value for name, value in argument.items()}
        elif (cells := as_vector(argument)).kind == "character":
            asked += [str(name).replace(".", "_") for name in cells.values]
        else:
            warn("an argument does not name a graphical parameter; did you mean mfrow=?")
            return None
    given |= values
    known = device.parameters | _measured(device)
    for name in [*asked, *given]:
        if name not in known:
            raise RError(f'"{name}" is not a graphical parameter{did_you_mean(name, known)}')
        if name in values and name not in _SETTABLE:
            raise RError(f'graphical parameter "{name}" cannot be set')
    # A list that par() made also holds measurements, which follow from the rest.
    if "din" in given:
        given = {name: given[name] for name in _RESTORABLE if name in given}
    names = [*given, *asked] or (_RESTORABLE if no_readonly else sorted(known))
    old = RList({name.replace("_", "."): _as_value(known[name]) for name in names})
    settings = {
        name: checked(name, value)
        for name, value in given.items()
        if value is not None and name in _SETTABLE
    }
    for name, value in settings.items():
        _set(device, name, value)
    if given:
        return invisible(old)
    return old[0] if len(names) == 1 else old


def layout(
    mat: MatrixLike, widths: VectorLike = 1, heights: VectorLike = 1, respect: bool = False
) -> int:
    """Divide the page by a matrix: panel i spans the cells that hold i.

    With `respect`, a unit of width is as long as a unit of height.

    Parameters
    ----------
    mat : matrix
        Each cell's panel, or 0 for none.
    widths, heights : vector
        The relative sizes of the columns and of the rows.
    respect : bool
        Whether the two are in the same unit.

    Returns
    -------
    int
        How many panels there are.

    Examples
    --------
    >>> panels = layout(matrix(c(1, 1, 2, 3), 2, byrow=True), heights=c(2, 1))
    """
    cells = numeric_matrix(mat, "mat").values
    numbers = np.unique(cells[cells != 0])
    if not len(numbers) or (numbers != np.arange(1, len(numbers) + 1)).any():
        raise RError("a layout's matrix must hold each number from 1 to its largest, or 0")
    if not isinstance(respect, bool | np.bool_):
        raise RError("'respect' must be True or False")
    sizes = doubles(widths, "widths"), doubles(heights, "heights")
    _divide(current_device(), cells, *sizes, respect)
    return invisible(len(numbers))


def _as_value(value: object) -> object:
    return as_r(np.array(value)) if isinstance(value, tuple | np.ndarray) else value


def _measured(device: Device) -> dict[str, Any]:
    """The parameters that follow from the others and from the current panel."""
    panel, line = panels.existing_panel(), panels.line_points(device) / panels.POINTS_PER_INCH
    figure, plot = panels.figure_region(device), panels.plot_region(device)
    inner = panels.inner_region(device)
    usr = np.concatenate([panel.usr(0), panel.usr(1)]) if panel else np.array([0.0, 1, 0, 1])
    pin = panel.inches if panel else _sides(plot)
    cin = np.array([0.9, panels.LINE_SPACING]) * device.parameters["ps"] / panels.POINTS_PER_INCH
    return {
        **{name: np.array(device.parameters[lines]) * line for name, lines in _IN_INCHES.items()},
        "mfrow": device.grid,
        "mfcol": device.grid,
        "usr": usr,
        "xaxp": _tick_range(panel, 0, device),
        "yaxp": _tick_range(panel, 1, device),
        "xlog": panel is not None and panel.is_log(0),
        "ylog": panel is not None and panel.is_log(1),
        "din": panels.page_inches(device),
        "fin": _sides(figure),
        "pin": pin,
        "fig": _shares(figure, inner),
        "plt": _shares(plot, figure),
        "cin": cin,
        "csi": line,
        "cxy": cin * _sides(usr) / pin,
    }


def _tick_range(panel: panels.Panel | None, dimension: int, device: Device) -> np.ndarray:
    low, high = sorted(panel.limits(dimension)) if panel else (0, 1)
    log = panel is not None and panel.is_log(dimension)
    return np.array(tick_range(low, high, int(device.parameters["lab"][dimension]), log), float)


def _sides(region: np.ndarray) -> np.ndarray:
    return region[1::2] - region[::2]


def _shares(region: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return (region - np.repeat(whole[::2], 2)) / np.repeat(_sides(whole), 2)


def _set(device: Device, name: str, value: Any) -> None:
    if name in ("mar", "oma", *_IN_INCHES) and min(value) < 0:
        raise RError(f'graphical parameter "{name}" must not be negative')
    if name in ("mfrow", "mfcol"):
        rows, columns = map(int, value)
        if min(rows, columns) < 1 or rows * columns > _MOST_REGIONS:
            raise RError(f'"{name}" must make from 1 to {_MOST_REGIONS} panels')
        order: Literal["C", "F"] = "C" if name == "mfrow" else "F"
        _divide(device, np.arange(1, rows * columns + 1).reshape(rows, columns, order=order))
    elif name == "fig":
        device.divide(np.array([value]), (1, 1))
    elif name == "usr":
        panel = panels.current_panel()
        for dimension, limits in enumerate(np.reshape(value, (2, 2))):
            panel.set_limits(dimension, 10**limits if panel.is_log(dimension) else limits)
    elif name in ("pin", "plt"):
        _set(device, "mai", _margins_around(name, value, _sides(panels.figure_region(device))))
    elif name in _IN_INCHES:
        lines = np.array(value) * panels.POINTS_PER_INCH / panels.line_points(device)
        device.parameters[_IN_INCHES[name]] = tuple(lines.tolist())
    else:
        device.parameters |= {name: value} | ({"col": value} if name == "fg" else {})


def _margins_around(name: str, size: tuple[float, ...], figure: np.ndarray) -> np.ndarray:
    """The margins, in inches, that leave a plot of the size `pin` or at the place `plt`."""
    if name == "pin":
        width, height = (figure - size) / 2
        margins = np.array([height, width, height, width])
    else:
        left, right, bottom, top = size
        margins = np.array([bottom, left, 1 - top, 1 - right]) * np.tile(figure[::-1], 2)
    if margins.min() < 0:
        raise RError(f'plot region too large: "{name}" must lie within the figure')
    return margins


def _divide(
    device: Device,
    cells: np.ndarray,
    widths: Sequence[float] | np.ndarray = (),
    heights: Sequence[float] | np.ndarray = (),
    respect: bool = False,
) -> None:
    rows, columns = cells.shape
    across, down = _edges(widths, columns), _edges(heights, rows)
    shape = (across[-1], down[-1]) if respect else None
    across, down = across / across[-1], 1 - down / down[-1]
    regions = []
    for number in range(1, int(cells.max()) + 1):
        i, j = np.nonzero(cells == number)
        regions.append([across[j.min()], across[j.max() + 1], down[i.max() + 1], down[i.min()]])
    device.divide(np.array(regions), (rows, columns), shape)
    # R shrinks text and margins on a crowded page.
    device.parameters["cex"] = 0.66 if max(rows, columns) > 2 else 0.83 if cells.size == 4 else 1.0


def _edges(sizes: ArrayLike, count: int) -> np.ndarray:
    padded = np.concatenate([sizes, np.ones(count)])[:count]
    if not (padded > 0).all():
        raise RError("a layout's 'widths' and 'heights' must be positive")
    return np.append(0, np.cumsum(padded))
