import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.coxph)
    response = "Surv(time)"

    def test_cross_validate(self, data):
        with pytest.raises(R.RError, match="response of one column"):
            R.cross_validate(self.fit(data))


@pytest.fixture
def data():
    return contract.sample_data().assign(time=lambda d: np.ceil(4 * d.time))


def test_a_status_keeps_its_coding_in_new_rows(data):
    fits = [R.coxph(f"Surv(time, {status}) ~ a", data) for status in ("event + 1", "event")]
    one_event = pd.concat([data[data.event == 0], data[data.event == 1].head(1)])
    for new in (one_event, one_event.head(-1)):
        counts = [R.concordance(fit, newdata=new).count.tolist() for fit in fits]
        assert counts[0] == counts[1]
    assert not any(counts[0])


def test_anova_keeps_weights_and_offsets(data):
    def fit(terms):
        model = f"Surv(time, event) ~ {terms} + offset(b)"
        return R.coxph(model, data, weights=np.resize([1, 3], len(data)))

    assert R.anova(fit("a + g")).loglik.tolist()[1] == pytest.approx(float(R.logLik(fit("a"))))


def test_expected_events_with_an_offset_are_the_same_for_new_rows(data):
    fit = R.coxph("Surv(time, event) ~ a + offset(b)", data, ties="breslow")
    assert np.allclose(R.predict(fit, data, "expected"), R.predict(fit, type="expected"))


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(1, 8), st.sampled_from(["efron", "breslow", "exact"]))
def test_splitting_the_follow_up_changes_nothing(cut, ties):
    whole = contract.sample_data().assign(start=0.0, time=lambda d: np.ceil(4 * d.time))
    early = whole.assign(time=whole.time.clip(upper=cut), event=whole.event * (whole.time <= cut))
    split = pd.concat([early, whole[whole.time > cut].assign(start=cut)], ignore_index=True)
    model = "Surv(start, time, event) ~ a + b + strata(g)"
    one, other = (R.coxph(model, each, ties=ties) for each in (whole, split))
    assert np.allclose(R.coef(one), R.coef(other))
    assert np.allclose(R.vcov(one).values, R.vcov(other).values)


def test_a_null_model_has_the_nelson_aalen_curve(data):
    null = R.coxph("Surv(time, event) ~ 1", data, ties="breslow")
    assert np.allclose(R.basehaz(null).hazard, R.survfit("Surv(time, event) ~ 1", data).cumhaz)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("time ~ a", {}, "survival object"),
        ("Surv(time, binary) ~ a", {}, "which value is the event"),
        ("Surv(time, 0 * event) ~ a", {}, "at least one event"),
        ("Surv(time / 0, event) ~ a", {}, "finite"),
        ("Surv(time, event) ~ a", {"init": [0, 0]}, "init"),
        ("Surv(time, event) ~ a", {"ties": "none"}, "ties"),
        ("Surv(time, event) ~ a", {"ties": "exact", "robust": True}, "exact"),
        ("Surv(time, event) ~ a + I(2 * a)", {"singular_ok": False}, "singular"),
        ("Surv(time, event) ~ a + cluster(g)", {"cluster": "kind"}, "only one cluster"),
    ],
)
def test_bad_input_is_refused(data, model, options, message):
    with pytest.raises(R.RError, match=message):
        R.coxph(model, data, **options)


def test_a_new_stratum_is_refused(data):
    fit = R.coxph("Surv(time, event) ~ a + strata(site)", data.assign(site=np.resize([1, 2], 90)))
    with pytest.raises(R.RError, match=r"new (stratum|level)"):
        R.predict(fit, data.assign(site=7))
