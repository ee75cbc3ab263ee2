"""Every public signature has R's names, order and defaults.

`python -m tests.test_formals` records R's `formals` again, for whatever is public by then. A
generic's methods are compared one by one with R's for the same class. Any other function that is
generic in R may follow any of R's usual methods.
"""

import ast
import inspect
import json
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

import rstyle
from rstyle.syntax.names import r_name
from rstyle.topics import OWN_IMPORTS, TOPICS, topic_of
from tests.harness.record import find_rscript

RECORD = Path(__file__).with_name("formals.json")

_BY_FORMULA = {"data": "it also takes a formula"}
# Deliberate departures: the function, and for each argument the reason.
DEPARTURES = {
    "princomp": _BY_FORMULA,
    "scatterplotMatrix": _BY_FORMULA,
    "data": {"package": "it loads one set, so the second argument is free"},
    "kmeans": _BY_FORMULA,
    "knn": _BY_FORMULA,
    "knn1": _BY_FORMULA,
    "knn_cv": _BY_FORMULA,
    "match_fun": {"argument": "it names the caller's argument in an error"},
    "plot_gam": dict.fromkeys(["rugplot", "se", "scale"], "it is the gam package's, not mgcv's"),
    "row_names": dict.fromkeys(["do_NULL", "prefix"], "it is the same function as rownames"),
    "saveRDS": {"file": "R's default is only an error"},
    **{
        reader: {"fill": "a short row is filled as in R, but with a warning"}
        for reader in ("read_csv", "read_csv2", "read_delim", "read_delim2")
    },
    "tidyverse.write_tsv": {"quote": "without quotes, a tab in a text would shift the columns"},
    "read_table": {
        "strip_white": "R also strips fields that white space separates",
        "thousands": "R cannot read grouped digits",
    },
}


def public_functions():
    """Each function and each method of a generic: its key, what to ask R, and itself."""
    import_module("rstyle.porter.support.zoo")  # Or its methods would count only after some tests.
    modules = [rstyle, *map(import_module, OWN_IMPORTS)]
    every_package = [package for topic in TOPICS.values() for package in topic.packages]
    for module in modules:
        for name in module.__all__:
            if not inspect.isfunction(function := getattr(module, name)):
                continue
            key = f"{module.__name__}.{name}".removeprefix("rstyle.")
            own = getattr(topic_of(function), "packages", ())
            request = {
                "name": name if module is rstyle.tidyverse and name[-1] != "_" else r_name(name)
            }
            request["packages"] = [*own, "base", "stats", "utils", "graphics", *every_package]
            yield key, request, function
            for kind, method in getattr(function, "registry", {}).items():
                if classes := _r_classes(kind):
                    yield f"{key}.{kind.__name__}", request | {"classes": classes}, method


def _r_classes(kind):
    declared = getattr(kind, "r_class", ())
    return (
        [declared] if isinstance(declared, str) else declared if isinstance(declared, tuple) else ()
    )


def record():
    requests = {key: request for key, request, _ in public_functions()}
    command = [find_rscript(), "--vanilla", Path(__file__).with_name("formals.R")]
    answers = json.loads(subprocess.check_output(command, input=json.dumps(requests), text=True))
    rows = (f"{json.dumps(key)}: {json.dumps(answers[key] or {})}" for key in sorted(answers))
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def mismatches(function, methods, is_method=False):
    """For each argument that departs from all of R's `methods`, how it does."""
    ours = list(inspect.signature(function).parameters.values())
    formals = [dict(_split(formal) for formal in method) for method in methods.values()]
    # A method's first argument is named by its generic.
    orders = [_out_of_order(ours[is_method:], list(each)[is_method:]) for each in formals]
    found = dict([max(orders)[1:]]) if all(orders) else {}
    for parameter in ours[is_method:]:
        is_named = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if is_named and (fault := _name_or_default(parameter, formals)):
            found.setdefault(parameter.name, fault)
    return found


def _split(formal):
    name, _, default = formal.partition(" = ")
    return _plain(name), default


def _plain(name):
    return name if name == "..." else name.replace(".", "_").strip("_")


def _out_of_order(ours, theirs):
    """The first argument that a position would give to another than in R, or None."""
    for at, parameter in enumerate(ours):
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD or at == len(theirs):
            return None
        if theirs[at] == "...":
            named = [p.name for p in ours[at:] if p.kind is p.POSITIONAL_OR_KEYWORD]
            late = [name for name in named if _plain(name) in theirs[at:]]
            return (at, late[0], "follows R's dots, so it must be keyword-only") if late else None
        if parameter.kind is not parameter.POSITIONAL_ONLY and _plain(parameter.name) != theirs[at]:
            return at, parameter.name, f"stands where R has {theirs[at]!r}"
    return None


def _name_or_default(parameter, formals):
    defaults = [each[name] for each in formals if (name := _plain(parameter.name)) in each]
    if not defaults:
        return None if any("..." in each for each in formals) else "is not an argument of R's"
    constants = list(map(_constant, defaults))
    if None in constants or parameter.default in (None, ...):
        return None  # The default is worked out, or there is none.
    if parameter.default is parameter.empty:
        return f"is required, but R has {defaults[0]}"
    if (
        isinstance(parameter.default, bool | int | float | str)
        and parameter.default not in constants
    ):
        return f"is {parameter.default!r} by default, but R has {defaults[0]}"
    return None


def _constant(code):
    """R's default if it is one flag, number or string, or else None."""
    try:
        value = {"TRUE": True, "FALSE": False}.get(code)
        value = ast.literal_eval(code.removesuffix("L")) if value is None else value
    except (ValueError, SyntaxError):
        return None
    return value if isinstance(value, bool | int | float | str) else None


def departures():
    recorded = json.loads(RECORD.read_text())
    for key, request, function in public_functions():
        is_dispatcher = hasattr(function, "registry") and "classes" not in request
        if recorded.get(key) and not (is_dispatcher and _only_dispatches(function)):
            for argument, fault in mismatches(
                function, recorded[key], "classes" in request
            ).items():
                yield key, argument, fault


def _only_dispatches(generic):
    return "args" in inspect.signature(generic).parameters


def test_every_public_function_is_recorded():
    missing = {key for key, _, _ in public_functions()} - set(json.loads(RECORD.read_text()))
    assert not missing, "record R's formals again: python -m tests.test_formals"


def test_signatures_are_rs():
    found = [
        f"{key}: {argument!r} {fault}"
        for key, argument, fault in departures()
        if argument not in DEPARTURES.get(key, {})
    ]
    assert not found, "\n".join(found)


def test_each_listed_departure_is_real():
    listed = {(key, argument) for key in DEPARTURES for argument in DEPARTURES[key]}
    assert listed <= {(key, argument) for key, argument, _ in departures()}


@pytest.mark.parametrize(
    ("function", "wrong"),
    [
        (lambda x, na_rm=False, *, trim=0: 0, ["na_rm"]),
        (lambda x, trim=0.1: 0, ["trim"]),
        (lambda x, *, weights=None: 0, ["weights"]),
        (lambda x, trim=0, *, na_rm=False: 0, []),
    ],
)
def test_a_wrong_order_default_or_name_is_found(function, wrong):
    assert list(mismatches(function, {"default": ["x", "trim = 0", "na.rm = FALSE"]})) == wrong


if __name__ == "__main__":
    record()
