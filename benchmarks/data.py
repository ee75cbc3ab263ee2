"""Seeded frames for the benchmarks, and their copies for R."""

import json
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pandas as pd


def numbers(rows: int, width: int) -> pd.DataFrame:
    """Mildly correlated columns x1, x2, ..."""
    rng = np.random.default_rng(rows + width)
    x = rng.normal(size=(rows, width)) + 0.5 * rng.normal(size=(rows, 1))
    return pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(width)]).copy()


def regression(rows: int, width: int) -> pd.DataFrame:
    """A numeric response y that is linear in the columns, plus noise."""
    x, rng = numbers(rows, width), np.random.default_rng(1)
    signal = x.to_numpy() @ rng.normal(size=width) / np.sqrt(width)
    return x.assign(y=signal + rng.normal(size=rows))


def classes(rows: int, width: int, count: int = 2) -> pd.DataFrame:
    """A factor response y of `count` classes, cut from the numeric one."""
    frame = regression(rows, width)
    return frame.assign(
        y=pd.qcut(frame["y"], count, labels=list(ascii_lowercase[:count])).cat.as_unordered()
    )


def counts(rows: int, width: int) -> pd.DataFrame:
    """A response y of counts."""
    frame = regression(rows, width)
    return frame.assign(y=np.random.default_rng(4).poisson(np.exp(frame["y"] / 3)).astype(float))


def collinear(rows: int, width: int) -> pd.DataFrame:
    """As `regression`, but x2 is nearly x1."""
    frame = regression(rows, width)
    return frame.assign(x2=frame["x1"] + 1e-4 * frame["x2"])


def with_factors(rows: int, width: int, make: Callable[..., pd.DataFrame]) -> pd.DataFrame:
    """Some numbers, and factors of 20 and 5 levels."""
    return pd.concat([make(rows, width), factors(rows)], axis=1)


def with_holes(rows: int, width: int) -> pd.DataFrame:
    """As `classes`, with a twentieth of the numbers missing."""
    frame = classes(rows, width)
    holes = np.random.default_rng(5).random(frame.shape) < 0.05
    return frame.mask(holes & (frame.columns != "y"))


def blobs(rows: int, width: int, count: int) -> pd.DataFrame:
    """Overlapping clusters."""
    rng = np.random.default_rng(2)
    return (
        numbers(rows, width) + 2 * rng.normal(size=(count, width))[rng.integers(count, size=rows)]
    )


def factors(rows: int) -> pd.DataFrame:
    """Two factors, f and g."""
    rng = np.random.default_rng(3)
    codes = {"f": rng.integers(20, size=rows), "g": rng.integers(5, size=rows)}
    return pd.DataFrame(
        {
            name: pd.Categorical.from_codes(each, [f"{name}{i:02}" for i in range(each.max() + 1)])
            for name, each in codes.items()
        }
    )


def mixed(rows: int) -> pd.DataFrame:
    """Numbers x1..x5 and y, factors f and g, a two-level factor b, and text s."""
    frame = pd.concat([regression(rows, 5), factors(rows)], axis=1)
    text = frame["f"].astype("str").to_numpy()[::-1]
    return frame.assign(b=pd.Categorical(np.where(frame["y"] > 0, "yes", "no")), s=text)


def save_for_r(frame: pd.DataFrame, folder: Path) -> None:
    """Write the exact cells as doubles, with the levels beside them, as `timing.R` reads them."""
    layout = {}
    with (folder / "cells").open("wb") as cells:
        for name, column in frame.items():
            if column.dtype.kind == "O":
                factor = column.astype("category").cat
                is_text = not isinstance(column.dtype, pd.CategoricalDtype)
                layout[name] = {"levels": factor.categories.tolist(), "text": is_text}
                column = factor.codes + 1
            else:
                layout[name] = {}
            column.to_numpy(np.float64).tofile(cells)
    (folder / "layout.json").write_text(json.dumps({"rows": len(frame), "columns": layout}))
