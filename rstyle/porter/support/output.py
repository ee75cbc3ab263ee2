"""What a port prints, shows or leaves undrawn."""

import os
import sys
from collections.abc import Callable
from typing import Any

from rstyle.base import getOption, is_numeric, paste, print_, round_
from rstyle.base.classes import structure
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, warn
from rstyle.graphics import plot_new
from rstyle.typing import VectorLike


def printed(x: object, *args: Any, **kwargs: Any) -> object:
    """R's `print`, which also gives `x` back."""
    print_(x, *args, **kwargs)
    return x


def printing(printer: Callable[..., object]) -> Callable[..., object]:
    """The same as `printed`, for a script that has methods for `print`."""

    def call(x: object, *args: object, **kwargs: object) -> object:
        printer(x, *args, **kwargs)
        return x

    return call


def autoprint(x: object, printer: Callable[[object], object] = print_) -> None:
    """Print what a function returned, unless it returned nothing."""
    if x is not None:
        printer(x)


def show_prose(*parts: object) -> None:
    """Show a paragraph of Markdown in a notebook, with its values written as knitr writes them."""
    from IPython.display import Markdown, display

    rounded = (round_(x, getOption("digits")) if is_numeric(x) else x for x in parts)
    display(Markdown("".join(paste(x, collapse=", ") for x in rounded)))


def include_graphics(path: VectorLike) -> object:
    """knitr's function: it shows image files in a notebook, and gives their paths."""
    paths = as_strings(path)
    if absent := [each for each in paths if not ("://" in each or os.path.exists(each))]:
        raise RError(f"cannot find the image {absent[0]!r}")
    if (ipython := sys.modules.get("IPython")) and ipython.get_ipython():
        for each in paths:
            ipython.display.display(ipython.display.Markdown(f"![](<{each}>)"))
    return structure(path, class_=["knit_image_paths", "knit_asis"])


def skip_plot(reason: str, add: bool = False) -> None:
    """Warn of a plot that was not ported. Its panel stays blank, for what the script adds to it."""
    warn(reason)
    if not add:
        plot_new()
