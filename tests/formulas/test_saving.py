"""A pickled fit carries what its formula calls, and never takes a namesake for it."""

import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest

from rstyle import RError, RWarning, coef, data, fitted, lm, predict, update

CARS = data("cars")

SAVE = """
import pickle, patsy, helpers
from helpers import root
from rstyle import *

def squash(v): return root(v) + 1
def maker(k): return lambda v: v ** k
class Shrink:
    def transform(self, v): return v ** 0.25
class Demean:
    def memorize_chunk(self, x): self.mean = x.mean()
    def memorize_finish(self): pass
    def transform(self, x): return x - self.mean

cubed, shrink, demean, k = maker(3), Shrink(), patsy.stateful_transform(Demean), {"p": 2}
terms = ["squash(speed)", "cubed(speed)", "root(speed)", "helpers.root(speed)",
         "shrink.transform(speed)", "demean(speed)", "I(speed^k$p)"]
pickle.dump([lm(f"dist ~ {term}", data("cars")) for term in terms], open("fits", "wb"))
"""

LOAD = """
import pickle
from rstyle import *
squash = cubed = root = demean = abs
k = {"p": 1}
for fit in pickle.load(open("fits", "rb")):
    print(abs(predict(fit, data_frame(speed=25))[0] - fitted(fit)[49]) < 1e-9)
"""


def test_another_program_predicts_the_same(tmp_path):
    def run(script):
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path)

    (tmp_path / "helpers.py").write_text("def root(v): return v ** 0.5")
    run(SAVE)
    (tmp_path / "helpers.py").unlink()
    assert run(LOAD).split() == [b"True"] * 7


def test_what_cannot_be_saved_is_named_and_costs_only_prediction():
    lock = threading.Lock()

    def guarded(v):
        with lock:
            return v

    fit = lm("dist ~ guarded(speed)", CARS)
    with pytest.warns(RWarning, match="'guarded' could not be saved"):
        restored = pickle.loads(pickle.dumps(fit))
    assert list(coef(restored)) == list(coef(fit))
    with pytest.raises(RError, match="'guarded' could not be saved"):
        predict(restored, CARS)


def test_a_table_is_neither_carried_nor_replaced():
    train = CARS.assign(note="a private column")
    fit = lm("dist ~ I(speed - mean(train$speed))", train)
    train = CARS.iloc[:5]
    assert predict(fit, train)[0] == pytest.approx(fitted(fit)[0])
    saved = pickle.dumps(fit)
    assert b"private" not in saved
    with pytest.raises(RError, match="does not carry the data in 'train'"):
        predict(pickle.loads(saved), train)


def test_code_from_another_python_is_not_run(monkeypatch):
    halved = lambda v: v / 2  # noqa: E731, F841
    saved = pickle.dumps(lm("dist ~ halved(speed)", CARS))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 99))
        restored = pickle.loads(saved)
    with pytest.raises(RError, match="'halved' was saved by Python 3"):
        predict(restored, CARS)


def test_update_of_a_saved_fit_uses_the_carried_function():
    squash = lambda v: v**0.5  # noqa: E731
    fit = lm("dist ~ squash(speed)", CARS)
    restored, squash = pickle.loads(pickle.dumps(fit)), abs  # noqa: F841
    assert list(coef(update(restored, data=CARS))) == list(coef(fit))


def test_a_later_function_does_not_hide_the_one_that_was_used():
    fit = lm("dist ~ log(speed)", CARS)
    log = abs  # noqa: F841
    assert list(predict(fit, CARS)) == pytest.approx(list(fitted(fit)))


def test_rows_that_a_subscript_left_out_are_not_carried():
    x, y = np.array([1, 2, 3, 1234.5678]), np.array([2.0, 3, 5, 7])  # noqa: F841
    fit = lm("y[1:3] ~ x[1:3]")
    assert x[3].tobytes() not in pickle.dumps(fit)
    assert list(predict(fit, {"x": x[:3]})) == pytest.approx(list(fitted(fit)))
