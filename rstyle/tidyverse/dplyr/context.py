"""Functions that have a meaning only in the text of a verb, where `core/expansion.py` gives it."""

from typing import NoReturn

from rstyle.errors import RError
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike


def _only_in_text(call: str) -> NoReturn:
    raise RError(f'{call} is only for the text of a verb; put it in quotes: "{call}"')


def n() -> NoReturn:
    """The number of rows in the group.

    >>> pull(summarise(data("iris"), "n()", _by="Species"))
    [1] 50 50 50
    """
    _only_in_text("n()")


def cur_group_id() -> NoReturn:
    """The number of the group, from 1.

    >>> pull(summarise(data("iris"), "cur_group_id()", _by="Species"))
    [1] 1 2 3
    """
    _only_in_text("cur_group_id()")


def cur_column() -> NoReturn:
    """The name of the column, inside `across`.

    >>> pull(summarise(data("cars"), "across(dist, ~ toupper(cur_column()))"))
    [1] "DIST"
    """
    _only_in_text("cur_column()")


def pick(*columns: SelectionLike) -> NoReturn:
    """Some of the group's columns, as a frame.

    >>> pull(mutate(head(data("cars"), 2), total="rowSums(pick(speed, dist))"))
    [1]  6 14
    """
    _only_in_text("pick(...)")


def c_across(cols: SelectionLike) -> NoReturn:
    """Some of the row's columns, as one vector.

    >>> pull(mutate(rowwise(head(data("cars"), 2)), total="sum(c_across(speed:dist))"))
    [1]  6 14
    """
    _only_in_text("c_across(...)")


def if_any(_cols: SelectionLike, _fns: ExpressionLike = None) -> NoReturn:
    """Whether a function is true of any of some columns.

    >>> nrow(filter_(data("airquality"), "if_any(everything(), is.na)"))
    42
    """
    _only_in_text("if_any(...)")


def if_all(_cols: SelectionLike, _fns: ExpressionLike = None) -> NoReturn:
    """Whether a function is true of all of some columns.

    >>> nrow(filter_(data("cars"), "if_all(speed:dist, ~ .x > 23)"))
    5
    """
    _only_in_text("if_all(...)")


def funs(*functions: ExpressionLike, **named: ExpressionLike) -> NoReturn:
    """Functions for `summarise_at` and its kin, each as its name or as code in a dot.

    >>> summarise_at(data("cars"), "dist", "funs(min, top = max(.))")
      min top
    1   2 120
    """
    _only_in_text("funs(...)")


def any_vars(expr: ExpressionLike) -> NoReturn:
    """For `filter_all` and its kin: a condition in a dot, which some column must meet.

    In the same text, `all_vars` asks it of every column.

    >>> nrow(filter_all(data("cars"), "any_vars(. > 100)"))
    1
    """
    _only_in_text("any_vars(...)")


def vars_(*columns: SelectionLike) -> list[SelectionLike]:
    """Columns for `summarise_at` and its kin.

    >>> pull(summarise_at(data("cars"), vars_("dist"), mean))
    [1] 42.98
    """
    return list(columns)
