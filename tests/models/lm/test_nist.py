"""Correct digits on NIST's certified problems. `pytest -s` prints them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rstyle import lm, summary

FOLDER = Path(__file__).parents[4] / "shared" / "data" / "nist"


def powers(degree):
    return "y ~ " + " + ".join(["x1", *(f"I(x1^{k})" for k in range(2, degree + 1))])


# The formula, and R's correct digits in the coefficients and in their standard errors.
PROBLEMS = {
    "Norris": (powers(1), 12.3, 13.7),
    "Pontius": (powers(2), 12.0, 12.3),
    "NoInt1": ("y ~ 0 + x1", 14.7, 14.4),
    "NoInt2": ("y ~ 0 + x1", 15.0, 15.0),
    "Filip": (powers(10), 8.4, 8.3),
    "Longley": ("y ~ .", 12.9, 14.1),
    "Wampler1": (powers(5), 9.3, 10.0),
    "Wampler2": (powers(5), 13.8, 14.9),
    "Wampler3": (powers(5), 9.5, 13.5),
    "Wampler4": (powers(5), 8.1, 13.7),
    "Wampler5": (powers(5), 6.1, 13.7),
}


@pytest.mark.skipif(not FOLDER.exists(), reason="NIST's files are not in ../shared/data/nist")
@pytest.mark.filterwarnings("ignore:essentially perfect fit")
@pytest.mark.parametrize("name", PROBLEMS)
def test_digits_are_at_least_those_of_r_less_half(name):
    formula, *digits_of_r = PROBLEMS[name]
    lines = (FOLDER / f"{name}.dat").read_text(encoding="ascii").splitlines()
    certified = np.array([line.split()[1:] for line in lines if re.match(r" +B\d+ ", line)], float)
    frame = pd.DataFrame(np.loadtxt(lines[60:])).add_prefix("x").rename(columns={"x0": "y"})
    found = summary(lm(formula, frame, tol=1e-10)).coefficients.values[:, :2]
    errors = np.abs(found - certified) / np.where(certified == 0, 1, np.abs(certified))
    digits = -np.log10(np.maximum(errors.max(axis=0), 1e-15))
    print(name, digits.round(1))
    assert (digits >= np.array(digits_of_r) - 0.5).all()
