"""Downloading a file."""

from rstyle.base.arguments import flag, string
from rstyle.base.functions.conditions import message
from rstyle.errors import match_arg
from rstyle.files.streams import binary_output, download
from rstyle.typing import FileLike, TextLike


def download_file(
    url: TextLike, destfile: FileLike, method: str = "auto", quiet: bool = False, mode: str = "w"
) -> None:
    """Copy what is at a URL to a file, byte for byte.

    Parameters
    ----------
    url : str
    destfile : path
        An old file is replaced only once the new one is whole.
    method : str
        Any of R's methods; they all give the same file.
    quiet : bool
        Whether to leave out the message that gives the size.
    mode : {"w", "wb", "a", "ab"}
        Whether to replace the file or add to it.

    Returns
    -------
    None

    Examples
    --------
    >>> writeLines("a,b", "here.csv")
    >>> download_file("file://" + normalizePath("here.csv"), "copy.csv", quiet=True)
    >>> readLines("copy.csv")
    [1] "a,b"
    """
    match_arg(method, ["auto", "internal", "libcurl", "curl", "wget", "wininet"], "method")
    append = match_arg(mode, ["w", "wb", "a", "ab"], "mode").startswith("a")
    content = download(string(url, "url"))
    with binary_output(destfile, append=append) as stream:
        stream.write(content)
    if not flag(quiet, "quiet"):
        message(f"downloaded {len(content)} bytes")
