"""R's options."""

import dataclasses
import warnings
from typing import Any

from rstyle.base.arguments import as_elements, number, string, text_vector
from rstyle.base.vectors.equality import identical
from rstyle.errors import RError, RWarning, did_you_mean, warn
from rstyle.format.numbers import MOST_DIGITS
from rstyle.format.settings import Settings, settings
from rstyle.objects import RList, as_vector, report
from rstyle.syntax.names import words

_NAMES = [field.name for field in dataclasses.fields(Settings)]
# R's options that rstyle cannot vary. Scripts often set them to these very values.
_FIXED = {"stringsAsFactors": False, "na_action": "na.omit", "OutDec": "."}
# These concern R's console and installer rather than any result, so they are only remembered.
_REMEMBERED: dict[str, Any] = {
    "continue": "+ ",
    "editor": "vi",
    "keep_source": False,
    "prompt": "> ",
    "repos": "@CRAN@",
    "show_error_messages": True,
    "timeout": 60,
}
# Those of other packages, such as knitr and tibble. As in R, they are NULL until they are set.
_OF_PACKAGES = words("""
    knitr_kable_NA knitr_table_format pillar_sigfig pillar_width pillar_print_max pillar_print_min
    tibble_width tibble_print_max tibble_print_min dplyr_width dplyr_print_max dplyr_print_min
    emmeans
""")
_RANGES = {
    "digits": (1, MOST_DIGITS),
    "width": (10, 10000),
    "scipen": (-9, 9999),
    "warn": (-9999, 9999),
    "max_print": (1, 2**31 - 1),
}


class OldOptions(RList):
    """What `options` replaced. As in R it prints nothing, and `options(old)` puts it back."""


@report.register
def _old_options(x: OldOptions, digits: int | None = None) -> str:
    return ""


def options(*saved: object, **changes: object) -> RList:
    """Set digits, width, scipen, max_print, show_signif_stars, contrasts or warn; or list them.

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
        return RList({name.replace("_", "."): getOption(name) for name in asked or _all_names()})
    changes = {name: value for name, value in changes.items() if not _is_fixed(name, value)}
    new = {_field(name): _checked(_field(name), value) for name, value in changes.items()}
    old = OldOptions({name.replace("_", "."): getOption(name) for name in new})
    for name, value in new.items():
        if name not in _NAMES:
            _REMEMBERED[name] = value
        else:
            setattr(settings, name, value)
    if "warn" in new:
        action = "ignore" if settings.warn < 0 else "error" if settings.warn >= 2 else "default"
        warnings.simplefilter(action, RWarning)  # type: ignore[arg-type]
    return old


def getOption(x: str, default: object = None) -> Any:
    """The value of an option, or `default` if there is no such option.

    >>> getOption("digits")
    7
    """
    name = string(x, "x").replace(".", "_")
    if name == "contrasts":
        return text_vector(settings.contrasts, ["unordered", "ordered"])
    value = getattr(settings, name) if name in _NAMES else (_FIXED | _REMEMBERED).get(name)
    return default if value is None else value


def is_option(name: str) -> bool:
    """Whether `options` knows this name, in R's spelling or in ours."""
    return name.replace(".", "_") in {*_all_names(), *_FIXED, *_OF_PACKAGES}


def _all_names() -> list[str]:
    return [*_NAMES, *_REMEMBERED]


def _is_fixed(name: str, value: object) -> bool:
    fixed = _FIXED.get(name.replace(".", "_"))
    if name == "stringsAsFactors" and value:
        warn("as in R 4, the option stringsAsFactors has no effect; give it to each function")
    elif fixed is not None and not identical(value, fixed):
        raise RError(f"the option {name!r} is always {fixed!r}; give it to each function instead")
    return fixed is not None


def _field(name: str) -> str:
    field = name.replace(".", "_").removesuffix("_")
    if not is_option(field):
        hint = did_you_mean(field, _NAMES) or f"; there are: {', '.join(_NAMES)}"
        raise RError(f"no option is named {name!r}{hint}")
    return field


def _checked(name: str, value: object) -> Any:
    if name not in _NAMES:
        return value
    if name == "contrasts":
        pair = tuple(as_vector(value, name))
        if len(pair) != 2 or not all(isinstance(text, str) for text in pair):
            raise RError("'contrasts' must be two names: for unordered and for ordered factors")
        return pair
    if name not in _RANGES:
        return bool(value)
    least, most = _RANGES[name]
    whole = int(number(value, name))
    if name == "scipen":  # Any large penalty means "never", and R takes it so.
        return min(max(whole, least), most)
    if not least <= whole <= most:
        raise RError(f"'{name}' must be from {least} to {most}, not {whole}")
    return whole
