"""A script's own progress bar."""

import sys
from dataclasses import dataclass

from rstyle.base.arguments import count, number, string, wrong_type
from rstyle.errors import RError
from rstyle.format.settings import settings
from rstyle.format.text import display_width
from rstyle.typing import NumberLike, TextLike

_FRAME_WIDTH = 10


@dataclass(eq=False)
class ProgressBar:
    """The result of `txtProgressBar`."""

    low: float
    high: float
    char: str
    width: int
    style: int
    drawn: tuple[int, int] | None = (0, -1)
    """The characters and the percentage last shown; None once it is closed."""

    r_class = "txtProgressBar"

    def close(self) -> None:
        """End the bar's line."""
        if self.drawn is not None:
            print(flush=True)
        self.drawn = None


def txtProgressBar(
    min: NumberLike = 0,
    max: NumberLike = 1,
    initial: NumberLike = 0,
    char: TextLike = "=",
    width: NumberLike | None = None,
    *,
    style: NumberLike = 1,
) -> ProgressBar:
    """A bar on the console, moved by `setTxtProgressBar`. Style 3 has a frame and a percentage.

    >>> bar = txtProgressBar(0, 4, width=8)
    >>> setTxtProgressBar(bar, 2); close(bar)
    ====
    """
    low, high, kind = number(min, "min"), number(max, "max"), count(style, "style")
    if low >= high:
        raise RError("'max' must be greater than 'min'")
    if kind not in (1, 2, 3) or not display_width(symbol := string(char, "char")):
        raise RError("'style' must be 1, 2 or 3, and 'char' must not be empty")
    room = (settings.width - _FRAME_WIDTH * (kind == 3)) // display_width(symbol)
    bar = ProgressBar(low, high, symbol, room if width is None else count(width, "width"), kind)
    setTxtProgressBar(bar, initial)
    return bar


def setTxtProgressBar(pb: ProgressBar, value: NumberLike) -> None:
    """Move a bar to `value`. One outside its range is ignored.

    >>> setTxtProgressBar(txtProgressBar(width=4), 1)
    ====
    """
    if not isinstance(pb, ProgressBar):
        raise wrong_type(pb, "pb", "the result of txtProgressBar")
    share = (number(value, "value") - pb.low) / (pb.high - pb.low)
    if pb.drawn is None or not 0 <= share <= 1:
        return
    now = round(pb.width * share), round(100 * share)
    if now != pb.drawn:
        sys.stdout.write(_redrawn(pb, pb.drawn[0], *now))
        sys.stdout.flush()
        pb.drawn = now


def _redrawn(bar: ProgressBar, old: int, new: int, percent: int) -> str:
    """What turns a bar of `old` characters into one of `new`."""
    blank = " " * display_width(bar.char)
    if bar.style == 3:
        erased = f"\r  |{blank * bar.width}{' ' * 6}"
        return f"{erased}\r  |{bar.char * new}{blank * (bar.width - new)}| {percent:3}%"
    if bar.style == 1 and new >= old:
        return bar.char * (new - old)
    return f"\r{blank * old}" * (new < old) + f"\r{bar.char * new}"
