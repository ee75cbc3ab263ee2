"""`tidy`, `glance` and `augment` as broom gives them: tibbles, with dots in their names."""

import pandas as pd

from rstyle import generics
from rstyle.objects import Frame
from rstyle.objects.labels import is_automatic
from rstyle.tidyverse.core.tibble import Tibble, read_frame, tibble_of
from rstyle.tidyverse.tibbles.building import rownames_to_column
from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: broom", packages=["broom"])


def tidy(x: object, *args: object, **options: object) -> Tibble:
    """A model's coefficients, or a test's result, with a row for each.

    >>> names(tidy(lm("dist ~ speed", data("cars"))))
    [1] "term"      "estimate"  "std.error" "statistic" "p.value"
    """
    return tibble_of(_with_dots(generics.tidy(x, *args, **options)))


def glance(x: object, *args: object, **options: object) -> Tibble:
    """A model's measures of fit, in one row.

    >>> pull(glance(lm("dist ~ speed", data("cars"))), "r.squared")
    [1] 0.6510794
    """
    return tibble_of(_with_dots(generics.glance(x, *args, **options)))


def augment(x: object, *args: object, **options: object) -> Tibble:
    """A model's data, with its fitted values, residuals and measures of influence.

    >>> tail(names(augment(lm("dist ~ speed", data("cars")))), 2)
    [1] ".cooksd"    ".std.resid"
    """
    frame = _with_dots(generics.augment(x, *args, **options), prefix=".")
    is_numbered = is_automatic(frame.index)
    return tibble_of(frame if is_numbered else rownames_to_column(frame, ".rownames"))


def _with_dots(table: pd.DataFrame, prefix: str = "") -> Frame:
    """Only the names that start with `prefix` are ours to respell; the others are the user's."""
    frame = read_frame(table)
    frame.columns = [x.replace("_", ".") if x.startswith(prefix) else x for x in frame.columns]
    return frame
