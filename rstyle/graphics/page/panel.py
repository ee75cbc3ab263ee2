"""A panel: one plot's region of the page, with its coordinates. It is a matplotlib Axes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.errors import RError
from rstyle.graphics.colours.col2rgb import one_colour
from rstyle.graphics.page.devices import Device, Screen, close_at_exit, current_device

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.transforms import Transform

POINTS_PER_INCH = 72
LINE_SPACING = 1.2
_OURS = "R panel"


@dataclass(frozen=True)
class Panel:
    """Geometry by dimension, 0 for x and 1 for y. All its state is in the Axes."""

    axes: Any

    def limits(self, dimension: int) -> tuple[float, float]:
        """The data's values at the two edges."""
        return self.axes.get_ylim() if dimension else self.axes.get_xlim()

    def set_limits(self, dimension: int, limits: Iterable[float]) -> None:
        """Move the edges and leave the ticks, as R does."""
        (self.axes.set_ylim if dimension else self.axes.set_xlim)(*limits, emit=False)

    def is_log(self, dimension: int) -> bool:
        return (self.axes.get_yscale() if dimension else self.axes.get_xscale()) == "log"

    def usr(self, dimension: int) -> np.ndarray:
        """The limits as `par("usr")` has them: in powers of ten on a logarithmic axis."""
        limits = np.array(self.limits(dimension))
        return np.log10(limits) if self.is_log(dimension) else limits

    @property
    def inches(self) -> np.ndarray:
        """The width and height."""
        return self.axes.bbox.size / self.axes.figure.dpi

    def to_inches(self, xy: np.ndarray) -> np.ndarray:
        """Rows of data coordinates as distances from the page's corner."""
        return self.axes.transData.transform(xy) / self.axes.figure.dpi

    def from_inches(self, xy: np.ndarray) -> np.ndarray:
        return self.axes.transData.inverted().transform(xy * self.axes.figure.dpi)

    def units_per_inch(self, dimension: int) -> float:
        return float(np.diff(self.usr(dimension))[0] / self.inches[dimension])

    def shifted(self, transform: "Transform", right: float, up: float) -> "Transform":
        """`transform`, followed by a move in points."""
        from matplotlib.transforms import offset_copy

        return offset_copy(transform, self.axes.figure, right, up, units="points")


def existing_panel() -> Panel | None:
    """The panel that drawing is added to, if there is one."""
    figure = current_device().figure()
    return Panel(figure.gca()) if figure is not None and figure.axes else None


def current_panel() -> Panel:
    """The panel that drawing is added to."""
    panel = existing_panel()
    if panel is None:
        raise RError(
            "plot.new has not been called yet: start with plot(), in a notebook in the same cell"
        )
    return panel


def new_panel() -> Panel:
    """Move on to the next figure region, or to a new page, and start an empty panel there."""
    device = current_device()
    axes = _users_empty_axes(device) or _next_axes(device)
    close_at_exit()
    axes.set(label=_OURS, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[], yticks=[])
    axes.patch.set_visible(False)
    axes.spines[:].set_visible(False)
    axes.grid(False)
    return Panel(axes)


def panel_over_regions() -> tuple[Panel, np.ndarray]:
    """One panel, measured in inches, over a new page; and the plot regions that it stands for."""
    device, panel, regions = current_device(), new_panel(), []
    for place in range(len(device.regions)):
        device.filled = place + 1
        regions.append(plot_region(device))
    panel.axes.set_position((0, 0, 1, 1))
    for dimension, inches in enumerate(page_inches(device)):
        panel.set_limits(dimension, (0, inches))
    return panel, np.array(regions)


def line_points(device: Device) -> float:
    """The height of a line of margin."""
    return LINE_SPACING * device.parameters["ps"] * device.parameters["cex"]


def page_inches(device: Device) -> np.ndarray:
    """The width and height of the page."""
    return np.array(device.inches) if device.page is None else device.page.get_size_inches()


def inner_region(device: Device) -> np.ndarray:
    """The page within its outer margins: left, right, bottom and top, in inches."""
    width, height = page_inches(device)
    return _inset(np.array([0, width, 0, height]), "oma", device)


def figure_region(device: Device) -> np.ndarray:
    """The current panel with its margins, in inches."""
    left, right, bottom, top = _with_aspect(inner_region(device), device.shape)
    shares = device.regions[device.filled - 1]
    return np.repeat([left, bottom], 2) + shares * np.repeat([right - left, top - bottom], 2)


def plot_region(device: Device) -> np.ndarray:
    """The current panel without its margins, in inches."""
    region = _inset(figure_region(device), "mar", device)
    return _with_aspect(region, (1, 1) if device.parameters["pty"] == "s" else None)


def _with_aspect(region: np.ndarray, shape: tuple[float, float] | None) -> np.ndarray:
    """The largest part in the middle of a region whose sides are in the proportions given."""
    if shape is None:
        return region
    sides = region[1::2] - region[::2]
    spare = sides - np.multiply(shape, (sides / shape).min())
    return region + np.repeat(spare / 2, 2) * [1, -1, 1, -1]


def _inset(region: np.ndarray, margins: str, device: Device) -> np.ndarray:
    bottom, left, top, right = device.parameters[margins]
    return region + np.array([left, -right, bottom, -top]) * line_points(device) / POINTS_PER_INCH


def _users_empty_axes(device: Device) -> "Axes | None":
    """Axes that the user has made current, as with `plt.subplots`, and left for us to fill."""
    panel = existing_panel()
    if panel is None or panel.axes.has_data() or panel.axes.get_label() == _OURS:
        return None
    if isinstance(device, Screen):
        device.adopt(panel.axes.figure)
    return panel.axes


def _next_axes(device: Device) -> "Axes":
    overlaid, device.parameters["new"] = device.parameters["new"], False
    same_page = device.page is not None and device.figure() is device.page
    if not same_page or (device.filled == len(device.regions) and not overlaid):
        device.new_page()
        device.page.set_facecolor(one_colour(device.parameters["bg"]))
        device.filled = 1
    elif not overlaid:
        device.filled += 1
    left, right, bottom, top = plot_region(device) / np.repeat(page_inches(device), 2)
    if left >= right or bottom >= top:
        raise RError("figure margins too large: use a larger device, or smaller par(mar=)")
    return device.page.add_axes((left, bottom, right - left, top - bottom))
