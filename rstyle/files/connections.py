"""R's connections. One that is not open is its path or URL, and an open one is Python's file."""

import io
from typing import IO

from rstyle.base.arguments import string
from rstyle.base.text.progress_bar import ProgressBar
from rstyle.errors import RError, match_arg
from rstyle.files.streams import Connection, codec_of, location, read_bytes, text_blocks
from rstyle.typing import FileLike, VectorLike

_MODES = ["r", "rt", "rb", "w", "wt", "wb", "a", "at", "ab"]


def file(description: FileLike = "", open: str = "", *, encoding: str = "") -> Connection:
    r"""A connection to a file, for a reader or a writer.

    Parameters
    ----------
    description : path or URL
    open : {"", "r", "w", "a", "rb", "wb", "ab"}
        Whether to open it now: to read, write or append, as text or as bytes. Each use of an open
        connection goes on from the last, and "w" empties the file at once.
    encoding : str
        That of an open connection's text, if it is not UTF-8.

    Returns
    -------
    Connection

    Examples
    --------
    >>> notes = file("notes.txt", "w")
    >>> writeLines(c("one", "two"), notes)
    >>> close(notes)
    >>> notes = file("notes.txt", "r")
    >>> c(readLines(notes, 1), readLines(notes))
    [1] "one" "two"
    """
    if not (place := location(description)):
        raise RError("a connection needs a file's name; tempfile() gives an unused one")
    if not string(open, "open"):
        return file(place, "r", encoding=encoding) if encoding else place
    mode = match_arg(open, _MODES, "open")
    if mode == "rb":
        return io.BytesIO(read_bytes(place))
    if mode.startswith("r"):
        return io.StringIO("".join(text_blocks(place, None, encoding)))
    return _for_writing(place, mode, encoding)


def _for_writing(path: str, mode: str, encoding: str) -> IO[str] | IO[bytes]:
    from xopen import xopen

    try:
        return xopen(path, mode, threads=0, encoding=codec_of(encoding), newline="")  # type: ignore[call-overload]
    except OSError as error:
        raise RError(f"cannot open file {path!r}: {error.strerror}") from None


def url(description: str, open: str = "", *, encoding: str = "") -> Connection:
    """A connection to a URL. Readers also take the address itself.

    >>> url("https://example.org/scores.csv")
    'https://example.org/scores.csv'
    """
    return file(description, open, encoding=encoding)


def gzfile(description: FileLike, open: str = "", encoding: str = "") -> Connection:
    """A connection to a compressed file. What is written is compressed if the name ends in ".gz".

    >>> write_csv(data("cars"), gzfile("cars.csv.gz"))
    >>> nrow(read_csv(gzfile("cars.csv.gz")))
    50
    """
    return file(description, open, encoding=encoding)


def textConnection(object: VectorLike) -> IO[str]:
    r"""An open connection that reads some lines of text.

    >>> read_table(textConnection("a b\n1 2"), header=True)
      a b
    1 1 2
    """
    return io.StringIO("".join(text_blocks(None, object, "")))


def close(con: Connection | ProgressBar) -> None:
    """Close a connection, which completes what was written to it, or end a progress bar's line.

    >>> close(txtProgressBar(initial=1, width=3))
    ===
    """
    if hasattr(con, "close"):
        con.close()
    else:
        location(con)  # It was never open, but must be a connection.
