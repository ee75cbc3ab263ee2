"""R statements, timed in R and, through the porter, in Python, so that both do the same work."""

import contextlib
import tempfile
from collections.abc import Iterator

import rstyle
from benchmarks import data
from benchmarks.timing import Measure, agrees, in_python, in_r, ratio, shown
from rstyle.porter.evaluation import run_code

HEADINGS = ["R statement", "small: rstyle", "R", "ratio", "large: rstyle", "R", "ratio", "answers"]
SMALL_ROWS = 200


def compared(setup: str, lines: str, large_rows: int, only: str) -> Iterator[list[str]]:
    """A row of the table for each of `lines` with `only` in it. They see the frame as `d`."""
    statements = [line for line in lines.strip().splitlines() if only in line]
    if not statements:
        return
    # The large size goes first, so that the kernels are compiled by the time of the small.
    large, small = (_at_size(size, setup, statements) for size in (large_rows, SMALL_ROWS))
    for statement, *pairs in zip(statements, small, large):
        cells = [f"`{statement}`"]
        for ours, theirs in pairs:
            cells.append(shown(ours.seconds))
            cells += (
                [shown(theirs.seconds), ratio(theirs.seconds, ours.seconds)] if theirs else ["", ""]
            )
        same = [agrees(ours, theirs, 1e-7) for ours, theirs in pairs if theirs]
        yield [*cells, "" if not same else "agree" if all(same) else "DIFFER"]


def _at_size(size: int, setup: str, statements: list[str]) -> list[tuple[Measure, Measure | None]]:
    frame = data.mixed(size)
    functions = "".join(
        f"work{i} <- function() {{ {code} }}\n" for i, code in enumerate(statements)
    )
    scope = {"d": rstyle.data_frame(frame, row_names=None), "__name__": "ported"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # With its source on record, as a script's is, since labels come from there.
        run_code(rstyle.port("d <- d\n" + setup + functions), scope)
        ours = [in_python(scope[f"work{i}"]) for i in range(len(statements))]
    return list(zip(ours, in_r(frame, statements, setup)))
