"""Our values in other libraries, and theirs in ours."""

import copy
import datetime
import pickle

import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import seaborn as sns
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from rstyle import (
    NA,
    c,
    coef,
    data,
    factor,
    fitted,
    glm,
    kmeans,
    lda,
    list_,
    lm,
    mean,
    naiveBayes,
    predict,
    qda,
    rpart,
    table,
    which,
)
from rstyle.objects import as_r, as_vector


@pytest.mark.parametrize(
    ("given", "kind", "printed"),
    [
        ([1, None], "integer", "[1]  1 NA"),
        ((True, NA), "logical", "[1] TRUE   NA"),
        ([1.5, "a", True], "character", '[1] "1.5"  "a"    "TRUE"'),
        (range(2), "integer", "[1] 0 1"),
        (np.array([1, 2], dtype=np.uint8), "integer", "[1] 1 2"),
        (np.array([0.5], dtype=np.float32), "double", "[1] 0.5"),
        (np.array(["a"]), "character", '[1] "a"'),
        (np.ma.masked_array([1, 2], [False, True]), "integer", "[1]  1 NA"),
        (pd.Series([1, None], dtype="Int8"), "integer", "[1]  1 NA"),
        (pd.Series([1, None], dtype="int32[pyarrow]"), "integer", "[1]  1 NA"),
        (pd.Series(["a", None], dtype=pd.ArrowDtype(pa.string())), "character", '[1] "a" NA '),
        (pd.Series(["a", np.nan], dtype=object), "character", '[1] "a" NA '),
        (pd.Series([True, None], dtype="boolean"), "logical", "[1] TRUE   NA"),
        ([datetime.date(2024, 1, 31)], "date", '[1] "2024-01-31"'),
        (pl.Series([1.5, None]), "double", "[1] 1.5  NA"),
        (pa.array(["a"]), "character", '[1] "a"'),
    ],
)
def test_any_dtype_becomes_a_vector(given, kind, printed):
    vector = as_vector(given)
    assert (vector.kind, str(vector)) == (kind, printed)


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.Table.from_pandas])
def test_polars_and_arrow_tables_serve_as_data(convert):
    iris = data("iris")
    foreign = convert(iris.to_pandas())
    ours, theirs = lm("Sepal.Length ~ .", iris), lm("Sepal.Length ~ .", foreign)
    assert str(coef(theirs)) == str(coef(ours))
    assert np.allclose(predict(ours, foreign), fitted(ours))
    assert str(rpart("Species ~ .", foreign)) == str(rpart("Species ~ .", iris))


def test_scikit_learn_takes_our_values():
    iris = data("iris")
    guess = predict(lda("Species ~ .", iris)).class_
    assert metrics.accuracy_score(iris.Species, guess) == mean(iris.Species == guess)
    assert (
        metrics.confusion_matrix(iris.Species, guess).tolist()
        == table(iris.Species, guess).tolist()
    )
    fit = lm("Petal.Width ~ Petal.Length", iris)
    assert metrics.r2_score(iris["Petal.Width"], fitted(fit)) == pytest.approx(
        fit.summary().r_squared
    )
    assert metrics.roc_auc_score(iris.Species == "virginica", fitted(fit)) > 0.95
    assert (
        LogisticRegression(max_iter=500)
        .fit(iris.r[:, 1:4], iris.Species)
        .score(iris.r[:, 1:4], guess)
        > 0.9
    )


def test_seaborn_and_matplotlib_draw_our_values():
    iris = data("iris")
    heights = fitted(lm("Petal.Width ~ Petal.Length", iris))
    axes = sns.scatterplot(iris, x="Petal.Length", y=heights, hue="Species")
    assert np.allclose(axes.collections[0].get_offsets()[:, 1], heights)
    (line,) = plt.plot(iris["Petal.Length"], heights)
    assert np.allclose(line.get_xydata()[:, 1], heights)
    plt.figure()
    bars = sns.countplot(x=factor(["b", "a", "b"])).patches
    assert [bar.get_height() for bar in bars] == [1, 2]


@pytest.mark.parametrize(
    "use",
    [
        lambda d: d.groupby("Species", observed=True)["Petal.Width"].mean(),
        lambda d: d.sort_values("Petal.Width"),
        lambda d: d.describe(),
        lambda d: d.merge(d.head(3), on="Species"),
        lambda d: d.melt(id_vars="Species"),
        lambda d: d.pivot_table("Petal.Width", "Species", observed=True, margins=True),
        lambda d: d.assign(wide=d["Petal.Width"] > 1).query("wide"),
        lambda d: d[d["Petal.Width"].between(1, 2) & (d.Species != "virginica")],
        lambda d: d.loc[d.Species == "setosa", "Petal.Width"],
        lambda d: d.iloc[:, :4].diff().clip(0, 1),
        lambda d: d.iloc[:, :4].pct_change(),
        lambda d: d["Petal.Width"].clip(0.5, 2).pct_change(),
        lambda d: d["Petal.Width"].pct_change(),
        lambda d: d["Petal.Width"].where(d["Petal.Width"] > 1),
        lambda d: d.Species.value_counts(),
        lambda d: pd.get_dummies(d),
        lambda d: pd.crosstab(d.Species, pd.cut(d["Petal.Width"], 2)),
    ],
)
def test_pandas_methods_give_what_they_give_on_a_plain_frame(use):
    iris = data("iris")
    assert use(iris).to_csv() == use(iris.to_pandas()).to_csv()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_values_survive_copying(duplicate):
    iris = data("iris")
    values = [NA, c(a=0, b=NA) / 0, which([True]), iris, iris.Species, table(iris.Species)]
    for value in [*values, factor(c(u="a")), list_(a=1)]:
        assert (type(duplicate(value)), str(duplicate(value))) == (type(value), str(value))


def test_fits_go_through_worker_processes_and_joblib_files(tmp_path):
    iris = data("iris")
    fits = [model("Species ~ .", iris) for model in (lda, qda, rpart, naiveBayes)]
    fits += [lm("Petal.Width ~ .", iris), glm("Petal.Width ~ .", "Gamma", iris)]
    fits.append(kmeans("~ . - Species", data=iris, centers=3))
    joblib.dump(fits, tmp_path / "fits")
    loaded = joblib.load(tmp_path / "fits")
    remote = joblib.Parallel(2)(joblib.delayed(predict)(fit, iris.r[1:5, :]) for fit in loaded)
    assert list(map(str, remote)) == [str(predict(fit, iris.r[1:5, :])) for fit in fits]


@pytest.mark.parametrize("model", [lm, glm, lda, qda, rpart, naiveBayes])
def test_a_pickled_fit_carries_nothing_beyond_its_own_variables(model):
    cars = data("mtcars")
    cars["unused"] = secret = "not-for-the-pickle"
    stored = pickle.dumps(model("am ~ wt + hp", data=cars))
    assert secret.encode() not in stored


@pytest.mark.parametrize(
    ("dtype", "levels"), [(pl.Categorical, ["a", "m", "z"]), (pl.Enum(list("mza")), list("mza"))]
)
def test_polars_categories_are_unordered_factors(dtype, levels):
    column = pl.Series(["z", "a", "m"], dtype=dtype)
    for found in as_r(column), as_r(pl.DataFrame({"g": column})).vector(0):
        assert (list(found), found.levels, found.ordered) == (["z", "a", "m"], levels, False)
