"""The locale: US English, or on request the "C" locale's order of text."""

from rstyle.base.arguments import string
from rstyle.errors import match_arg, warn
from rstyle.objects.collation import collation
from rstyle.typing import TextLike

_ENGLISH = "en_US.UTF-8"
_PLAIN = ("C", "POSIX")
_CATEGORIES = [
    "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MEASUREMENT", "LC_MESSAGES", "LC_MONETARY",
    "LC_NUMERIC", "LC_PAPER", "LC_TIME",
]  # fmt: skip


def Sys_setlocale(category: TextLike = "LC_ALL", locale: TextLike = "") -> str:
    """Choose US English, or "C", in which text sorts by its code points.

    As in R, a locale that cannot be had gives "" and a warning.

    >>> _ = Sys_setlocale("LC_COLLATE", "C")
    >>> sort(c("a", "B"))
    [1] "B" "a"
    >>> print_(Sys_setlocale("LC_COLLATE", "en_US.UTF-8"))
    [1] "en_US.UTF-8"
    """
    category = match_arg(category, _CATEGORIES, "category")
    wanted = string(locale, "locale") or _ENGLISH
    if not (wanted in _PLAIN or wanted.startswith("en_US")):
        warn(
            f"the request to set {category} to {wanted!r} cannot be honoured: "
            'there are only "en_US.UTF-8" and "C"'
        )
        return ""
    name = "C" if wanted in _PLAIN else wanted
    if category in ("LC_ALL", "LC_COLLATE"):
        collation.by_code_point = wanted in _PLAIN
    return _every_category(name) if category == "LC_ALL" else name


def _every_category(name: str) -> str:
    """As R on Linux describes a session that began in English."""
    categories = {
        "CTYPE": name,
        "NUMERIC": "C",
        "TIME": name,
        "COLLATE": name,
        "MONETARY": name,
        "MESSAGES": _ENGLISH,
        "PAPER": _ENGLISH,
        "NAME": "C",
        "ADDRESS": "C",
        "TELEPHONE": "C",
        "MEASUREMENT": _ENGLISH,
        "IDENTIFICATION": "C",
    }
    return ";".join(f"LC_{category}={value}" for category, value in categories.items())
