"""A tree for the first and the last column of a bundled data frame; the seed picks the frame."""

import functools

import rstyle
from rstyle.datasets.catalogue import dataset_names, entries
from tests.harness.literals import Twin, call, same

_PACKAGES = ("datasets", "MASS", "rpart", "ISLR")
_MOST_CLASSES, _MOST_LEVELS = 12, 15


def generate(rng):
    frames = _frames()
    name = frames[(rng.bit_generator.seed_seq.entropy - 1) % len(frames)]
    entry, data = entries()[name], rstyle.data(name)
    levels = [len(set(cells)) if _is_categorical(cells) else 0 for _, cells in data.vectors()]
    load = f'data("{entry.file}", package = "{entry.package}"); d <- {name}'
    steps = [Twin(load, f'd = data("{name}")')]
    for column in (0, len(levels) - 1):
        if levels[column] == 1 or levels[column] > _MOST_CLASSES:
            continue
        # R would take hours to group many levels for many classes.
        kept = [
            j + 1 for j, count in enumerate(levels) if levels[column] < 3 or count <= _MOST_LEVELS
        ]
        if len(kept) < 2:
            continue
        columns, formula = call("c", *kept), f"`{data.columns[column]}` ~ ."
        steps += [
            Twin(f"e <- d[, {columns.r}]", f"e = d.r[:, {columns.python}]"),
            Twin(f"fit <- rpart({formula}, e)", f'fit = rpart("{formula}", e)'),
            same("fit"),
            call("summary", same("fit")),
            call("predict", same("fit"), call("head", same("e"))),
            call("runif", 1),
        ]
    return steps


def _is_categorical(cells):
    return isinstance(cells, rstyle.Factor) or cells.kind == "character"


@functools.cache
def _frames():
    tables = {name: rstyle.data(name) for name in dataset_names()}
    frames = [name for name, d in tables.items() if isinstance(d, rstyle.Frame) and d.shape[1] > 1]
    return [name for name in frames if entries()[name].package in _PACKAGES]
