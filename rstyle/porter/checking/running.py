"""Runs a script, statement by statement, in R and in Python."""

import contextlib
import io
import subprocess
import tempfile
import uuid
import warnings
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from rstyle.distributions import set_seed
from rstyle.errors import RError
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.checking.rscript import find_rscript
from rstyle.porter.evaluation import run_code
from rstyle.porter.script import Port
from rstyle.porter.support import attached, skip_plot
from rstyle.porter.writing.code import identifier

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


def run_in_python(port: Port, seed: int = FIRST_SEED) -> Iterator[Outcome]:
    """An outcome for each statement of the port, which runs in this process."""
    script: dict[str, Any] = {"__name__": "__main__"}
    set_seed(seed)
    _run(port.header, script)
    skipped: list[str] = []

    def noting_skip(reason: str, add: bool = False) -> None:
        skipped.append(reason)
        skip_plot(reason, add)

    if "skip_plot" in script:
        script["skip_plot"] = noting_skip
    for piece in port.statements:
        skipped.clear()
        outcome = _run(piece.code, script)._replace(skipped_plots=tuple(dict.fromkeys(skipped)))
        if outcome.error and piece.node:
            _fall_back(Usage([piece.node]).events, script)
        yield outcome


def _fall_back(names: Iterable[str], script: dict[str, Any]) -> None:
    """Where an assignment failed, R goes on to find any data set or column of that name."""
    for name in names:
        if identifier(name) not in script:
            with contextlib.suppress(NameError, RError):
                script[identifier(name)] = attached(name)


def _run(code: str, script: dict[str, Any]) -> Outcome:
    error = ""
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            run_code(code, script)
        except (Exception, SystemExit) as raised:
            error = f"{type(raised).__name__}: {raised}"
    return Outcome(output.getvalue(), error)
