import importlib
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import rstyle as R

regions = importlib.import_module("rstyle.models.evaluation.decision_regions")


@given(st.integers(0, 10**6))
def test_the_statistics_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = (rng.permutation(np.arange(40) % 3) for _ in range(2))
    result = R.confusionMatrix(predicted, truth)
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, predicted)
    np.testing.assert_allclose(R.tidy(result)[["Precision", "Recall"]].T, [precision, recall])
    assert result.overall["Kappa"] == pytest.approx(metrics.cohen_kappa_score(truth, predicted))

    scores = rng.normal(size=40).round(1)
    area = metrics.roc_auc_score(truth == 0, scores)
    scores *= 1 if area >= 0.5 else -1
    with warnings.catch_warnings(action="ignore" if area == pytest.approx(0.5) else "error"):
        found = R.roc_curve(truth == 0, scores, plotit=False).auc
    assert found == pytest.approx(max(area, 1 - area))


def test_roc_curve_warns_where_it_turns_the_scores_round():
    with pytest.warns(R.RWarning, match="as scores for 'b' their area is 0.250"):
        assert R.roc_curve(["a", "b", "a", "b"], [4, 3, 2, 1], plotit=False).auc == 0.75


def test_classes_are_matched_by_label():
    predicted = R.factor(["b", "b", "a"], levels=["b", "a"])
    assert R.confusionMatrix(predicted, ["b", "b", "a"]).overall["Accuracy"] == 1
    assert R.confusionMatrix(["b", "b"], ["a", "b"]).table.tolist() == [[0, 0], [1, 1]]


@pytest.mark.parametrize("predicted", [[True, False], [0.2, 0.9], ["x", "x"]])
def test_predictions_that_are_not_the_classes_are_refused(predicted):
    with pytest.raises(R.RError, match="are not those of 'reference'"):
        R.confusionMatrix(predicted, ["No", "Yes"])


def test_roc_curves_are_drawn_and_added():
    first = R.roc_curve([0, 1, 0, 1], [1, 2, 3, 4])
    second = R.roc_curve([0, 0, 1, 1], [1, 2, 3, 4], add_roc=True, col="red")
    drawn = [line.get_xydata().T.tolist() for line in plt.gca().lines]
    for curve in (first, second):
        assert [curve.false_positive_rate.tolist(), curve.true_positive_rate.tolist()] in drawn
    assert (plt.gca().get_title(), len(plt.get_fignums())) == ("ROC curve", 1)


SPLIT = {"a": [0, 1, 2, 4, 3, 5, 6, 7], "b": [0, 3, 1, 2, 1, 3, 0, 2], "y": list("llllrrrr")}
MODELS = {
    "lda": lambda d: R.lda("y ~ a + b", d),
    "qda": lambda d: R.qda("y ~ a + b", d),
    "naiveBayes": lambda d: R.naiveBayes("y ~ a + b", d),
    "glm": lambda d: R.glm("y ~ a", R.binomial, d),
    "rpart": lambda d: R.rpart("y ~ a + b", d, minsplit=5),
    "knn": lambda d: lambda grid: R.knn("y ~ a + b", grid, data=d),
    "chances": lambda d: lambda grid: R.plogis(grid.a - 3.5),
}


@pytest.mark.parametrize("model", MODELS)
def test_regions_show_each_models_classes(monkeypatch, model):
    shaded = []
    shade = regions._shade
    monkeypatch.setattr(regions, "_shade", lambda *given: (shaded.append(given[1]), shade(*given)))
    R.decision_regions(MODELS[model](SPLIT), "y ~ a + b", data=SPLIT, resolution=11)
    assert shaded[0][[0, -1], 5].tolist() == [0, 1]
    (marks,) = (c for c in plt.gca().collections if len(c.get_offsets()) == 8)
    assert marks.get_offsets().T.tolist() == [SPLIT["a"], SPLIT["b"]]
    assert [text.get_text() for text in plt.gca().get_legend().get_texts()] == ["l", "r"]


def test_regions_need_a_classifier_and_two_predictors():
    with pytest.raises(R.RError, match="predicts numbers"):
        R.decision_regions(R.lm("a ~ b", SPLIT), "~ a + b", data=SPLIT)
    with pytest.raises(R.RError, match="two columns"):
        R.decision_regions(MODELS["lda"](SPLIT), "y ~ a", data=SPLIT)
