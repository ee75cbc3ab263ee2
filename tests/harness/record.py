"""Runs the R statements of cases in a live R."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import rstyle
from rstyle.syntax.names import python_name
from rstyle.topics import topic_of

NEXT_CASE, NEXT_STEP, NEXT_SIGNAL = "\x1d", "\x1e", "\x1f"


def find_rscript():
    """The program that `RSCRIPT` names, else the Rscript on the path, else None."""
    return shutil.which(os.environ.get("RSCRIPT", "Rscript"))


def record(cases):
    """Replace the expectation of each R statement by what R does now; return R's version."""
    steps = [[step for step in case.steps if step.r] for case in cases]
    job = NEXT_CASE.join(_job([step.r for step in case]) for case in steps)
    version, *replies = _run_r(job).split(NEXT_STEP)
    for step, reply in zip((step for case in steps for step in case), replies, strict=True):
        output, *step.signals = reply.split(NEXT_SIGNAL)
        step.output = [line.rstrip() for line in output.rstrip().splitlines()]
    return version


def packages_for(statements):
    """The R packages that are declared beside the functions which these statements call."""
    called = dict.fromkeys(re.findall(r"([\w.]+)\(", "\n".join(statements)))
    topics = (topic_of(getattr(rstyle, python_name(name), None)) for name in called)
    return list(dict.fromkeys(package for topic in topics if topic for package in topic.packages))


def _job(statements):
    """One case for record.R: the packages to attach, and then its statements."""
    return NEXT_STEP.join([" ".join(["base", *packages_for(statements)]), *statements])


def _run_r(job):
    rscript = find_rscript()
    if rscript is None:
        raise SystemExit("Put Rscript on the PATH, or name it in the RSCRIPT variable.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job").write_text(job, encoding="utf-8")
        return subprocess.run(
            [rscript, "--vanilla", Path(__file__).with_name("record.R"), "job"],
            cwd=folder,
            env=os.environ | {"LC_ALL": "en_US.UTF-8", "TZ": "UTC"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout
