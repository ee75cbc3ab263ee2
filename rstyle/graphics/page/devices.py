"""Where pages go. Each page is a pyplot figure; a device holds the parameters and writes them."""

import atexit
import itertools
import re
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.atomic_write import atomic_write
from rstyle.errors import RError
from rstyle.graphics.page.settings import DEFAULTS

if TYPE_CHECKING:
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

WHOLE_PAGE = np.array([[0.0, 1.0, 0.0, 1.0]])
_MOST_WAITING_PAGES = 16
_SCREEN_INCHES = 7.0
_FORMATS = {"postscript": "ps"}
_PAGE_NUMBER = re.compile(r"%0?\d*d")


def pyplot() -> ModuleType:
    """pyplot, which is slow to import."""
    import matplotlib.pyplot

    return matplotlib.pyplot


class Device:
    """The parameters in force, the page in progress, and its division into figure regions."""

    name: str

    def __init__(self, inches: tuple[float, float], dpi: float | None, **parameters: Any) -> None:
        self.inches, self.dpi = inches, dpi
        self.parameters = DEFAULTS | parameters
        self.page: Any = None
        self.divide(WHOLE_PAGE, (1, 1))

    def divide(
        self, regions: np.ndarray, grid: tuple[int, int], shape: tuple[float, float] | None = None
    ) -> None:
        """Set the regions (left, right, bottom, top) that panels fill, from the next page on.

        They are shares of the page or, given a `shape`, of its largest part with those proportions.
        """
        self.regions, self.grid, self.filled = regions, grid, len(regions)
        self.shape = shape

    def figure(self) -> Any:
        """The figure that drawing goes to, if there is one."""
        return self.page

    def new_page(self) -> None:
        """Finish the page in progress and start a blank one."""
        raise NotImplementedError

    def close(self) -> None:
        """Finish every page."""
        raise NotImplementedError

    def _blank_page(self) -> "Figure":
        plt = pyplot()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"More than \d+ figures", RuntimeWarning)
            # The user's automatic layouts would move R's margins.
            return plt.figure(figsize=self.inches, dpi=self.dpi, layout="none")


class FileDevice(Device):
    """Writes each page when it is finished: to one PDF, or to a file for each page."""

    def __init__(
        self, name: str, path: Path, inches: tuple[float, float], dpi: float, **parameters: Any
    ) -> None:
        super().__init__(inches, dpi, **parameters)
        self.name, self.path = name, path.absolute()
        self._numbers = itertools.count(1)
        self._pdf: PdfPages | None = None
        self._open_file = ExitStack()
        self._has_lost_page = False

    def new_page(self) -> None:
        self._finish_page()
        self.page = self._blank_page()

    def close(self) -> None:
        self._finish_page()
        self._open_file.close()

    def write(self, page: "Figure") -> None:
        """Write a page and release its figure."""
        number = next(self._numbers)
        path = self.path.with_name(_PAGE_NUMBER.sub(lambda m: m[0] % number, self.path.name))
        try:
            with pyplot().rc_context({"savefig.bbox": None, "savefig.facecolor": "auto"}):
                if self.name == "pdf" and path == self.path:
                    self._add_to_pdf(page)
                else:
                    with atomic_write(path) as stream:
                        page.savefig(
                            stream, format=_FORMATS.get(self.name, self.name), dpi=self.dpi
                        )
        finally:
            pyplot().close(page)

    def _add_to_pdf(self, page: "Figure") -> None:
        """The PDF replaces its file when the device closes. A page that fails discards it."""
        from matplotlib.backends.backend_pdf import PdfPages

        if self._has_lost_page:
            raise RError(f"'{self.path}' is left as it was, since an earlier page failed")
        with self._open_file as open_file:
            self._has_lost_page = True
            if self._pdf is None:
                stream = open_file.enter_context(atomic_write(self.path))
                self._pdf = open_file.enter_context(PdfPages(stream))
            self._pdf.savefig(page, dpi=self.dpi)
            self._has_lost_page, self._open_file = False, open_file.pop_all()

    def _finish_page(self) -> None:
        page, self.page = self.page, None
        if page is not None:
            self.write(page)


