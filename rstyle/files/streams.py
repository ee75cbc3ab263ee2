"""Bytes and text, from and to paths, URLs and open files."""

import codecs
import io
import os
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, BinaryIO
from urllib.parse import quote, urlsplit

from rstyle.base.atomic_write import atomic_write
from rstyle.errors import RError, warn
from rstyle.objects.convert import as_vector, describe
from rstyle.objects.vector import Vector
from rstyle.typing import FileLike, VectorLike

Connection = FileLike | IO[str] | IO[bytes]
"""A path, a URL where one is read, or an open file."""

BLOCK_CHARACTERS = 2**17

_URL = re.compile(r"(https?|ftp|file)://", re.IGNORECASE)
_URL_PUNCTUATION = "%/:=&?~+!$,;'@()*[]"
_TIMEOUT_SECONDS = 60
_COMPRESSED_SUFFIX = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)
_R_ENCODINGS = {"": "utf-8", "unknown": "utf-8", "utf-8-bom": "utf-8", "ucs-2le": "utf-16-le"}
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_NOT_TEXT = {
    "PK\x03\x04": "a workbook or a zip archive; use read_excel or unzip",
    "\udcd0\udccf\x11\udce0": "a workbook; use read_excel",
    "X\n\0\0\0": "a file from R's saveRDS(); use readRDS",
    "RDX2\nX\n": "a file from R's save(); use load",
    "RDX3\nX\n": "a file from R's save(); use load",
}


def location(file: object) -> str:
    """The path or URL that `file` gives."""
    if isinstance(file, Vector) and file.size == 1:
        file = file.item()
    if not isinstance(file, str | os.PathLike):
        raise RError(f"'file' must be a path, a URL or an open file, not {describe(file)}")
    return os.path.expanduser(file)


def download(url: str) -> bytes:
    """What is at a URL, which may hold spaces and any letters."""
    from http.client import HTTPException
    from urllib.request import urlopen

    if not _URL.match(url):
        raise RError(f"{url!r} is not a URL; one begins with https://, http://, ftp:// or file://")
    try:
        parts = urlsplit(url)
        path, query = (quote(part, _URL_PUNCTUATION) for part in (parts.path, parts.query))
        host = parts.netloc.encode("idna").decode()
        address = parts._replace(netloc=host, path=path, query=query).geturl()
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            return response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise RError(f"cannot open URL {url!r}: {error}") from None


def _open(file: Connection) -> BinaryIO:
    if hasattr(file, "read"):
        return io.BytesIO(file.read())  # type: ignore[arg-type]
    place = location(file)
    if _URL.match(place):
        return io.BytesIO(download(place))
    try:
        with open(place, "rb") as named:
            # A stream without a name, so that only the content says how it is compressed.
            return open(os.dup(named.fileno()), "rb")
    except (OSError, ValueError) as error:
        if "\n" in place:
            raise RError("'file' must name a file; pass the data itself as text=") from None
        cause = getattr(error, "strerror", error)
        raise RError(f"cannot open file {place!r}: {cause} (working in {os.getcwd()})") from None


@contextmanager
def _decompressed(file: Connection) -> Iterator[BinaryIO]:
    from xopen import xopen

    with _open(file) as stored:
        try:
            with xopen(stored, "rb", threads=0) as stream:
                yield stream
        except (RError, Warning, MemoryError):
            raise
        except UnicodeError as error:
            raise RError(f"the file is not in the encoding of 'fileEncoding': {error}") from None
        except Exception as error:  # Each decompressor has errors of its own.
            raise RError(f"cannot read the file, which is damaged or cut off: {error}") from None


def read_bytes(file: Connection) -> bytes:
    """The contents of a file, decompressed."""
    with _decompressed(file) as stream:
        return stream.read()


