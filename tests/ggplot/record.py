"""`python -m tests.ggplot.record` asks a live R again what it makes of plots.R."""

import os
import subprocess
from pathlib import Path

from tests.harness.record import find_rscript

HERE = Path(__file__).parent
PLOTS, BUILT = HERE / "plots.R", HERE / "built.jsonl"

if __name__ == "__main__":
    recorded = subprocess.run(
        [find_rscript() or "Rscript", "--vanilla", HERE / "record.R", PLOTS],
        env=os.environ | {"LC_ALL": "en_US.UTF-8", "TZ": "UTC"},
        stdout=subprocess.PIPE,
        check=True,
    )
    BUILT.write_bytes(recorded.stdout)
