"""The locale, which is always US English."""

from rstyle.base.arguments import string
from rstyle.errors import warn
from rstyle.typing import TextLike


def Sys_setlocale(category: TextLike = "LC_ALL", locale: TextLike = "") -> str:
    """Ask for a locale. Only "en_US" can be had; as in R, any other gives "" and a warning.

    >>> print_(Sys_setlocale("LC_TIME", "en_US.UTF-8"))
    [1] "en_US.UTF-8"
    """
    wanted = string(locale, "locale") or "en_US.UTF-8"
    if wanted.startswith("en_US"):
        return wanted
    warn(
        f"the request to set {string(category, 'category')} to {wanted!r} cannot be honoured: "
        "text is always sorted, and dates are always written, as in US English"
    )
    return ""
