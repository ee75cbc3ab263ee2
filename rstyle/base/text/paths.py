"""File paths and the working folder."""

import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from rstyle.base.arguments import like_inputs, string, text_vector
from rstyle.base.atomic_write import atomic_write
from rstyle.base.text.pasting import paste, written
from rstyle.base.text.patterns import grep
from rstyle.base.text.strings import each_string
from rstyle.base.vectors.ordering import sort
from rstyle.errors import RError, warn
from rstyle.objects import Vector


def getwd() -> str:
    """The working folder.

    >>> file_exists(getwd())
    True
    """
    return Path.cwd().as_posix()


def setwd(dir: Any) -> None:
    """Change the working folder.

    >>> setwd(".")
    """
    os.chdir(_folder(dir, "dir"))


def file_path(*parts: Any, fsep: str = "/") -> Any:
    """The parts joined into paths.

    >>> file_path("data", "cars.csv")
    'data/cars.csv'
    """
    return paste(*parts, sep=fsep)


def basename(path: Any) -> Any:
    """The last part of each path.

    >>> basename("data/cars.csv")
    'cars.csv'
    """
    return each_string(path, lambda text: Path(text).name)


def file_exists(path: Any) -> Any:
    """Which paths lead to a file or a folder.

    >>> file_exists("no such file")
    False
    """
    return each_string(
        path, lambda text: os.path.exists(os.path.expanduser(text)), "logical", False
    )


def file_copy(from_: Any, to: Any, overwrite: bool = False) -> Any:
    """Copy files to other names or into one folder. False for each that is not copied.

    >>> writeLines("x", "draft.txt")
    >>> file_copy("draft.txt", "final.txt"), file_copy("draft.txt", "final.txt")
    (True, False)
    """
    sources, targets = ([_path(name, "path") for name in written(x)] for x in (from_, to))
    if len(targets) == 1 and targets[0].is_dir():
        targets = [targets[0] / source.name for source in sources]
    if len(sources) != len(targets):
        raise RError("'to' must be one folder, or a name for each file")
    done = [_copied(source, target, overwrite) for source, target in zip(sources, targets)]
    return like_inputs(Vector(np.array(done, dtype=bool)), from_)


def _copied(source: Path, target: Path, overwrite: bool) -> bool:
    if os.path.lexists(target) and not overwrite:
        return False
    try:
        with source.open("rb") as original, atomic_write(target) as copy:
            shutil.copyfileobj(original, copy)
    except (OSError, RError) as error:
        warn(f"cannot copy {str(source)!r}: {error}")
        return False
    return True


def dir_exists(paths: Any) -> Any:
    """Which paths lead to a folder.

    >>> dir_exists(".")
    True
    """
    return each_string(
        paths, lambda text: os.path.isdir(os.path.expanduser(text)), "logical", False
    )


def dir_create(path: Any, showWarnings: bool = True, recursive: bool = False) -> bool:
    """Make a folder, and if `recursive` those above it. False if it exists or cannot be made.

    >>> dir_create("figures"), dir_create("figures", showWarnings=False)
    (True, False)
    """
    try:
        _path(path, "path").mkdir(parents=recursive)
    except OSError as error:
        if showWarnings:
            warn(f"cannot make the folder {error.filename!r}: {error.strerror}")
        return False
    return True


def list_files(path: Any = ".", pattern: Any = None, *, full_names: bool = False) -> Any:
    r"""The sorted names in a folder, bar hidden ones; `pattern` is a regular expression.

    >>> writeLines("x", "notes.txt")
    >>> list_files(pattern=r"\.txt$")
    [1] "notes.txt"
    """
    visible = (name for name in os.listdir(_folder(path, "path")) if not name.startswith("."))
    names = sort(grep(pattern or "", text_vector(visible), value=True))
    return file_path(os.fspath(path), names) if full_names and len(names) else names


def _path(path: Any, argument: str) -> Path:
    return Path(path if isinstance(path, os.PathLike) else string(path, argument)).expanduser()


def _folder(path: Any, argument: str) -> Path:
    folder = _path(path, argument)
    if not folder.is_dir():
        raise RError(f"there is no folder {str(folder)!r}")
    return folder
