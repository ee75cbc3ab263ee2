import pytest

from rstyle import RError, data, lm, step


def test_backward_steps_keep_to_the_rows_of_the_first_model():
    full = lm("Temp ~ Solar.R + Wind + Ozone + Month", data("airquality"))
    best = step(full, k=20, trace=0)
    assert "Solar.R" not in best.training.labels
    assert list(best.residuals.names) == list(full.residuals.names)


def test_a_forward_step_that_would_lose_rows_is_refused():
    with pytest.warns(match="combined fit"), pytest.raises(RError, match="'Ozone' has missing"):
        step(lm("Temp ~ 1", data("airquality")), "~ Ozone", trace=0)
