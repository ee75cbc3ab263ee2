"""Runs `rstyle check` on the examples of every help page of R's that documents a function of ours.

    python tools/check_help_pages.py [--cache FOLDER] [-v] [PAGE ...]

The examples come from the installed R and are never stored in the project. With `--cache`, they and
R's output are kept in that folder, so that a later run needs only Python.
"""

import argparse
import contextlib
import os
import pickle
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt

import rstyle
from rstyle.formulas.scope import ATTACHED
from rstyle.porter.analysis import library
from rstyle.porter.checking.report import details
from rstyle.porter.checking.running import run_in_python, run_in_r
from rstyle.porter.checking.verdicts import NOT_COUNTED, Status, Verdict, judge
from rstyle.porter.rules.calls import SPECIAL
from rstyle.porter.rules.commands import COMMANDS
from rstyle.porter.script import translate
from rstyle.syntax.names import r_name

EXTRACT = """
arguments <- commandArgs(TRUE)
ours <- readLines(arguments[2])
for (package in intersect(arguments[-(1:2)], rownames(installed.packages()))) {
  for (page in tools::Rd_db(package)) {
    tagged <- function(tag) unlist(page[vapply(page, attr, "", "Rd_tag") == tag])
    if (!any(tagged("\\\\alias") %in% ours) || is.null(tagged("\\\\examples"))) next
    path <- file.path(arguments[1], paste0(package, "-", make.names(tagged("\\\\name")), ".R"))
    tools::Rd2ex(page, path, commentDontrun = TRUE)
    writeLines(c(paste0("library(", package, ")"), readLines(path)), path)
  }
}
"""
# Pages of these packages document no function of ours, though some of their names are the same.
UNRELATED = {"broom", "datasets", "ISLR2", "knitr", "magrittr", "methods"}
UNREPEATABLE = re.compile(r"\b(Sys.time|system.time|proc.time|getwd)\(")
SECONDS_FOR_R = 60


def extract_examples(folder: Path) -> None:
    names = folder / "names.txt"
    ours = {*map(r_name, rstyle.__all__), *SPECIAL, *COMMANDS}
    names.write_text("\n".join(sorted(ours)) + "\n", encoding="utf-8")
    (folder / "extract.r.txt").write_text(EXTRACT, encoding="utf-8")
    packages = sorted(library.PACKAGES - UNRELATED)
    subprocess.run(["Rscript", folder / "extract.r.txt", folder, names, *packages], check=True)


def check_page(path: Path) -> list[Verdict]:
    port = translate(path.read_text(encoding="utf-8"))
    recording = path.with_suffix(".pickle")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        if not recording.exists():
            outcomes = []
            with contextlib.suppress(subprocess.TimeoutExpired):
                outcomes = run_in_r(port.source, SECONDS_FOR_R)
            recording.write_bytes(pickle.dumps(outcomes))
        settings = rstyle.options()
        verdicts = judge(port, pickle.loads(recording.read_bytes()), run_in_python(port))
        start_afresh(settings)
    return verdicts[1:]  # The first is the `library` line that was put in.


def start_afresh(settings: object) -> None:
    plt.close("all")
    rstyle.graphics_off()
    rstyle.palette("default")
    rstyle.options(settings)
    rstyle.RNGkind("default", "default", "default")
    ATTACHED.clear()


def category(verdict: Verdict) -> str:
    """A statement counts unless it, or one that it depends on, uses something that we lack."""
    if UNREPEATABLE.search(verdict.piece.source):
        return "(depends on the clock or the folder)"
    if verdict.status is Status.UNPORTED:
        is_argument = "argument" in verdict.python.error
        return "uses an argument that we lack" if is_argument else "(uses something that we lack)"
    if verdict.status is Status.RAISES and re.match("NameError", verdict.python.error):
        return "(uses an object of R's that we lack)"
    if verdict.status is Status.FOLLOWS:
        return "(depends on an earlier failure)"
    return "(fails in R too)" if verdict.status in NOT_COUNTED else verdict.status.value


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("pages", nargs="*", help="patterns such as 'stats-*'")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="show each disagreement")
    options = parser.parse_args()
    plt.switch_backend("Agg")
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(options.cache or scratch).resolve()
        os.makedirs(folder, exist_ok=True)
        if not options.pages or not any(folder.glob("*.R")):
            extract_examples(folder)
        paths = sorted(
            path for pattern in options.pages or ["*"] for path in folder.glob(f"{pattern}.R")
        )
        for path in paths:
            for verdict in check_page(path):
                counts[category(verdict)] += 1
                if options.verbose and verdict.status not in (Status.AGREES, Status.FOLLOWS):
                    print(f"--- {path.stem}:{verdict.piece.line} {category(verdict)}")
                    print(verdict.piece.source)
                    print(*details(verdict), sep="\n", flush=True)
    counted = sum(count for name, count in counts.items() if not name.startswith("("))
    for name, count in counts.most_common():
        print(f"{count:6}  {name}")
    agreeing = counts[Status.AGREES.value]
    print(f"{agreeing} of {counted} agree ({agreeing / counted:.1%}), on {len(paths)} pages")


if __name__ == "__main__":
    main()
