"""Reads R scripts and R Markdown documents from files."""

from pathlib import Path

from rstyle.errors import RError
from rstyle.porter import rmarkdown

SUFFIXES = (".r", ".rmd", ".qmd")


def is_document(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES[1:]


def read_text(path: Path, encoding: str) -> str:
    try:
        return path.read_text(encoding=encoding)
    except (UnicodeError, LookupError) as error:
        raise RError(
            f"{path} cannot be read as {encoding} ({error}); "
            "name its encoding, as in --encoding cp1252"
        ) from None


def read_code(path: Path, encoding: str) -> str:
    """The R in a script or in a document."""
    text = read_text(path, encoding)
    return rmarkdown.code_of(rmarkdown.split(text)) if is_document(path) else text
