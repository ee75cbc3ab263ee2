"""Finds R."""

import os
import re
import shutil
from pathlib import Path

from rstyle.errors import RError

# R's installer for Windows leaves the PATH alone, and uses a folder under one of these.
_WINDOWS_FOLDERS = {"ProgramFiles": "R", "LOCALAPPDATA": "Programs/R"}


def find_rscript() -> str:
    """The `Rscript` on the PATH, or else the newest that Windows' installer has left."""
    installed = (
        path
        for variable, folder in _WINDOWS_FOLDERS.items()
        if variable in os.environ
        for path in Path(os.environ[variable], folder).glob("R-*/bin/Rscript.exe")
    )
    found = shutil.which("Rscript") or max(installed, key=_version, default=None)
    if found is None:
        raise RError(
            "checking needs R, and Rscript is not on the PATH. Install R from "
            "https://cran.r-project.org, or with `conda install -c conda-forge r-base`"
        )
    return str(found)


def _version(rscript: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", rscript.parents[1].name)]
