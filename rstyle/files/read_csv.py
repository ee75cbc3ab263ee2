"""`read_table` with the defaults for commas, semicolons and tabs."""

from typing import Any

from rstyle.files.layout import Fill
from rstyle.files.read_table import read_table
from rstyle.files.streams import Connection
from rstyle.objects import Frame


def read_csv(
    file: Connection | None = None,
    header: bool = True,
    sep: str = ",",
    quote: str | None = '"',
    dec: str = ".",
    fill: Fill = "warn",
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""Read comma-separated values under a header.

    Parameters
    ----------
    file : path, URL or open file
    header, sep, quote, dec, fill, comment_char, **options
        As for `read_table`, any of whose arguments may follow.

    Returns
    -------
    Frame

    Examples
    --------
    >>> read_csv(text="dose,body weight\nNone,61.5\nLow,")
      dose body.weight
    1 None        61.5
    2  Low          NA
    """
    return read_table(
        file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options
    )


def read_csv2(
    file: Connection | None = None,
    header: bool = True,
    sep: str = ";",
    quote: str | None = '"',
    dec: str = ",",
    fill: Fill = "warn",
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for semicolons and decimal commas.

    Parameters
    ----------
    file : path, URL or open file
    header, sep, quote, dec, fill, comment_char, **options
        As for `read_table`, any of whose arguments may follow.

    Returns
    -------
    Frame

    Examples
    --------
    >>> read_csv2(text="x;y\n1,5;2")
        x y
    1 1.5 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


def read_delim(
    file: Connection | None = None,
    header: bool = True,
    sep: str = "\t",
    quote: str | None = '"',
    dec: str = ".",
    fill: Fill = "warn",
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for tabs.

    Parameters
    ----------
    file : path, URL or open file
    header, sep, quote, dec, fill, comment_char, **options
        As for `read_table`, any of whose arguments may follow.

    Returns
    -------
    Frame

    Examples
    --------
    >>> read_delim(text="city\tn\nNew York\t2")
          city n
    1 New York 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


def read_delim2(
    file: Connection | None = None,
    header: bool = True,
    sep: str = "\t",
    quote: str | None = '"',
    dec: str = ",",
    fill: Fill = "warn",
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for tabs and decimal commas.

    Parameters
    ----------
    file : path, URL or open file
    header, sep, quote, dec, fill, comment_char, **options
        As for `read_table`, any of whose arguments may follow.

    Returns
    -------
    Frame

    Examples
    --------
    >>> read_delim2(text="x\ty\n1,5\t2")
        x y
    1 1.5 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)
