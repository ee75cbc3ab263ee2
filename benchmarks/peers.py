"""The same work in the Python peers. Each imports its own library, which may be missing."""

import numpy as np
import pandas as pd

# The gradient at which a peer's glm has about R's digits. The peers' default leaves three.
_CONVERGED = 1e-8


def split(d: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    y = d["y"]
    return d.drop(columns="y"), y.cat.codes if y.dtype == "category" else y


def coded(d: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """As `split`, with R's indicator columns for any factors, which come last in the frame."""
    x, y = split(d)
    has_levels = any(dtype.kind == "O" for dtype in x.dtypes)
    return pd.get_dummies(x, drop_first=True, dtype=float) if has_levels else x, y


def with_intercept(model) -> np.ndarray:
    return np.append(model.intercept_, model.coef_)


def sklearn_lm(d):
    from sklearn.linear_model import LinearRegression

    return with_intercept(LinearRegression().fit(*coded(d)))


def sklearn_glm(d, family):
    from sklearn.linear_model import LogisticRegression, PoissonRegressor

    if family == "binomial":
        return with_intercept(LogisticRegression(C=np.inf, tol=_CONVERGED).fit(*coded(d)))
    return with_intercept(PoissonRegressor(alpha=0, tol=_CONVERGED).fit(*coded(d)))


def glum_glm(d, family):
    from glum import GeneralizedLinearRegressor

    model = GeneralizedLinearRegressor(
        family=family, alpha=0, drop_first=True, gradient_tol=_CONVERGED
    )
    return with_intercept(model.fit(*split(d)))


def statsmodels_fit(d, family=None):
    import statsmodels.api as sm

    x, y = coded(d)
    x = sm.add_constant(x)
    fit = (sm.GLM(y, x, getattr(sm.families, family.title())()) if family else sm.OLS(y, x)).fit()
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
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    tree = DecisionTreeClassifier if d["y"].dtype == "category" else DecisionTreeRegressor
    return tree(min_samples_split=20, min_samples_leaf=7).fit(*coded(d)).get_n_leaves()


def pandas_table(d):
    return d.groupby(["f", "g"], observed=False).size().unstack().to_numpy()
