"""The same work in the Python peers. Each imports its own library, which may be missing."""

import numpy as np
import pandas as pd


def split(d: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    y = d["y"]
    return d.drop(columns="y"), y.cat.codes if y.dtype == "category" else y


def with_intercept(model) -> np.ndarray:
    return np.append(model.intercept_, model.coef_)


def sklearn_lm(d):
    from sklearn.linear_model import LinearRegression

    return with_intercept(LinearRegression().fit(*split(d)))


def sklearn_glm(d):
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=np.inf)
    return with_intercept(model.fit(*split(d)))


def glum_glm(d):
    from glum import GeneralizedLinearRegressor

    return with_intercept(GeneralizedLinearRegressor(family="binomial", alpha=0).fit(*split(d)))


def statsmodels_fit(d, logistic=False):
    import statsmodels.api as sm

    x, y = split(d)
    x = sm.add_constant(x)
    fit = (sm.GLM(y, x, sm.families.Binomial()) if logistic else sm.OLS(y, x)).fit()
    fit.summary()
    return fit.params.to_numpy()


def sklearn_discriminant(d, quadratic=False):
    from sklearn import discriminant_analysis as da

    x, y = split(d)
    model = (
        da.QuadraticDiscriminantAnalysis() if quadratic else da.LinearDiscriminantAnalysis("lsqr")
    )
    return model.fit(x, y).predict_proba(x)


def sklearn_lloyd(d, centres, starts):
    from sklearn.cluster import KMeans

    return KMeans(centres, init="random", n_init=starts, random_state=1).fit(d).inertia_


def sklearn_knn(d, queries, k):
    from sklearn.neighbors import KNeighborsClassifier

    x, y = split(d)
    return KNeighborsClassifier(k).fit(x[queries:], y[queries:]).predict(x[:queries]) + 1


def sklearn_tree(d):
    from sklearn.tree import DecisionTreeClassifier

    return (
        DecisionTreeClassifier(min_samples_split=20, min_samples_leaf=7)
        .fit(*split(d))
        .get_n_leaves()
    )


def pandas_table(d):
    return d.groupby(["f", "g"], observed=False).size().unstack().to_numpy()
