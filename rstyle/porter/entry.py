"""The function that users call."""

from rstyle.errors import RError
from rstyle.objects.convert import describe


def port(text: str, show_r: bool = False) -> str:
    """Python that prints what this R script prints. The script is never run.

    A statement that has no twin stays as a comment marked NOT PORTED, and raises if it is reached.
    With `show_r`, each statement has its R beside it.

    >>> print(port("x <- c(5, 7, 9)\\nmean(x[-1])  # all but the first"))
    from rstyle import *
    <BLANKLINE>
    x = c(5, 7, 9)
    print_(mean(x.r[-1]))  # all but the first
    """
    from rstyle.porter.script import translate

    if not isinstance(text, str):
        raise RError(f"port() takes the text of an R script, not {describe(text)}")
    ported = translate(text)
    return (ported.showing_r() if show_r else ported).code
