"""Checks whole scripts, each in a process of its own, and adds up their verdicts."""

import contextlib
import multiprocessing
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path

from rstyle.errors import RError
from rstyle.porter.checking.running import run_in_python, run_in_r
from rstyle.porter.checking.verdicts import AGREEING, NOT_COUNTED, Status, Verdict, judge
from rstyle.porter.reading import SUFFIXES, read_code
from rstyle.porter.script import translate


@dataclass(frozen=True)
class Checked:
    """What came of checking one script."""

    path: Path
    verdicts: tuple[Verdict, ...] = ()
    unreached: int = 0
    """How many statements were left when R stopped."""
    error: str = ""
    """Why it could not be checked at all."""

    @property
    def agrees(self) -> bool:
        is_sound = (verdict.status in AGREEING | NOT_COUNTED for verdict in self.verdicts)
        return not (self.error or self.unreached) and all(is_sound)


def scripts_in(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    if not paths:
        raise RError(f"{folder} holds no .R or .Rmd file")
    return paths


def check_script(path: Path, folder: Path, encoding: str) -> Checked:
    """Run a script and its port in `folder`. The port runs in this process, and may change it."""
    import matplotlib.pyplot as plt

    text, home = read_code(path, encoding), path.absolute().parent
    plt.switch_backend("Agg")
    with contextlib.chdir(folder):
        port = translate(text, folder=home)
        in_r = run_in_r(port.source)
        verdicts = judge(port, in_r, run_in_python(port, in_r=in_r))
    plt.close("all")  # Only the printout is compared, so no figure is left behind.
    return Checked(path, tuple(verdicts), len(port.statements) - len(verdicts))


def check_apart(path: Path, folder: Path, encoding: str) -> Checked:
    """The same in a new process, so that no script sees another's options or attached frames."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        try:
            return process.submit(check_script, path, folder, encoding).result()
        except (RError, OSError, BrokenProcessPool) as error:
            return Checked(path, error=str(error))


def count_verdicts(scripts: Iterable[Checked]) -> Counter[Status]:
    return Counter(verdict.status for script in scripts for verdict in script.verdicts)
