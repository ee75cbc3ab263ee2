"""What `lda` and `qda` ask of their data, and what they say when it falls short."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, warn
from rstyle.models.core import ModelData
from rstyle.numerics.discriminant import quadratic
from rstyle.numerics.discriminant.groups import Groups
from rstyle.numerics.discriminant.linear import Within
from rstyle.numerics.regression.triangle import NotFiniteError
from rstyle.numerics.typing import Floats
from rstyle.objects import as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import VectorLike


class Settings(NamedTuple):
    """`prior` is over all levels, and each group's mean costs `ddof` degrees of freedom."""

    prior: Floats | None
    ddof: int
    tol: float


def read_prior(prior: VectorLike | None, levels: list[str]) -> Floats | None:
    """A probability for each level. If the levels name them, their order does not matter."""
    if prior is None:
        return None
    shares = doubles(prior, "prior").copy()
    if not (shares >= 0).all() or round(shares.sum(), 5) != 1:
        raise RError("invalid 'prior': the probabilities must be non-negative and add up to 1")
    if len(shares) != len(levels):
        raise RError(f"'prior' is of incorrect length: {len(shares)} for {len(levels)} classes")
    names = as_vector(prior).names
    if names is not None and set(named := label_texts(names)) == set(levels):
        return shares[[named.index(level) for level in levels]]
    return shares


class Grouped:
    """The training rows in their groups, less the levels that have no rows."""

    def __init__(self, training: ModelData, settings: Settings, pooled: bool) -> None:
        self.training, self.settings = training, settings
        x, y = training.x, training.classes
        if (y.codes < 0).any():
            raise RError(f"the class of row {y.codes.argmin() + 1} is NA; see na_action")
        levels = np.array(y.levels, dtype=object)
        counts = np.bincount(y.codes, minlength=len(levels))
        if counts.max() == 1:
            raise RError("every row is in a group of its own; the response must be classes")
        self.names, self.empty = levels[counts > 0].tolist(), levels[counts == 0].tolist()
        self.prior = (counts / len(x) if settings.prior is None else settings.prior)[counts > 0]
        if not pooled:
            self._require_enough_rows(counts, levels)
        try:
            self.groups = Groups(x.values, (np.cumsum(counts > 0) - 1)[y.codes], pooled)
        except NotFiniteError:
            raise RError(f"infinite, NA or NaN values in 'x': {x.first_not_finite()}") from None

    def sphered(self) -> tuple[Within, Floats]:
        """The pooled variation, and the map that makes it spherical."""
        if len(self.names) < 2:
            raise RError(f"lda needs two groups or more, but every row is {self.names[0]!r}")
        if self.empty:
            warn(_naming("group", self.empty, "is", "are") + " empty")
        within, tol = Within(self.groups, self.settings.ddof), self.settings.tol
        constant = np.flatnonzero((within.spread < tol) | (within.spread == 0))
        if len(constant):
            labels = map(self.training.x.column_label, constant.tolist())
            raise RError(
                f"{_naming('variable', labels, 'appears', 'appear')} to be constant within groups: "
                f"the standard deviation is below tol = {tol:g}, so drop or rescale"
            )
        sphering = within.sphering(tol)
        if not sphering.size:
            raise RError(f"no direction varies by as much as tol = {tol:g}")
        if sphering.shape[1] < len(sphering):
            warn("variables are collinear")
        return within, sphering

    def densities(self) -> quadratic.Densities:
        """Each group's own variation."""
        try:
            return quadratic.densities(self.groups, self.settings.ddof)
        except quadratic.RankDeficiency as error:
            raise RError(
                f"rank deficiency in group {self.names[error.group]}: variable "
                f"{self.training.x.column_label(error.column)} is constant there, or is a "
                "combination of those before it"
            ) from None

    def _require_enough_rows(self, counts: np.ndarray, levels: np.ndarray) -> None:
        width, smallest = self.training.x.width, counts.argmin()
        if counts[smallest] <= width:
            remedy = "" if counts[smallest] else "; see droplevels()"
            raise RError(
                f"some group is too small for 'qda': {levels[smallest]!r} has {counts[smallest]} "
                f"rows, and {width} predictors need {width + 1}{remedy}"
            )


def _naming(noun: str, labels: Iterable[str], singular: str, plural: str) -> str:
    listed = list(labels)
    many = len(listed) > 1
    shown = " ".join(listed[:10]) + " ..." * (len(listed) > 10)
    return f"{noun}{'s' * many} {shown} {plural if many else singular}"
