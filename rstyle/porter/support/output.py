"""What a port prints, shows or leaves undrawn."""

from collections.abc import Callable
from typing import Any

from rstyle.base import getOption, is_numeric, paste, print_, round_
from rstyle.errors import warn
from rstyle.graphics import plot_new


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


def skip_plot(reason: str, add: bool = False) -> None:
    """Warn of a plot that was not ported. Its panel stays blank, for what the script adds to it."""
    warn(reason)
    if not add:
        plot_new()
