"""Functions that load at first use pass for the real ones, and load no sooner."""

import copy
import importlib
import inspect
import pickle
import pydoc
import subprocess
import sys
import typing

import numpy as np
import pandas as pd
import pytest

import rstyle as R
from rstyle.deferred import Deferred

DEFERRED = {name: value for name, value in vars(R).items() if type(value) is Deferred}
PACKAGES = sorted({value._package for value in DEFERRED.values()})


def printed_by(script, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-c", script], input=stdin, capture_output=True, check=True
    )
    return done.stdout.decode()


@pytest.mark.parametrize("package", PACKAGES)
def test_every_export_of_a_package_is_a_function_with_a_stand_in(package):
    module = importlib.import_module(package)
    for name in module.__all__:
        assert inspect.isfunction(getattr(module, name))
        assert DEFERRED[name] == getattr(module, name)


@pytest.mark.parametrize("package", PACKAGES)
def test_any_package_may_be_the_first_to_load(package):
    assert printed_by(f"import {package}; print('loaded')").strip() == "loaded"


def test_a_regression_loads_only_what_it_needs():
    loaded = printed_by(
        "import sys; from rstyle import *; str(summary(lm('mpg ~ wt', data('mtcars'))));"
        "print(*sys.modules)"
    ).split()
    assert set(PACKAGES) & set(loaded) == {"rstyle.models.linear"}
    assert not {"numba", "matplotlib", "statsmodels", "scipy.stats"} & set(loaded)


def test_a_pickled_fit_brings_its_methods():
    fit = R.rpart("Species ~ .", R.data("iris"), xval=0)
    script = "import pickle, sys, rstyle; print(rstyle.predict(pickle.load(sys.stdin.buffer)))"
    assert printed_by(script, pickle.dumps(fit)).split() == str(R.predict(fit)).split()


def test_help_is_the_real_function_s():
    real = R.lm.__wrapped__
    assert inspect.isfunction(R.lm)
    assert inspect.signature(R.lm) == inspect.signature(real)
    assert pydoc.render_doc(R.lm) == pydoc.render_doc(real)
    assert repr(R.lm) == repr(real)


def test_a_stand_in_compares_copies_and_pickles_as_a_function():
    assert R.grey == R.gray != R.rgb
    assert R.gray.__wrapped__ in {R.grey}
    assert pickle.loads(pickle.dumps(R.lm)) is copy.deepcopy(R.lm) is R.lm


def test_pandas_and_numpy_call_a_stand_in():
    assert pd.Series([0.0]).apply(R.pnorm).tolist() == [0.5]
    assert np.vectorize(R.pnorm)([0.0]).tolist() == [0.5]


def test_a_stand_in_is_identical_to_its_function_and_has_its_hints():
    assert R.identical(R.rnorm, R.rnorm.__wrapped__) and not R.identical(R.rnorm, R.runif)
    assert typing.get_type_hints(R.rnorm) == typing.get_type_hints(R.rnorm.__wrapped__)
