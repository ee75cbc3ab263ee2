"""What stands in a port for a plot, or a part of one, that has no twin in plotnine."""

from typing import Self

from plotnine import theme

from rstyle.errors import warn


class Unported(theme):
    """As a part it is an empty theme. As a plot, it takes any part and draws nothing."""

    def __add__(self, part: object) -> Self:
        return self


def not_ported(reason: str) -> Unported:
    """Warn of something that a plot will lack, and give a stand-in so that the script goes on."""
    warn(reason)
    return Unported()
