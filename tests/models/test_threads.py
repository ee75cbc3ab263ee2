"""A fit has the same bits however many threads there are."""

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

import rstyle as R
from rstyle.numerics import parallel

FITS = {
    "lm": lambda d: R.summary(R.lm("y ~ .", d)).coefficients,
    "glm": lambda d: R.summary(R.glm("I(y > 0) ~ .", R.binomial, d)).coefficients,
    "coxph": lambda d: R.summary(R.coxph("Surv(round(y)) ~ .", d)).coefficients,
    "lda": lambda d: R.lda("I(y > 0) ~ .", d).scaling,
    "qda": lambda d: R.qda("I(y > 0) ~ .", d).scaling,
}


@pytest.mark.parametrize("shape", [(20_000, 5), (1200, 140), (30_000, 20)], ids=str)
@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
def test_one_thread_and_two_agree_to_the_last_bit(fit, shape, monkeypatch):
    rng = np.random.default_rng(1)
    d = pd.DataFrame(rng.normal(size=shape)).add_prefix("x")
    d["y"] = d.x0 + rng.normal(size=len(d))
    found = []
    for threads in (1, 2):
        monkeypatch.setattr(parallel, "cores", lambda threads=threads: threads)
        with threadpool_limits(threads):
            found.append(fit(d).values)
    assert np.array_equal(*found)
