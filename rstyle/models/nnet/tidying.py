"""A neural network as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.nnet.result import NnetFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: NnetFit) -> pd.DataFrame:
    """A row for each weight."""
    return pd.DataFrame({"term": x.coefficients.names, "estimate": x.found.par})


@glance.register
def _glance(x: NnetFit) -> pd.DataFrame:
    """The size of the network, and how its training ended."""
    size = {"size": x.network.hidden, "weights": x.network.size}
    return one_row(**size, value=x.value, converged=not x.convergence, nobs=len(x.training))


@augment.register
def _augment(
    x: NnetFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's outputs, and for a factor response its class."""

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        outputs = x.outputs_at(x.training.cases(rows))
        names = x.output_names or range(1, outputs.shape[1] + 1)
        columns = [f".fitted_{name}" for name in names] if len(names) > 1 else [".fitted"]
        classes = {".class": x.likeliest(outputs, x.levels).column()} if x.levels else {}
        return {**classes, **dict(zip(columns, outputs.T))}

    return augmented(x.training, data, newdata, predictions)
