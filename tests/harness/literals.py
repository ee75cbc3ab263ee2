"""Writes values as twin R and Python source text that both languages read as the same bits."""

import builtins
import json
import keyword
import math
from typing import NamedTuple

import numpy as np
import pandas as pd


class Twin(NamedTuple):
    """One expression or statement in both languages."""

    r: str
    python: str


def twin(value):
    """The source of a scalar, list, 1-D or 2-D array, dict, Categorical or DataFrame.

    None is NULL, but NA inside a vector, as NaN is. A Python int is a double, as `1` is in R;
    an array or column of an integer dtype is an integer vector. A dict is a named vector.
    """
    if isinstance(value, Twin):
        return value
    if value is None:
        return Twin("NULL", "None")
    if isinstance(value, pd.DataFrame):
        return call("data.frame", **{name: value[name] for name in value})
    if isinstance(value, dict):
        return call("c", **{name: _element(item) for name, item in value.items()})
    if np.ndim(value) == 0:
        return _element(value)
    if np.ndim(value) == 2:
        return call("matrix", np.ravel(value, order="F"), *np.shape(value))
    return _vector(value)


def call(function, /, *args, **kwargs):
    """A call of R's `function` on values or twins; write `na_rm=` for `na.rm=`."""
    positional = [twin(value) for value in args]
    named = [_named(name, twin(value)) for name, value in kwargs.items()]
    r_arguments = ", ".join(argument.r for argument in positional + named)
    python_arguments = ", ".join(argument.python for argument in positional + named)
    return Twin(f"{function}({r_arguments})", f"{_python_name(function)}({python_arguments})")


def assign(name, value):
    """The statement that gives a variable a value."""
    source = twin(value)
    return Twin(f"{name} <- {source.r}", f"{name} = {source.python}")


def same(code):
    """Code that reads alike in both languages, such as a variable's name."""
    return Twin(code, code)


def _python_name(name):
    taken = keyword.iskeyword(name) or hasattr(builtins, name)
    return name.replace(".", "_") + "_" * taken


def _named(name, value):
    python_name = name.replace(".", "_") + "_" * keyword.iskeyword(name)
    return Twin(f"{name.replace('_', '.')} = {value.r}", f"{python_name}={value.python}")


def _vector(values):
    dtype = getattr(values, "dtype", None)
    if isinstance(dtype, pd.CategoricalDtype):
        return call("factor", list(values), levels=list(dtype.categories), ordered=dtype.ordered)
    elements = call("c", *map(_element, values))
    if pd.api.types.is_integer_dtype(dtype):
        return call("as.integer", elements)
    return elements if len(values) else call("numeric", 0)


def _element(value):
    if isinstance(value, Twin):
        return value
    if pd.isna(value):
        return same("NA")
    if isinstance(value, bool | np.bool_):
        return Twin(str(value).upper(), str(value))
    if isinstance(value, str):
        return same(json.dumps(value, ensure_ascii=False))
    if isinstance(value, int | np.integer):
        return same(str(value))
    return _double(float(value))


def _double(value):
    if math.isinf(value):
        return same("Inf" if value > 0 else "-Inf")
    # R can misread the last bit of a long decimal, but never of a hexadecimal.
    is_short = len(repr(value)) <= 8 and "e" not in repr(value)
    return Twin(repr(value) if is_short else value.hex(), repr(value))
