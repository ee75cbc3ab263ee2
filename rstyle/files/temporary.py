"""Temporary files."""

import functools
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

from rstyle.base.arguments import string
from rstyle.files.streams import location
from rstyle.typing import FileLike, TextLike


@functools.cache
def _folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="rstyle", ignore_cleanup_errors=True)


def tempdir() -> str:
    """A private folder, which is removed with its contents when Python ends.

    >>> dir_exists(tempdir())
    True
    """
    return Path(_folder().name).as_posix()


def tempfile(
    pattern: TextLike = "file", tmpdir: FileLike | None = None, fileext: TextLike = ""
) -> str:
    """An unused path in `tempdir()`, whose name begins with `pattern`. No file is made.

    >>> path = tempfile(fileext=".csv")
    >>> path.endswith(".csv"), file_exists(path)
    (True, False)
    """
    name = string(pattern, "pattern") + secrets.token_hex(8) + string(fileext, "fileext")
    return f"{tempdir() if tmpdir is None else location(tmpdir)}/{name}"
