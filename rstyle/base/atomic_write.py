"""Writing a file so that a failure or an interruption leaves the old one as it was."""

import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from rstyle.errors import RError
from rstyle.typing import FileLike

# These name a descriptor that is already open, even when a regular file is behind it.
_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


@contextmanager
def atomic_write(file: FileLike, append: bool = False) -> Iterator[BinaryIO]:
    """A binary stream whose contents reach `file` only if the block ends without an exception.

    A symbolic link is followed, and an old file's permissions are kept. A device or a pipe has
    nothing to lose, and is written directly.

    >>> from rstyle.base.atomic_write import atomic_write
    >>> with atomic_write("note.txt") as stream:
    ...     size = stream.write(b"whole")
    """
    path = os.path.expanduser(file)
    try:
        old = os.stat(path) if os.path.exists(path) else None
        if _DESCRIPTOR.fullmatch(path) or (old and not stat.S_ISREG(old.st_mode)):
            with open(path, "ab") as stream:
                yield stream
        else:
            target = Path(os.path.realpath(path))
            with _appending(target, old) if append and old else _replacing(target, old) as output:
                yield output
    except OSError as error:
        raise RError(f"cannot write the file {path!r}: {error.strerror or error}") from None


def write_text(text: str, file: FileLike, append: bool = False) -> None:
    """Write `text` to a file in UTF-8, whole or not at all."""
    with atomic_write(file, append) as stream:
        stream.write(text.encode())


@contextmanager
def _appending(target: Path, old: os.stat_result) -> Iterator[BinaryIO]:
    stream = target.open("ab")
    try:
        with stream:
            yield stream
    except BaseException:
        os.truncate(target, old.st_size)
        raise


@contextmanager
def _replacing(target: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    if old:
        target.open("ab").close()  # Renaming would replace a read-only file, too.
    # The draft of a private file is private from the start.
    permissions = 0o600 if old else 0o666
    draft = target.with_name(f".rstyle-{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=permissions)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            _inherit(draft, old)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _inherit(draft: Path, old: os.stat_result) -> None:
    """Give the draft the old file's group, owner and permissions, as far as the system allows."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(PermissionError):  # Some disks have no permissions.
        draft.chmod(stat.S_IMODE(old.st_mode))
