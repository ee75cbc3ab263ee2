"""Waiting for libsvm, which reports no progress and does not look for Ctrl-C."""

import contextlib
import itertools
import pickle
import subprocess
import sys
import tempfile
from typing import Any

import numpy as np

from rstyle.numerics.progress import with_progress

_ROWS_SOLVED_IN_PROCESS = 15_000  # Beyond this, a fit takes well longer than Python takes to start.
_WORKER = """
import pickle, sys
solver, x, y = pickle.load(sys.stdin.buffer)
try:
    outcome = solver.fit(x, y)
except ValueError as error:
    outcome = error
pickle.dump(outcome, sys.stdout.buffer)
"""


def fitted(solver: Any, x: np.ndarray, y: np.ndarray) -> Any:
    """scikit-learn's solver, fitted. A large fit has a process of its own, which Ctrl-C can end."""
    import sklearn

    if len(x) <= _ROWS_SOLVED_IN_PROCESS:
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            return solver.fit(x, y)
    with tempfile.TemporaryFile() as problem, tempfile.TemporaryFile() as answer:
        pickle.dump((solver, x, y), problem)
        problem.seek(0)
        command = [sys.executable, "-P", "-c", _WORKER]
        with subprocess.Popen(command, stdin=problem, stdout=answer) as worker:
            try:
                for _ in with_progress(itertools.count(), "svm (seconds)"):
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        status = worker.wait(timeout=1)
                        break
            finally:
                worker.kill()
        if status:
            raise ValueError(f"its process ended with status {status}")
        answer.seek(0)
        outcome = pickle.load(answer)
    if isinstance(outcome, ValueError):
        raise outcome
    return outcome
