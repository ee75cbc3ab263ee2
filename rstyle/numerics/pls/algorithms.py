"""Each method's components, from `x` and `y` that are already centred and scaled.

They depend on the rows only through their cross products, so a triangle can stand for the rows.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.principal_axes import principal_axes

# A score this much shorter than `x` is rounding error, and explains nothing.
_NEGLIGIBLE = 1e-13


class Components(NamedTuple):
    """A column for each component. The scores are `x @ projection`."""

    projection: np.ndarray
    loadings: np.ndarray
    y_loadings: np.ndarray
    weights: np.ndarray | None = None


def components(x: np.ndarray, y: np.ndarray, count: int, method: str) -> Components:
    """The first `count` components, by the method of that name in R."""
    shortest = _NEGLIGIBLE * np.linalg.norm(x)
    if method == "svdpc":
        singular, axes = (each[..., :count] for each in principal_axes(x))
        squares = np.where(singular > shortest, singular**2, np.inf)
        return Components(axes, axes, y.T @ x @ axes / squares)
    if method == "simpls":
        return _simpls(x, y, count, shortest)
    return _kernel(x, y, count, shortest, follows_y=method == "oscorespls")


def _kernel(
    x: np.ndarray, y: np.ndarray, count: int, shortest: float, follows_y: bool
) -> Components:
    """Dayal and MacGregor (1997). NIPALS gives the same, with signs that follow the widest y."""
    projection, loadings, weights = np.zeros((3, count, x.shape[1]))
    y_loadings = np.zeros((count, y.shape[1]))
    products, unexplained = x.T @ y, np.square(y).sum(axis=0)
    for a in range(count):
        weight = _direction(products)
        weight /= np.linalg.norm(weight) or 1.0
        if follows_y and weight @ products[:, unexplained.argmax()] < 0:
            weight = -weight
        direction = weight - (loadings[:a] @ weight) @ projection[:a]
        score = x @ direction
        if (squares := score @ score) <= shortest**2:
            break
        weights[a], projection[a] = weight, direction
        loadings[a], y_loadings[a] = score @ x / squares, direction @ products / squares
        products -= squares * np.outer(loadings[a], y_loadings[a])
        unexplained -= squares * y_loadings[a] ** 2
    return Components(projection.T, loadings.T, y_loadings.T, weights.T)


def _simpls(x: np.ndarray, y: np.ndarray, count: int, shortest: float) -> Components:
    """De Jong (1993), whose scores have unit length."""
    projection, loadings, basis = np.zeros((3, count, x.shape[1]))
    y_loadings, products = np.zeros((count, y.shape[1])), x.T @ y
    for a in range(count):
        direction = _direction(products)
        score = x @ direction
        if (length := np.linalg.norm(score)) <= shortest * np.linalg.norm(direction):
            break
        score /= length
        projection[a], loadings[a], y_loadings[a] = direction / length, score @ x, score @ y
        basis[a] = loadings[a] - (basis[:a] @ loadings[a]) @ basis[:a]
        basis[a] /= np.linalg.norm(basis[a])
        products -= np.outer(basis[a], basis[a] @ products)
    return Components(projection.T, loadings.T, y_loadings.T)


def _direction(products: np.ndarray) -> np.ndarray:
    """The combination of x that covaries most with y, with the sign that R's `eigen` gives it."""
    if products.shape[1] == 1:
        return products[:, 0].copy()
    from scipy.linalg import eigh

    if products.shape[1] < len(products):
        return products @ eigh(products.T @ products, driver="evr")[1][:, -1]
    return eigh(products @ products.T, driver="evr")[1][:, -1]
