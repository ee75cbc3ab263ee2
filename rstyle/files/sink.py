"""`sink`: printed output, sent to a file."""

import io
import sys
from typing import IO, cast

from rstyle.base.arguments import flag
from rstyle.errors import warn
from rstyle.files.connections import file as connection
from rstyle.typing import FileLike


class _Diversion(io.TextIOBase):
    """Stands in for the console, and remembers what it replaced."""

    def __init__(self, target: IO[str], is_own: bool, is_split: bool) -> None:
        self.target, self.is_own, self.is_split = target, is_own, is_split
        self.console = sys.stdout

    def write(self, text: str) -> int:
        if self.is_split:
            self.console.write(text)
        written = self.target.write(text)
        self.target.flush()  # A script may end, or fail, before it ends the diversion.
        return written


def sink(
    file: FileLike | IO[str] | None = None, append: bool = False, *, split: bool = False
) -> None:
    """Send all that is printed to a file, until `sink()` ends the diversion.

    Parameters
    ----------
    file : path or connection, optional
        A file is emptied at once and fills as output comes, like a log.
    append : bool
        Whether to add to the file instead.
    split : bool
        Whether the output is also shown.

    Examples
    --------
    >>> sink("results.txt"); print_(c(1, 2)); sink()
    >>> readLines("results.txt")
    [1] "[1] 1 2"
    """
    if file is None:
        _end_diversion()
        return
    is_split, mode = flag(split, "split"), "a" if flag(append, "append") else "w"
    target = file if hasattr(file, "write") else connection(file, mode)
    sys.stdout = _Diversion(cast(IO[str], target), target is not file, is_split)


def _end_diversion() -> None:
    if not isinstance(diversion := sys.stdout, _Diversion):
        warn("no sink to remove")
        return
    sys.stdout = diversion.console
    if diversion.is_own:
        diversion.target.close()
