"""The `_all`, `_at` and `_if` forms of the verbs, which `across` has superseded."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rstyle.base.arguments import string
from rstyle.errors import RError
from rstyle.objects import Frame
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse
from rstyle.tidyverse.core.across import across
from rstyle.tidyverse.core.expressions import call_node
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import grouping_of, read_frame
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.filter import filter_
from rstyle.tidyverse.dplyr.group_by import group_by
from rstyle.tidyverse.dplyr.mutate import mutate
from rstyle.tidyverse.dplyr.select import rename_with, select
from rstyle.tidyverse.dplyr.select_helpers import all_of, everything, where
from rstyle.tidyverse.dplyr.summarise import summarise
from rstyle.typing import DataLike, FunctionLike

Verb = Callable[..., Frame]


def _scoped(verb: Verb, example: str) -> tuple[Verb, Verb, Verb]:
    def at(
        _tbl: DataLike,
        /,
        _vars: SelectionLike,
        _funs: ExpressionLike,
        *args: object,
        **options: Any,
    ) -> Frame:
        frame = read_frame(_tbl, "_tbl")
        names = [x for x in selected_names(frame, _vars) if x not in grouping_of(frame).names]
        return verb(frame, replace(across(all_of(names), _funs, *args, **options), is_scoped=True))

    def all_(_tbl: DataLike, /, _funs: ExpressionLike, *args: object, **options: Any) -> Frame:
        return at(_tbl, everything(), _funs, *args, **options)

    def if_(
        _tbl: DataLike,
        /,
        _predicate: FunctionLike,
        _funs: ExpressionLike,
        *args: object,
        **options: Any,
    ) -> Frame:
        return at(_tbl, where(_predicate), _funs, *args, **options)

    for function, suffix, which, argument in (
        (all_, "all", "every column", ""),
        (at, "at", "the columns that are chosen", '"speed:dist", '),
        (if_, "if", "the columns that pass a test", "is_numeric, "),
    ):
        function.__name__ = function.__qualname__ = name = f"{verb.__name__}_{suffix}"
        function.__doc__ = f"""`{verb.__name__}` with functions of {which}.

    >>> {name}(head(data("cars"), 1), {argument}{example}
    """
    return all_, at, if_


mutate_all, mutate_at, mutate_if = _scoped(
    mutate, '"~ .x * 2")\n      speed dist\n    1     8    4'
)
summarise_all, summarise_at, summarise_if = _scoped(
    summarise, "mean)\n      speed dist\n    1     4    2"
)
summarize_all, summarize_at, summarize_if = summarise_all, summarise_at, summarise_if


def select_if(_tbl: DataLike, /, _predicate: FunctionLike) -> Frame:
    """Keep the columns that pass a test.

    >>> names(select_if(data("iris"), is_factor))
    [1] "Species"
    """
    return select(_tbl, where(_predicate))


def select_at(_tbl: DataLike, /, _vars: SelectionLike) -> Frame:
    """Keep the columns that are chosen.

    >>> names(select_at(data("cars"), "dist"))
    [1] "dist"
    """
    return select(_tbl, _vars)


def filter_at(_tbl: DataLike, /, _vars: SelectionLike, _vars_predicate: ExpressionLike) -> Frame:
    """Keep the rows where some columns meet "all_vars(condition)" or "any_vars(condition)".

    >>> nrow(filter_at(data("cars"), "dist", "all_vars(. > 100)"))
    1
    """
    frame = read_frame(_tbl, "_tbl")
    match parse(string(_vars_predicate, "_vars_predicate")):
        case n.Call(n.Name("all_vars" | "any_vars" as joint), [n.Argument(_, n.Node() as test)]):
            columns = call_node("c", *map(n.Name, selected_names(frame, _vars)))
            return filter_(
                frame, deparse(call_node(f"if_{joint[:3]}", columns, n.Unary("~", test)))
            )
    raise RError('the condition must be "all_vars(...)" or "any_vars(...)"')


def filter_all(_tbl: DataLike, /, _vars_predicate: ExpressionLike) -> Frame:
    """`filter_at` every column.

    >>> nrow(filter_all(data("airquality"), "all_vars(!is.na(.))"))
    111
    """
    return filter_at(_tbl, everything(), _vars_predicate)


def rename_at(_tbl: DataLike, /, _vars: SelectionLike, _funs: FunctionLike) -> Frame:
    """Rename the columns that are chosen, with a function.

    >>> names(rename_at(data("cars"), "dist", toupper))
    [1] "speed" "DIST"
    """
    return rename_with(_tbl, _funs, _vars)


def rename_all(_tbl: DataLike, /, _funs: FunctionLike) -> Frame:
    """Rename every column with a function.

    >>> names(rename_all(data("cars"), toupper))
    [1] "SPEED" "DIST"
    """
    return rename_with(_tbl, _funs)


def group_by_at(_tbl: DataLike, /, _vars: SelectionLike) -> Frame:
    """Group by the columns that are chosen.

    >>> group_vars(group_by_at(data("mtcars"), "vs:am"))
    [1] "vs" "am"
    """
    return group_by(_tbl, *selected_names(read_frame(_tbl, "_tbl"), _vars))
