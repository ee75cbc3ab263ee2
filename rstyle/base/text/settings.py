"""R's options."""

import dataclasses
from typing import Any

from rstyle.base.arguments import as_elements, number, string
from rstyle.errors import RError, did_you_mean
from rstyle.format.numbers import MOST_DIGITS
from rstyle.format.settings import Settings, settings
from rstyle.objects import RList, as_vector, report

_NAMES = [field.name for field in dataclasses.fields(Settings)]
_RANGES = {
    "digits": (1, MOST_DIGITS),
    "width": (10, 10000),
    "scipen": (-9, 9999),
    "max_print": (1, 2**31 - 1),
}


class OldOptions(RList):
    """What `options` replaced. As in R it prints nothing, and `options(old)` puts it back."""


@report.register
def _old_options(x: OldOptions, digits: int | None = None) -> str:
    return ""


def options(*saved: Any, **changes: Any) -> RList:
    """Set digits, width, scipen, max_print, show_signif_stars or contrasts; or list them all.

    >>> old = options(digits=3)
    >>> c(pi)
    [1] 3.14
    >>> _ = options(old)
    """
    asked = [name for name in saved if isinstance(name, str)]
    for values in saved:
        if not isinstance(values, str):
            changes = dict(as_elements(values).items()) | changes
    if not changes:
        return RList({name.replace("_", "."): getOption(name) for name in asked or _NAMES})
    new = {_field(name): _checked(_field(name), value) for name, value in changes.items()}
    old = OldOptions({name.replace("_", "."): getOption(name) for name in new})
    for name, value in new.items():
        setattr(settings, name, value)
    return old


def getOption(x: str, default: Any = None) -> Any:
    """The value of an option, or `default` if there is no such option.

    >>> getOption("digits")
    7
    """
    name = string(x, "x").replace(".", "_")
    return getattr(settings, name) if name in _NAMES else default


def _field(name: str) -> str:
    field = name.replace(".", "_")
    if field not in _NAMES:
        hint = did_you_mean(field, _NAMES) or f"; there are: {', '.join(_NAMES)}"
        raise RError(f"no option is named {name!r}{hint}")
    return field


def _checked(name: str, value: Any) -> Any:
    if name == "contrasts":
        pair = tuple(as_vector(value, name))
        if len(pair) != 2 or not all(isinstance(text, str) for text in pair):
            raise RError("'contrasts' must be two names: for unordered and for ordered factors")
        return pair
    if name not in _RANGES:
        return bool(value)
    least, most = _RANGES[name]
    if not least <= (whole := int(number(value, name))) <= most:
        raise RError(f"'{name}' must be from {least} to {most}, not {whole}")
    return whole
