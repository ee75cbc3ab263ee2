"""Heavy libraries load where they are used, and not with the package."""

import pickle
import subprocess
import sys

import rstyle as R

HEAVY = {
    "matplotlib",
    "numba",
    "plotnine",
    "scipy.optimize",
    "scipy.stats",
    "sklearn",
    "statsmodels",
}


def printed_by(script, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-c", script], input=stdin, capture_output=True, check=True
    )
    return done.stdout.decode()


def test_a_regression_loads_no_heavy_library():
    loaded = printed_by(
        "import sys; from rstyle import *; str(summary(lm('mpg ~ wt', data('mtcars'))));"
        "print(*sys.modules)"
    ).split()
    assert HEAVY & set(loaded) == set()


def test_a_pickled_fit_brings_its_methods():
    fit = R.rpart("Species ~ .", R.data("iris"), xval=0)
    script = "import pickle, sys, rstyle; print(rstyle.predict(pickle.load(sys.stdin.buffer)))"
    assert printed_by(script, pickle.dumps(fit)).split() == str(R.predict(fit)).split()
