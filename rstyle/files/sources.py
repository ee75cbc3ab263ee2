"""Bytes and text, from and to paths, addresses and open files."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import sys
import zlib
from pathlib import Path
from typing import Any

from rstyle.errors import RError
from rstyle.objects.convert import as_vector, describe
from rstyle.objects.vector import Vector

_URL = re.compile(r"(https?|ftp|file)://", re.IGNORECASE)
_TIMEOUT_SECONDS = 60
_COMPRESSORS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
_R_ENCODINGS = {"": "utf-8", "utf-8-bom": "utf-8-sig", "ucs-2le": "utf-16-le"}


def location(file: Any) -> str:
    """The path or address that `file` gives."""
    if isinstance(file, Vector) and file.size == 1:
        file = file.item()
    if not isinstance(file, str | os.PathLike):
        raise RError(f"'file' must be a path, a URL or an open file, not {describe(file)}")
    return os.path.expanduser(file)


def read_bytes(file: Any) -> bytes:
    """The contents of a path, a URL or a file that is open for binary reading."""
    if hasattr(file, "read"):
        return file.read()
    place = location(file)
    if _URL.match(place):
        return _download(place)
    try:
        return Path(place).read_bytes()
    except (OSError, ValueError) as error:
        if "\n" in place:
            raise RError("'file' must name a file; pass the data itself as text=") from None
        cause = getattr(error, "strerror", error)
        raise RError(f"cannot open file {place!r}: {cause} (working in {os.getcwd()})") from None


def _download(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            return response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise RError(f"cannot open URL {url!r}: {error}") from None


def read_text(file: Any, text: Any, encoding: str) -> str:
    """The text of `file`, or else `text`, with Unix line ends and no byte-order mark."""
    if (file is None) == (text is None):
        raise RError("give one of 'file' and 'text'")
    content: str | bytes
    if file is None:
        content = text if isinstance(text, str) else "\n".join(map(str, as_vector(text, "text")))
    else:
        content = read_bytes(file) if hasattr(file, "read") else _unpacked(location(file))
    if isinstance(content, bytes):
        content = _decoded(content, _codec(encoding))
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    return content.removeprefix("\ufeff")


def _unpacked(place: str) -> bytes:
    content, suffix = read_bytes(place), Path(place).suffix.lower()
    if suffix in (".xls", ".xlsx", ".zip", ".rds", ".rda", ".rdata"):
        raise RError(
            f"a {suffix} file is not a text table: use readRDS or load for R's files, "
            "pandas.read_excel for a workbook, and zipfile for an archive"
        )
    try:
        return _COMPRESSORS[suffix].decompress(content) if suffix in _COMPRESSORS else content
    except (OSError, ValueError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise RError(f"cannot decompress {place!r}: {error}") from None


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(_R_ENCODINGS.get(encoding.lower(), encoding)).name
    except LookupError:
        raise RError(f"unknown encoding {encoding!r}") from None


def _decoded(content: bytes, codec: str) -> str:
    try:
        return content.decode(codec)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise RError(
            f"line {line} is not {codec} text; name the file's encoding, as in "
            'fileEncoding="cp1252" (Windows), "latin1" or "UTF-16" (Excel\'s Unicode text)'
        ) from None


def write_text(text: str, file: Any, encoding: str, append: bool) -> None:
    """Write to a path, to an open text file, or for "" to the console."""
    if hasattr(file, "write"):
        file.write(text)
    elif place := location(file):
        _write_file(text, Path(place), _codec(encoding), append)
    else:
        sys.stdout.write(text)


def _write_file(text: str, path: Path, codec: str, append: bool) -> None:
    opener = getattr(_COMPRESSORS.get(path.suffix.lower()), "open", open)
    try:
        text.encode(codec)  # To fail before the old contents are gone.
        with opener(path, "at" if append else "wt", encoding=codec, newline="") as file:
            file.write(text)
    except UnicodeEncodeError as error:
        raise RError(f"{text[error.start]!r} cannot be written in {codec}") from None
    except OSError as error:
        raise RError(f"cannot open file {str(path)!r}: {error.strerror}") from None
