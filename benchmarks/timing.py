"""The best time of a piece of work, and a digest of its answer, in Python and in R."""

import decimal
import json
import shutil
import subprocess
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import rstyle
from benchmarks.data import save_for_r
from rstyle.objects import Factor, Frame, RList, as_r, as_vector

# Each round lasts at least `least_seconds`; slow work gets fewer rounds, to fit `most_seconds`.
PLAN = {"rounds": 5, "least_seconds": 0.05, "most_seconds": 5}
_WARMING_SECONDS = 0.2
_TWO_DIGITS = decimal.Context(prec=2, rounding=decimal.ROUND_DOWN)


class Measure(NamedTuple):
    seconds: float
    digest: float


def digest(answer: Any) -> float:
    """One number that depends on every cell and on its place, or on the length of text."""
    value = as_r(answer)
    if isinstance(value, Frame | RList):
        return sum(
            map(digest, value if isinstance(value, RList) else dict(value.vectors()).values())
        )
    cells = value.numbers() if isinstance(value, Factor) else as_vector(value)
    if cells.kind == "character":
        return sum(len("".join(text.split())) for text in cells.values if text)
    return float(np.nansum(np.abs(cells.values) * (1 + np.arange(1, len(cells) + 1) % 3)))


def in_python(run: Callable[[], Any], answer_of: Callable[[Any], Any] = as_r) -> Measure:
    """Steady-state time. Calls that load or compile code come first, and `startup` times those."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warm = time.perf_counter() + _WARMING_SECONDS
        rstyle.set_seed(1)
        answer = digest(answer_of(run()))

        def seeded() -> None:
            rstyle.set_seed(1)

        while time.perf_counter() < warm:
            run()
        seeded()
        start = time.perf_counter()
        run()
        first = time.perf_counter() - start
        calls = int(np.ceil(PLAN["least_seconds"] / max(first, 1e-5)))
        rounds = min(PLAN["rounds"], PLAN["most_seconds"] // first)
        totals = timeit.repeat(run, seeded, repeat=int(rounds), number=calls)
    return Measure(min([first, *(total / calls for total in totals)]), answer)


def in_r(frame: pd.DataFrame, statements: list[str], setup: str = "") -> list[Measure | None]:
    """Each statement's measure, with `frame` as `d`; None for each if R is not installed."""
    if not shutil.which("Rscript"):
        return [None] * len(statements)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save_for_r(frame, folder)
        (folder / "work.json").write_text(
            json.dumps(PLAN | {"setup": setup, "statements": statements})
        )
        subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), folder], check=True)
        return [Measure(**found) for found in json.loads((folder / "found.json").read_text())]


def agrees(ours: Measure, theirs: Measure, tolerance: float) -> bool:
    return bool(np.isclose(ours.digest, theirs.digest, rtol=tolerance, atol=0))


def shown(seconds: float) -> str:
    """A time to three digits, in a unit that suits it."""
    scale, unit = (1, "s") if seconds >= 10 else (1e3, "ms") if seconds >= 1e-4 else (1e6, "us")
    return f"{float(f'{seconds * scale:.3g}'):,g} {unit}"


def ratio(above: float, below: float) -> str:
    """A ratio to two digits, rounded down so that a near miss of a target shows."""
    return f"{float(_TWO_DIGITS.create_decimal(repr(float(above / below)))):g}x"
