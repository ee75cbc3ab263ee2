"""Random vectors of every kind, with ties, names and NA, through the vector and factor verbs."""

import numpy as np

from tests.harness.literals import assign, call, same

WORDS = ["a", "A", "b", "B", "ab", "Ab", "a b", "z9", "z10", "é", "_x", "10", "9"]
X, Y, G = same("x"), same("y"), same("g")


def random_cells(rng, size, kind, missing=0.15):
    """A list of Python values of one kind, in which None is NA."""
    cells = {
        "double": lambda: np.round(rng.normal(0, 10.0 ** rng.integers(-1, 4), size), 2),
        "whole": lambda: rng.integers(-3, 6, size),
        "logical": lambda: rng.random(size) < 0.5,
        "character": lambda: rng.choice(WORDS, size),
    }[kind]().tolist()
    share = missing * (rng.random() < 0.5)
    return [cells[0], *(None if rng.random() < share else cell for cell in cells[1:])]


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def coin(rng):
    return bool(rng.integers(2))


def generate(rng):
    size, kind = int(rng.integers(2, 12)), pick(rng, "double", "whole", "logical", "character")
    cells = random_cells(rng, size, kind)
    steps = [
        assign("x", {f"n{i}": cell for i, cell in enumerate(cells)} if coin(rng) else cells),
        assign("y", random_cells(rng, size, pick(rng, kind, "whole"))),
        assign("g", random_cells(rng, size, "character")),
    ]
    if kind == "character" and coin(rng):
        steps.append(assign("x", call("factor", X)))
    return [*steps, *_ordering(rng), *_sets(rng), *_building(rng, size), *_factors(rng)]


def _ordering(rng):
    na_last = pick(rng, True, False, same("NA"))
    ties = pick(rng, "average", "first", "last", "random", "max", "min")
    return [
        call("sort", X, decreasing=coin(rng), na_last=na_last),
        call("order", X, Y, decreasing=coin(rng), na_last=na_last),
        call("rank", X, na_last=pick(rng, na_last, "keep"), ties_method=ties),
        call("rev", X),
    ]


def _sets(rng):
    return [
        call(pick(rng, "unique", "duplicated"), X, fromLast=coin(rng)),
        call(pick(rng, "match", "is.element"), X, Y),
        call(pick(rng, "union", "intersect", "setdiff"), X, Y),
        call("which", call("is.na", X)),
    ]


def _building(rng, size):
    first, step = round(rng.normal(0, 5), 1), round(rng.uniform(0.1, 2), 1)
    return [
        call("c", X, k=Y),
        call("rep", X, times=int(rng.integers(3)), each=int(rng.integers(1, 3))),
        call("ifelse", random_cells(rng, size, "logical"), X, Y),
        call("seq", first, round(first + rng.uniform(0, 9), 1), by=step),
        call("seq", first, step, length_out=size),
        call("paste", X, Y, sep=pick(rng, " ", "", "_")),
        call("as.character", X),
    ]


def _factors(rng):
    numbers = random_cells(rng, 8, "double")
    breaks = pick(rng, int(rng.integers(2, 6)), np.unique(np.round(rng.normal(0, 50, 4), 1)))
    return [
        call("factor", X, ordered=coin(rng)),
        call("interaction", G, Y, drop=True, lex_order=coin(rng)),
        call("split", X, G),
        call("tapply", X, call("list", G, Y) if coin(rng) else G, same("length")),
        call("cut", numbers, breaks, right=coin(rng), include_lowest=coin(rng)),
    ]
