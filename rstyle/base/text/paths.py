"""File paths and the working folder."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from rstyle.base.arguments import like_inputs, string, text_vector
from rstyle.base.atomic_write import atomic_write
from rstyle.base.text.grep import grep
from rstyle.base.text.paste import as_strings, paste
from rstyle.base.text.strings import each_string
from rstyle.base.vectors.sort import sort
from rstyle.errors import RError, warn
from rstyle.objects import Vector
from rstyle.typing import FileLike, TextLike, VectorLike

Paths = FileLike | VectorLike
"""One path or several, as text or as `pathlib` has them."""


def without_path_objects(x: object) -> object:
    """An argument with text in place of any `pathlib` paths."""
    if isinstance(x, list | tuple):
        return list(map(without_path_objects, x))
    return os.fspath(x) if isinstance(x, os.PathLike) else x


def getwd() -> str:
    """The working folder.

    >>> file_exists(getwd())
    True
    """
    return Path.cwd().as_posix()


def setwd(dir: FileLike | TextLike) -> None:
    """Change the working folder.

    >>> setwd(".")
    """
    os.chdir(_folder(dir, "dir"))


def file_path(*parts: Paths, fsep: str = "/") -> str | Vector:
    """The parts joined into paths.

    >>> file_path("data", "cars.csv")
    'data/cars.csv'
    """
    return paste(*map(without_path_objects, parts), sep=fsep)


def basename(path: Paths) -> str | Vector:
    """The last part of each path.

    >>> basename("data/cars.csv")
    'cars.csv'
    """
    return each_string(without_path_objects(path), lambda text: Path(text).name)


def file_exists(path: Paths) -> bool | Vector:
    """Which paths lead to a file or a folder.

    >>> file_exists("no such file")
    False
    """
    return _holds_for_each(path, os.path.exists)


def _holds_for_each(paths: Paths, test: Callable[[str], bool]) -> bool | Vector:
    texts = without_path_objects(paths)
    return each_string(texts, lambda text: test(os.path.expanduser(text)), "logical", False)


def file_copy(from_: Paths, to: Paths, overwrite: bool = False) -> bool | Vector:
    """Copy files to other names or into one folder. False for each that is not copied.

    >>> writeLines("x", "draft.txt")
    >>> file_copy("draft.txt", "final.txt"), file_copy("draft.txt", "final.txt")
    (True, False)
    """
    given = without_path_objects(from_), without_path_objects(to)
    sources, targets = ([_path(name, "path") for name in as_strings(x)] for x in given)
    if len(targets) == 1 and targets[0].is_dir():
        targets = [targets[0] / source.name for source in sources]
    if len(sources) != len(targets):
        raise RError("'to' must be one folder, or a name for each file")
    done = [_copied(source, target, overwrite) for source, target in zip(sources, targets)]
    return like_inputs(Vector(np.array(done, dtype=bool)), given[0])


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


def dir_exists(paths: Paths) -> bool | Vector:
    """Which paths lead to a folder.

    >>> dir_exists(".")
    True
    """
    return _holds_for_each(paths, os.path.isdir)


def dir_create(
    path: FileLike | TextLike, showWarnings: bool = True, recursive: bool = False
) -> bool:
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


def list_files(
    path: FileLike | TextLike = ".",
    pattern: TextLike | None = None,
    all_files: bool = False,
    full_names: bool = False,
    recursive: bool = False,
    ignore_case: bool = False,
) -> Vector:
    r"""The sorted names in a folder that hold the regular expression `pattern`. `dir_` is the same.

    Hidden names need `all_files`. `recursive` lists the files of the folders within, too.

    >>> writeLines("x", "notes.txt")
    >>> list_files(pattern=r"\.txt$")
    [1] "notes.txt"
    """
    folder = _folder(path, "path")
    inside = filter(Path.is_file, folder.rglob("*")) if recursive else folder.iterdir()
    found = [each.relative_to(folder) for each in inside]
    shown = [each for each in found if all_files or not any(p[0] == "." for p in each.parts)]
    matching = grep(pattern or "", text_vector(each.name for each in shown), ignore_case)
    names = sort(text_vector(shown[i - 1].as_posix() for i in matching.values))
    return paste(without_path_objects(path), names, sep="/") if full_names and len(names) else names


dir_ = list_files


def _path(path: object, argument: str) -> Path:
    return Path(string(without_path_objects(path), argument)).expanduser()


def _folder(path: object, argument: str) -> Path:
    folder = _path(path, argument)
    if not folder.is_dir():
        raise RError(f"there is no folder {str(folder)!r}")
    return folder