class Screen(Device):
    """The default device: a notebook, windows, an IDE's pane or, failing those, Rplots.pdf."""

    name = "pdf"
    _files_written = 0

    def __init__(self) -> None:
        super().__init__((_SCREEN_INCHES, _SCREEN_INCHES), None)
        self._pages: list[Figure] = []
        self._folder = Path.cwd()
        self._file: FileDevice | None = None

    def reset_if_closed(self) -> None:
        """Start afresh, as R does, once the page's window is shut or its notebook cell ends."""
        if self.page is not None and not _is_open(self.page):
            super().__init__(self.inches, self.dpi)

    def figure(self) -> Any:
        if "matplotlib.pyplot" not in sys.modules or not pyplot().get_fignums():
            return None
        figure = pyplot().gcf()
        if has_window(figure) and _at_prompt():
            figure.canvas.draw_idle()
        return figure

    def new_page(self) -> None:
        figure = self.figure()
        if figure is not None and figure is self.page and has_window(figure) and _at_prompt():
            figure.clear()
        elif figure is None or figure.axes:
            if _at_prompt():
                self._show_in_ide()
            self._write_pages(keep=_MOST_WAITING_PAGES)
            figure = self._blank_page()
        self.adopt(figure)

    def adopt(self, figure: "Figure") -> None:
        """Make a figure the page in progress."""
        self.page = figure
        self.name = "screen" if _is_displayed(figure) else "pdf"
        if figure not in self._pages:
            self._pages.append(figure)
        if has_window(figure) and _at_prompt():
            figure.show()

    def close(self) -> None:
        self._write_pages(keep=0)
        if self._file is not None:
            self._file.close()
        if any(map(has_window, self._pages)) and not _at_prompt():
            pyplot().show(block=True)
        self._show_in_ide()
        for page in self._pages:
            if not _in_notebook():
                pyplot().close(page)

    def _show_in_ide(self) -> None:
        """An IDE's backend takes a picture of each open figure, so pages wait until finished."""
        waiting = [page for page in self._pages if _is_open(page) and not has_window(page)]
        if any(map(_is_displayed, waiting)) and not _in_notebook():
            pyplot().show()
            for page in waiting:
                pyplot().close(page)

    def _write_pages(self, keep: int) -> None:
        """With nowhere to show them, write all but the latest pages, which may yet be refined."""
        self._pages = [page for page in self._pages if _is_open(page)]
        while len(self._pages) > keep and not _is_displayed(self._pages[0]):
            if self._file is None:
                path = self._folder / f"Rplots{Screen._files_written or ''}.pdf"
                self._file = FileDevice("pdf", path, self.inches, 150)
                Screen._files_written += 1
            self._file.write(self._pages.pop(0))


# By R's device numbers, which start at 2. The last is the current one.
open_devices: dict[int, Device] = {}


def current_device() -> Device:
    """The device that drawing goes to, opened if need be."""
    device = next(reversed(open_devices.values()), None)
    if isinstance(device, Screen):
        device.reset_if_closed()
    return device or open_device(Screen())


def open_device(device: Device) -> Device:
    """Make `device` the current one."""
    open_devices[next(n for n in itertools.count(2) if n not in open_devices)] = device
    return device


def close_at_exit() -> None:
    """Exit handlers run last in, first out, so this must follow pyplot's, which drops figures."""
    atexit.unregister(close_all)
    atexit.register(close_all)


def close_all() -> None:
    """Close every device."""
    while open_devices:
        open_devices.popitem()[1].close()


def _is_open(figure: "Figure") -> bool:
    from matplotlib._pylab_helpers import Gcf

    # pyplot reuses the numbers of closed figures, so `fignum_exists` cannot tell.
    return figure.canvas.manager in Gcf.get_all_fig_managers()


def has_window(figure: "Figure") -> bool:
    """Whether a figure is one that a screen shows."""
    return figure.canvas.required_interactive_framework is not None


def _is_displayed(figure: "Figure") -> bool:
    """Whether `plt.show()` would show a figure: all backends do but those for files."""
    from matplotlib.backends import BackendFilter, backend_registry

    for_files = backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE)
    return has_window(figure) or pyplot().get_backend().lower() not in for_files


def _in_notebook() -> bool:
    return any(word in pyplot().get_backend() for word in ("inline", "ipympl", "widget", "nbagg"))


def _at_prompt() -> bool:
    return hasattr(sys, "ps1") or bool(sys.flags.interactive)
