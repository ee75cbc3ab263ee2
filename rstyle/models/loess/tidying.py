"""A loess fit as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.loess.result import LoessFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: LoessFit) -> pd.DataFrame:
    """A row for each predictor: its divisor, and how it enters the polynomials."""
    settings = x.surface.settings
    roles = {"parametric": settings.parametric, "drop_square": settings.drop_square}
    return pd.DataFrame({"term": x.names, "divisor": x.scales} | roles)


@glance.register
def _glance(x: LoessFit) -> pd.DataFrame:
    """The span, the equivalent number of parameters and the residual scale."""
    return one_row(span=x.surface.settings.span, enp=x.enp, sigma=x.s, nobs=x.n)


@augment.register
def _augment(
    x: LoessFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """The fit at each row, and for its own rows the residual."""

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        if rows is None:
            return {".fitted": x.rounds.fitted, ".resid": x.residuals.values}
        return {".fitted": x.predict_response(x.training.read(rows)).values}

    return augmented(x.training, data, newdata, predictions)
