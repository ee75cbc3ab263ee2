"""Making, moving, measuring and removing files."""

import glob
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from rstyle.base.arguments import flag, text_vector
from rstyle.base.atomic_write import write_text
from rstyle.base.text.paths import Paths, without_path_objects
from rstyle.errors import RError, warn
from rstyle.files.arguments import texts_of
from rstyle.objects import Vector


def _paths(*given: Paths) -> list[str]:
    texts = [text for x in given for text in texts_of(without_path_objects(x), "path")]
    if None in texts:
        raise RError("a path cannot be NA")
    return list(map(os.path.expanduser, texts))


def _succeeds(verb: str, action: Callable[..., object], *paths: str, quiet: bool = False) -> bool:
    try:
        action(*paths)
    except (OSError, RError) as error:
        if not quiet:
            warn(f"cannot {verb} {paths[0]!r}: {getattr(error, 'strerror', error)}")
        return False
    return True


def _flags(values: list[bool]) -> Vector:
    return Vector(np.array(values, dtype=bool))


def file_create(*paths: Paths, showWarnings: bool = True) -> Vector:
    """Make empty files, emptying any that exist. FALSE for each that cannot be made.

    >>> file_create("empty.txt")
    [1] TRUE
    """
    quiet = not flag(showWarnings, "showWarnings")
    return _flags(
        [_succeeds("make", lambda x: write_text("", x), x, quiet=quiet) for x in _paths(*paths)]
    )


def file_remove(*paths: Paths) -> Vector:
    """Remove files, or empty folders. FALSE, with a warning, for each that stays.

    >>> writeLines("x", "draft.txt")
    >>> file_remove("draft.txt")
    [1] TRUE
    """
    return _flags(
        [_succeeds("remove", os.rmdir if _is_folder(x) else os.remove, x) for x in _paths(*paths)]
    )


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path.rstrip("/"))


def file_rename(from_: Paths, to: Paths) -> Vector:
    """Give files other names, replacing any files that have them.

    >>> writeLines("x", "draft.txt")
    >>> file_rename("draft.txt", "final.txt")
    [1] TRUE
    """
    sources, targets = _paths(from_), _paths(to)
    if len(sources) != len(targets):
        raise RError("'from_' and 'to' are of different lengths")
    return _flags([_succeeds("rename", os.replace, *pair) for pair in zip(sources, targets)])


def unlink(x: Paths, recursive: bool = False, *, expand: bool = True) -> int:
    """Remove files, and if `recursive` folders too. It gives 0, or 1 if any stays.

    With `expand`, `*` and `?` are wildcards. A link is removed, and never what it leads to. The
    working folder, the home folder and those above them are never removed.

    >>> made = file_create("a.tmp", "b.tmp")
    >>> unlink("*.tmp"), file_exists("a.tmp")
    (0, False)
    """
    paths = _paths(x)
    if flag(expand, "expand"):
        # Brackets are ordinary letters, so that "plot[1].png" does not remove "plot1.png".
        paths = [found for path in paths for found in glob.glob(path.replace("[", "[[]"))]
    removed = [_unlinked(path, flag(recursive, "recursive")) for path in paths]
    return int(not all(removed))


def _unlinked(path: str, recursive: bool) -> bool:
    if not _is_folder(path):
        link_or_file = path.rstrip("/")
        return not os.path.lexists(path) or _succeeds("remove", os.remove, link_or_file, quiet=True)
    folder = Path(path).resolve()
    is_in_use = any(x.resolve().is_relative_to(folder) for x in (Path.cwd(), Path.home()))
    return recursive and not is_in_use and _succeeds("remove", shutil.rmtree, path, quiet=True)


def file_size(*paths: Paths) -> Vector:
    """The size of each file in bytes, or NA if there is none.

    >>> writeLines("abc", "note.txt")
    >>> file_size("note.txt", "absent.txt")
    [1]  4 NA
    """
    sizes = [os.path.getsize(x) if os.path.exists(x) else np.nan for x in _paths(*paths)]
    return Vector(np.array(sizes, dtype=np.float64))


def _texts_like(path: Paths, texts: list[str]) -> str | Vector:
    return texts[0] if isinstance(path, str | os.PathLike) else text_vector(texts)


def dirname(path: Paths) -> str | Vector:
    """Each path without its last part.

    >>> dirname("data/cars.csv"), dirname("cars.csv")
    ('data', '.')
    """
    folders = [x and (os.path.dirname(x.rstrip("/") or "/") or ".") for x in _paths(path)]
    return _texts_like(path, folders)


def file_ext(x: Paths) -> str | Vector:
    """The letters and digits after the last dot of each path, if it ends so.

    >>> file_ext("data/cars.csv.gz")
    'gz'
    """
    return _texts_like(x, ["".join(re.findall(r"\.([^\W_]+)$", path)) for path in _paths(x)])


def normalizePath(path: Paths, *, mustWork: bool | None = None) -> str | Vector:
    """Each path from the root, with links followed.

    One that leads nowhere gets a warning, an error if `mustWork`, or neither if that is False.

    >>> normalizePath(".") == getwd()
    True
    """
    paths = _paths(path)
    if absent := [x for x in paths if not os.path.exists(x)]:
        if mustWork is True:
            raise RError(f"there is no file or folder {absent[0]!r}")
        if mustWork is not False:
            warn(f"there is no file or folder {absent[0]!r}")
    return _texts_like(path, [x if x in absent else Path(x).resolve().as_posix() for x in paths])


def file_choose(new: bool = False) -> str:
    """Refuse to ask for a file, since a script has no one to ask.

    >>> file_choose()
    Traceback (most recent call last):
    rstyle.errors.RError: file_choose() cannot ask for a file; write the file's path in its place
    """
    raise RError("file_choose() cannot ask for a file; write the file's path in its place")