def text_blocks(
    file: Connection | None,
    text: VectorLike | None,
    encoding: str,
    skipNul: bool = False,
    quiet: bool = False,
    in_part: bool = False,
) -> Generator[str, None, None]:
    """The text of `file`, or else `text`, in blocks of whole lines that end as on Unix.

    An open file that is wanted only `in_part` goes line by line, which leaves it at the next.
    """
    if (file is None) == (text is None):
        raise RError("give one of 'file' and 'text'")
    with ExitStack() as stack:
        stream: IO[str]
        size = BLOCK_CHARACTERS
        if file is None:
            lines = [text] if isinstance(text, str) else map(str, as_vector(text, "text"))
            stream = io.StringIO("\n".join(lines))
        elif hasattr(file, "read") and isinstance(file.read(0), str):
            stream, size = file, 0 if in_part else size  # type: ignore[assignment]
        else:
            codec = codec_of(encoding)
            binary = stack.enter_context(_decompressed(file))
            stream = stack.enter_context(io.TextIOWrapper(binary, codec, "surrogateescape"))
        yield from _blocks(stream, size, skipNul, quiet)


def _blocks(stream: IO[str], size: int, skipNul: bool, quiet: bool) -> Iterator[str]:
    lines_read = 0
    while block := stream.read(size) + stream.readline():
        if not lines_read:
            _refuse_binary(block)
            block = block.removeprefix("\ufeff")
        if not (block := block.removesuffix("\x1a")):  # DOS marked the end of a file so.
            return
        if skipNul:
            block = block.replace("\0", "")
        if "\r" in block:
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        if (byte := first_undecoded(block)) is not None:
            if not quiet:
                _warn_of_encoding(line=lines_read + block.count("\n", 0, byte) + 1)
            quiet = True
            block = escape_undecoded(block)
        block = block.removesuffix("\n") + "\n"
        lines_read += block.count("\n")
        yield block


def first_undecoded(text: str) -> int | None:
    """The position of the first byte that "surrogateescape" has kept, if there is one."""
    found = None if text.isascii() else _UNDECODED_BYTE.search(text)
    return found.start() if found else None


def escape_undecoded(text: str) -> str:
    """`text` with such bytes written as R prints them."""
    return _UNDECODED_BYTE.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:x}", text)


def _refuse_binary(start: str) -> None:
    for signature, description in _NOT_TEXT.items():
        if start.startswith(signature):
            raise RError(f"this is not text, but {description}")


def _warn_of_encoding(line: int) -> None:
    warn(
        f"line {line} has bytes that are not valid text, which are kept as escapes such as \\xe9; "
        'name the encoding, as in fileEncoding="cp1252" (Windows), "latin1" or "UTF-16"'
    )


def codec_of(encoding: str) -> str:
    """Python's name for an encoding."""
    try:
        codec = _R_ENCODINGS.get(encoding.lower(), encoding)
        "a".encode(codec)  # This also refuses codecs, such as "hex", that are not for text.
    except (LookupError, AttributeError):
        raise RError(f"unknown encoding {encoding!r}") from None
    return codecs.lookup(codec).name


@contextmanager
def binary_output(
    file: Connection, compression: str | None = None, append: bool = False
) -> Iterator[BinaryIO]:
    """A stream to a path or an open binary file, compressed as "gz", "bz2", "xz" or "zst"."""
    from xopen import xopen

    with ExitStack() as stack:
        is_open = hasattr(file, "write")
        stream = file if is_open else stack.enter_context(atomic_write(location(file), append))
        if compression:
            stream = stack.enter_context(xopen(stream, "wb", threads=0, format=compression))
        yield stream  # type: ignore[misc]


@contextmanager
def text_output(file: Connection, encoding: str, append: bool) -> Iterator[IO[str]]:
    """A stream to a path, to an open text file, or for "" to the console."""
    if hasattr(file, "write"):
        yield file  # type: ignore[misc]
        return
    if not (path := location(file)):
        yield sys.stdout
        return
    codec = "utf-8-sig" if encoding.lower() == "utf-8-bom" else codec_of(encoding)
    suffix = _COMPRESSED_SUFFIX.search(path)
    with binary_output(path, suffix[1].lower() if suffix else None, append) as binary:
        stream = io.TextIOWrapper(binary, codec, newline="", write_through=True)
        try:
            yield stream
        except UnicodeEncodeError as error:
            raise RError(f"{error.object[error.start]!r} cannot be written in {codec}") from None
        finally:
            stream.detach()
