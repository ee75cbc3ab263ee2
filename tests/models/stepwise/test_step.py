import pytest

import rstyle as R
from rstyle import RError, data, lm, step

GLOBAL = None


def test_backward_steps_keep_to_the_rows_of_the_first_model():
    full = lm("Temp ~ Solar.R + Wind + Ozone + Month", data("airquality"))
    best = step(full, k=20, trace=0)
    assert "Solar.R" not in best.training.labels
    assert list(best.residuals.names) == list(full.residuals.names)


def test_a_forward_step_that_would_lose_rows_is_refused():
    with pytest.warns(match="combined fit"), pytest.raises(RError, match="'Ozone' has missing"):
        step(lm("Temp ~ 1", data("airquality")), "~ Ozone", trace=0)


@pytest.mark.parametrize("model", [lm, R.glm_nb], ids=["lm", "glm_nb"])
def test_steps_keep_to_their_data_when_its_variable_is_used_again(monkeypatch, model):
    looms = data("warpbreaks").assign(idle=R.rep([0, 1, 1], 18).values)
    monkeypatch.setitem(globals(), "GLOBAL", looms)
    fit = model("breaks ~ tension + idle", GLOBAL)
    expected = R.coef(R.stepAIC(fit, k=6, trace=0)).tolist()
    assert len(expected) == 3
    for other in (looms.assign(breaks=2 * looms.breaks.values), looms.drop(columns="tension")):
        monkeypatch.setitem(globals(), "GLOBAL", other)
        assert R.coef(R.stepAIC(fit, k=6, trace=0)).tolist() == expected


def test_steps_see_a_new_column_and_a_new_factor(monkeypatch):
    monkeypatch.setitem(globals(), "GLOBAL", data("mtcars")[["mpg", "cyl"]])
    fit = lm("mpg ~ cyl", GLOBAL)
    GLOBAL["wt"], GLOBAL["cyl"] = data("mtcars").wt, R.factor(GLOBAL.cyl)
    assert list(R.coef(step(fit, "~ . + wt", trace=0)).names)[1:] == ["cyl6", "cyl8", "wt"]
