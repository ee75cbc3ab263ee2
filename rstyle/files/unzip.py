"""Unpacking a zip archive."""

import io
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from rstyle.base.arguments import flag, text_vector
from rstyle.base.atomic_write import atomic_write
from rstyle.errors import RError, did_you_mean, warn
from rstyle.files.arguments import texts_of
from rstyle.files.streams import Connection, location, read_bytes
from rstyle.objects import Vector
from rstyle.typing import FileLike, VectorLike


def unzip(
    zipfile: Connection,
    files: VectorLike | None = None,
    *,
    overwrite: bool = True,
    junkpaths: bool = False,
    exdir: FileLike = ".",
) -> Vector:
    """Unpack a zip archive. One with a path that leads out of `exdir` is refused.

    Parameters
    ----------
    zipfile : path, URL or open binary file
    files : vector of str, optional
        The members to unpack. By default all.
    overwrite : bool
        Whether to replace files that exist.
    junkpaths : bool
        Whether to leave out the archive's folders.
    exdir : path
        The folder to unpack into, which is made if need be.

    Returns
    -------
    Vector
        The paths of the files that were written.

    Examples
    --------
    >>> unzip(write_xlsx(data("cars")), "xl/workbook.xml", exdir="parts")
    [1] "parts/xl/workbook.xml"
    """
    wanted = None if files is None else texts_of(files, "files")
    options = flag(overwrite, "overwrite"), flag(junkpaths, "junkpaths")
    return text_vector(_unpack(read_bytes(zipfile), wanted, location(exdir), *options))


def _unpack(
    content: bytes, wanted: list[str] | None, folder: str, overwrite: bool, junkpaths: bool
) -> list[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [member.filename for member in archive.infolist() if not member.is_dir()]
            if unknown := [name for name in wanted or () if name not in names]:
                raise RError(f"the archive has no {unknown[0]!r}{did_you_mean(unknown[0], names)}")
            paths = {name: _destination(name, folder, junkpaths) for name in wanted or names}
            for name, path in list(paths.items()):
                if not overwrite and Path(path).exists():
                    warn(f"not overwriting {paths.pop(name)!r}")
                    continue
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as member, atomic_write(path) as stream:
                    shutil.copyfileobj(member, stream)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError) as error:
        raise RError(f"cannot unpack the archive: {error}") from None
    return list(paths.values())


def _destination(name: str, folder: str, junkpaths: bool) -> str:
    path = f"{folder}/{PurePosixPath(name).name if junkpaths else name}"
    if not Path(path).resolve().is_relative_to(Path(folder).resolve()):
        raise RError(f"the archive's {name!r} would be written outside {folder!r}")
    return path
