"""Runs a script, statement by statement, in R and in Python."""

import contextlib
import io
import subprocess
import sys
import tempfile
import uuid
import warnings
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple, TextIO

from rstyle.distributions import set_seed
from rstyle.errors import RError
from rstyle.graphics import plot_new
from rstyle.numerics.random.stream import stream
from rstyle.objects.protocol import detached
from rstyle.porter.checking.rscript import find_rscript
from rstyle.porter.evaluation import run_code
from rstyle.porter.script import Piece, Port
from rstyle.porter.support import attached, skip_plot

FIRST_SEED = 1
"""Both sides start from it, so that a script that sets no seed can still be compared."""


class Outcome(NamedTuple):
    """What one top-level statement did."""

    output: str
    error: str = ""
    drew: bool = False
    """Whether it moved the random stream. Only R's side says."""
    skipped_plots: tuple[str, ...] = ()
    """Why each plot that it came to was not ported."""


class _Console:
    """Collects what each statement prints. A `sink` lasts from one statement to the next."""

    def __init__(self) -> None:
        self._screen = io.StringIO()
        self._stdout: TextIO = self._screen

    def run(self, code: str, script: dict[str, object]) -> Outcome:
        error = ""
        self._screen.truncate(self._screen.seek(0))
        with contextlib.redirect_stdout(self._stdout), warnings.catch_warnings(action="ignore"):
            try:
                run_code(code, script)
            except (Exception, SystemExit) as raised:
                error = f"{type(raised).__name__}: {raised}"
            self._stdout = sys.stdout
        return Outcome(self._screen.getvalue(), error)


def run_in_r(source: str, timeout: float | None = None) -> list[Outcome]:
    """An outcome for each statement that R reached."""
    rscript = find_rscript()
    mark = f"mark{uuid.uuid4().hex}"
    driver = resources.files("rstyle.porter.checking") / "driver.R"
    with tempfile.TemporaryDirectory() as folder, resources.as_file(driver) as driver_path:
        script = Path(folder, "script.R")
        script.write_text(source, encoding="utf-8")
        finished = subprocess.run(
            [rscript, str(driver_path), str(script), mark, str(FIRST_SEED)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
    if finished.returncode and mark not in finished.stdout:
        raise RError(f"R could not run the script:\n{finished.stderr.strip()}")
    parts = iter(finished.stdout.split(mark))
    return [
        Outcome(output, error, drew == "TRUE") for output, error, drew in zip(parts, parts, parts)
    ]


def run_in_python(
    port: Port, seed: int = FIRST_SEED, in_r: Sequence[Outcome] = ()
) -> Iterator[Outcome]:
    """An outcome for each statement of the port, which runs in this process.

    What the port does where R failed is undone, so that both go on from the same state.
    """
    script: dict[str, object] = {"__name__": "__main__"}
    console = _Console()
    set_seed(seed)
    console.run(port.header, script)
    skipped: list[str] = []

    def noting_skip(reason: str, add: bool = False) -> None:
        skipped.append(reason)
        skip_plot(reason, add)

    may_skip = "skip_plot" in script
    for piece, r in zip(port.statements, chain(in_r, repeat(Outcome("")))):
        skipped.clear()
        if may_skip:  # Each time, since `rm(list = ls())` removes it.
            script["skip_plot"] = noting_skip
        if r.error:
            outcome = _run_aside(piece, script, r.drew, console)
        else:
            outcome = console.run(piece.code, script)
        if outcome.error and "need finite" in r.error:
            plot_new()  # R has begun a plot when it finds no limits, and the script can add to it.
        if outcome.error or r.error:
            _fall_back(piece.writes, script)
        yield outcome._replace(skipped_plots=tuple(dict.fromkeys(skipped)))


def _run_aside(
    piece: Piece, script: dict[str, object], may_draw: bool, console: _Console
) -> Outcome:
    """Run a statement at which R failed. If this fails too, both keep what they did till then."""
    before = {name: detached(script[name]) for name in piece.writes.values() if name in script}
    with contextlib.nullcontext() if may_draw else stream.private(FIRST_SEED):
        outcome = console.run(piece.code, script)
    if not outcome.error:
        for name in piece.writes.values():
            script.pop(name, None)
        script.update(before)
    return outcome


def _fall_back(spellings: Mapping[str, str], script: dict[str, object]) -> None:
    """Where an assignment failed, R goes on to find any data set or column of that name."""
    for name, spelling in spellings.items():
        if spelling not in script:
            with contextlib.suppress(NameError, RError):
                script[spelling] = attached(name)
