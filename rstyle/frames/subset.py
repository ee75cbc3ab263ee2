"""Expressions that see a frame's columns as variables."""

import inspect
from typing import Any

from rstyle.base.arguments import as_indexable, dots, wrong_type
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.scope import ATTACHED
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.extraction import every_row
from rstyle.objects.labels import NoSuchName, label_texts
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse
from rstyle.typing import DataLike, VectorLike


def with_(data: DataLike, expr: object) -> Any:
    """The value of an expression among the columns: R or Python text, or a function of columns.

    >>> cars = data("cars")
    >>> with_(cars, "max(dist)"), with_(cars, lambda speed: max(speed))
    (120.0, 25.0)
    """
    holder = _with_variables(data, "data")
    if isinstance(expr, str):
        return evaluate(expr, holder)
    if not callable(expr):
        return expr
    columns = {(name or "").replace(".", "_"): x for name, x in as_indexable(holder).items()}
    arguments = {}
    for name, parameter in inspect.signature(expr).parameters.items():
        if (column := name if name in columns else name.removesuffix("_")) in columns:
            arguments[name] = columns[column]
        elif parameter.default is parameter.empty:
            raise NoSuchName.among(name, list(columns), "column")
    return expr(**arguments)


def subset(
    x: object,
    subset: VectorLike | None = None,
    select: VectorLike | None = None,
    drop: bool = False,
) -> Any:
    """The rows where a condition is true, and the columns of `select`. Either may be text.

    >>> subset(data("mtcars"), "mpg > 33", select="mpg:disp")
                    mpg cyl disp
    Toyota Corolla 33.9   4 71.1
    """
    value = as_r(x)
    if not isinstance(value, Vector | Factor | Matrix | Frame | RList):
        raise wrong_type(x, "x", "a data frame, a matrix or a vector")
    rows: Any = slice(None)
    if subset is not None:
        condition = as_vector(with_(value, subset) if isinstance(value, Frame) else _value(subset))
        if condition.kind != "logical" or len(condition) not in (1, len(value)):
            raise RError(f"'subset' must give True or False for each of the {len(value)} rows")
        rows = condition.values == 1
    elif isinstance(value, Frame):
        value = every_row(value)
    if not isinstance(value, Frame | Matrix) or value.ndim == 1:
        return value.r[rows]
    names = value.columns if isinstance(value, Frame) else value.dimnames[1]
    positions = (
        {} if names is None else {name: j for j, name in enumerate(label_texts(names), start=1)}
    )
    if isinstance(select, str) and select not in positions:
        select = evaluate(select, extra=positions)
    if select is None and value.shape[1]:
        select = True  # As in R, choosing the columns drops a frame's further attributes.
    return value.r(drop=drop)[rows, slice(None) if select is None else select]


def transform(_data: DataLike, /, **columns: object) -> Frame:
    """A frame with columns added or replaced. Text is an expression in the old columns.

    >>> transform(head(data("cars"), 1), ratio="dist / speed")
      speed dist ratio
    1     4    2   0.5
    """
    original = as_data_frame(_data)
    changed = lazy_copy(original)
    existing = {name.replace(".", "_"): name for name in label_texts(original.columns)}
    for name, expr in dots((), columns):
        changed.r[:, existing.get(name, name)] = with_(original, expr)
    if columns:  # R then builds a new frame.
        changed.set_r_attributes({})
    return changed


def within(data: DataLike, expr: str) -> Frame:
    """A frame after R assignments among its columns. As in R, new columns come in reverse order.

    >>> within(head(data("cars"), 1), "kmh <- speed * 1.609; rm(speed)")
      dist   kmh
    1    2 6.436
    """
    changed = as_data_frame(data)
    old = list(changed.columns)
    tree = parse(f"{{{expr}\n}}")
    while isinstance(tree, n.Block) and [type(only) for only in tree.statements] == [n.Block]:
        tree = tree.statements[0]
    for statement in n.children(tree):
        match statement:
            case n.Binary(op="<-" | "=", left=n.Name(name=name), right=value):
                changed.r[:, name] = evaluate(value, changed)
            case n.Binary(op="<-" | "=", left=n.Index(target=n.Name(name=name), args=[key])):
                if name not in changed.columns or key.value is None:
                    raise NoSuchName.among(name, list(changed.columns), "column")
                changed.r[evaluate(key.value, changed), name] = evaluate(statement.right, changed)
            case n.Call(name="rm", args=removed):
                changed.r[:, [deparse(each.value) for each in removed if each.value]] = None
            case _:
                raise RError(f"within takes assignments to columns, not {deparse(statement)!r}")
    new = [name for name in changed.columns if name not in old]
    in_order = changed[[name for name in changed.columns if name in old] + new[::-1]]
    return in_order.with_attributes_of(changed)


def attach(what: DataLike, *, name: str | None = None) -> None:
    """Let formulas and expressions find a frame's columns without `data=`, until `detach`.

    >>> attach(data("cars"))
    >>> coef(lm("dist ~ speed"))["speed"] > 0
    True
    >>> detach()
    """
    label = name or call_site(attach).label("what", what) or "data"
    ATTACHED.insert(0, (label, _with_variables(what, "what").copy()))


def detach(name: object = None) -> None:
    """Undo the `attach` of a frame, given as itself or by name; by default, the latest.

    >>> cars = data("cars")
    >>> attach(cars)
    >>> detach(cars)
    """
    labels = [label for label, _ in ATTACHED]
    wanted = name if isinstance(name, str) else call_site(detach).label("name", name)
    if name is None or wanted is None:
        wanted = next(iter(labels), None)
    if wanted not in labels:
        raise RError(f"{wanted!r} is not attached" if wanted else "nothing is attached")
    del ATTACHED[labels.index(wanted)]


def _with_variables(x: object, argument: str) -> Frame | RList:
    holder = as_r(x)
    holder = holder if isinstance(holder, Frame) else as_indexable(holder, argument)
    if not isinstance(holder, Frame | RList):
        raise wrong_type(x, argument, "a data frame or a list")
    return holder


def _value(expr: object) -> Any:
    return evaluate(expr) if isinstance(expr, str) else expr
