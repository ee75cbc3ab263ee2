"""Libraries that take a DataFrame treat ours as they treat a plain one."""

import matplotlib.pyplot as plt
import narwhals as nw
import numpy as np
import plotnine as p9
import pytest
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import rstyle as R


def air():
    d = R.data("airquality")
    d["Month"] = R.factor(d.Month)
    return d


def with_narwhals(d):
    frame = nw.from_native(d).filter(nw.col("Ozone") > 20, nw.col("Month") != 5)
    frame = frame.with_columns(z=nw.col("Ozone") / nw.col("Wind").mean().abs())
    return frame.group_by("Month").agg(nw.col("z").mean(), nw.len()).sort("Month").to_numpy()


def with_plotnine(d):
    picture = p9.ggplot(d, p9.aes("Wind", "Ozone / Temp", color="Month")) + p9.facet_wrap("Month")
    figure = (picture + p9.geom_point(na_rm=True) + p9.geom_line(na_rm=True)).draw()
    return np.concatenate([axes.collections[0].get_offsets() for axes in figure.axes])


def with_seaborn(d):
    axes = sns.barplot(d, x="Month", y=d.Ozone / d.Wind, hue=d.Temp > 80, errorbar=None, ax=new())
    return [bar.get_height() for bar in axes.patches]


def with_statsmodels(d):
    fit = smf.ols("np.log(Ozone) ~ Wind * Month + I(Temp > 80) + Q('Solar.R')", d).fit()
    return [*fit.params, *(d.Ozone - fit.predict(d)), *(d.Ozone - fit.fittedvalues.copy())]


def with_scikit_learn(d):
    train, test = train_test_split(d.dropna(), random_state=0)
    coding = make_column_transformer((OneHotEncoder(), ["Month"]), (StandardScaler(), ["Wind"]))
    fit = make_pipeline(coding, LinearRegression()).fit(train, train.Ozone)
    x = train[["Wind", "Temp"]]
    scores = cross_val_score(fit, train, train.Temp, cv=2)
    centred = x - StandardScaler().fit(x).mean_
    return [*(test.Ozone - fit.predict(test)), *centred.mean(), *scores]


def new():
    return plt.subplots()[1]


@pytest.mark.parametrize(
    "use", [with_narwhals, with_plotnine, with_seaborn, with_statsmodels, with_scikit_learn]
)
def test_our_frame_gives_what_a_plain_one_gives(use):
    ours, plain = (np.asarray(use(d), dtype=float) for d in (air(), air().to_pandas()))
    np.testing.assert_allclose(ours, plain, atol=1e-9)


def test_vectors_and_matrices_serve_as_sequences_grids_and_colours():
    cars = R.data("cars")
    x, y = R.as_matrix(cars.r[1]), R.c(cars.dist)
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": R.seq(1, 3)}).fit(x, y)
    assert search.cv_results_["param_n_neighbors"].tolist() == [1, 2, 3]
    assert [len(part) for part in train_test_split(x, R.set_names(y, y))] == [37, 13, 37, 13]
    colours = R.c("#FF0000", "#0000FF")
    assert new().bar(R.c("a", "b"), R.c(1, 2), color=colours)[1].get_facecolor() == (0, 0, 1, 1)
    assert new().scatter(R.c(1, 2), R.c(1, 2), c=colours).get_facecolors()[1, 2] == 1
    assert sns.color_palette(colours)[1] == (0, 0, 1)
    grid = R.outer(R.seq(1, 3), R.seq(1, 4))
    assert new().imshow(grid).get_array().shape == (3, 4)
    assert new().contour(R.seq(1, 4), R.seq(1, 3), grid, levels=R.c(2, 5)).levels.tolist() == [2, 5]
    assert sns.heatmap(R.table(cars.speed > 9, cars.dist > 9), ax=new()).collections


def test_the_methods_that_people_reach_for():
    x, grid = R.c(a=1, b=2), R.matrix(R.seq(1, 6), 2)
    assert (x.sum(), x.mean(), x.to_dict()) == (3, 1.5, {"a": 1, "b": 2})
    assert (repr(x.shift()), x.to_csv(header=False).split()) == (
        repr(R.c(a=R.NA, b=1)),
        ["a,1.0", "b,2.0"],
    )
    assert (grid.sum(), (grid - grid.mean(axis=0)).tolist()) == (21, [[-0.5] * 3, [0.5] * 3])
    for lacking in (x, grid):
        with pytest.raises(AttributeError, match=r"to_pandas\(\)"):
            lacking.rolling(2)
