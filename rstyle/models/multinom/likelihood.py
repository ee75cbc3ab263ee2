"""statsmodels' multinomial logit, with case weights. Importing this loads statsmodels."""

import warnings
from typing import Any

import numpy as np
from statsmodels.base.model import LikelihoodModel
from statsmodels.discrete.discrete_model import MNLogit
from statsmodels.tools.sm_exceptions import ConvergenceWarning

from rstyle.models.multinom.result import log_probabilities


class WeightedLogit(MNLogit):
    """`counts` has each row's weight in each class. The parameters run class by class."""

    def __init__(self, counts: np.ndarray, x: np.ndarray) -> None:
        super().__init__(np.arange(len(x)) % counts.shape[1], x, check_rank=False, hasconst=False)
        self._counts, self._totals = counts, counts.sum(axis=1, keepdims=True)

    def _log_shares(self, params: np.ndarray) -> np.ndarray:
        return log_probabilities(self.exog, params.reshape(-1, self.K))

    def loglike(self, params: np.ndarray) -> float:
        return float(np.vdot(self._counts, self._log_shares(params)))

    def score(self, params: np.ndarray) -> np.ndarray:
        surplus = self._counts - self._totals * np.exp(self._log_shares(params))
        return (surplus[:, 1:].T @ self.exog).ravel()

    def hessian(self, params: np.ndarray) -> np.ndarray:
        shares = np.exp(self._log_shares(params))[:, 1:]
        classes = range(shares.shape[1])
        blocks: list[list[Any]] = [[None] * len(classes) for _ in classes]
        for i in classes:
            for j in classes[i:]:
                weights = self._totals * shares[:, [i]] * (shares[:, [j]] - (i == j))
                blocks[i][j] = blocks[j][i] = self.exog.T @ (weights * self.exog)
        return np.block(blocks)


def maximise(
    counts: np.ndarray, x: np.ndarray, most_steps: int
) -> tuple[np.ndarray, np.ndarray, bool]:
    """The coefficients, their covariance, and whether the search ended before its limit."""
    # Orthogonal columns make one tolerance suit every scale.
    basis = np.linalg.inv(np.linalg.qr(x, mode="r")) * np.sqrt(len(x))
    scale = counts.sum() / len(x)
    model = WeightedLogit(counts / scale, x @ basis)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        found = LikelihoodModel.fit(
            model,
            np.zeros((counts.shape[1] - 1) * x.shape[1]),
            method="minimize",
            min_method="trust-exact",
            maxiter=most_steps,
            gtol=1e-10,
            disp=False,
            skip_hessian=True,
        )
    back = np.kron(np.eye(counts.shape[1] - 1), basis)
    covariance = back @ np.linalg.pinv(-scale * model.hessian(found.params)) @ back.T
    ended = found.mle_retvals["iterations"] < most_steps
    return (back @ found.params).reshape(-1, x.shape[1]), covariance, ended
