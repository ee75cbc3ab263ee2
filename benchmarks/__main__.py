"""Time rstyle beside its peers, check that the answers agree, and print Markdown tables."""

import argparse
import sys

from benchmarks import (
    ensembles,
    everyday,
    growth,
    models,
    predictions,
    selection,
    shapes,
    startup,
    survival,
    tidyverse,
    tuning,
)

SECTIONS = {
    "models": models,
    "selection": selection,
    "ensembles": ensembles,
    "tuning": tuning,
    "survival": survival,
    "tidyverse": tidyverse,
    "predictions": predictions,
    "shapes": shapes,
    "startup": startup,
    "growth": growth,
    "everyday": everyday,
}


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--only", default="", help="just the work whose name contains this")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()!r}")
    differs = False
    for section in map(SECTIONS.get, arguments.sections or SECTIONS):
        print(f"\n| {' | '.join(section.HEADINGS)} |\n{'|---' * len(section.HEADINGS)}|")
        for row in section.rows(arguments.scale, arguments.only):
            print(f"| {' | '.join(row)} |", flush=True)
            differs |= "DIFFER" in row[-1]
    return differs


if __name__ == "__main__":
    sys.exit(main())
