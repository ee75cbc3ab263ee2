"""`lm` with a matrix response: one linear fit for each column, shown together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from rstyle import generics
from rstyle.errors import match_arg
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_numbers
from rstyle.format.settings import report_digits
from rstyle.models.core import Call
from rstyle.models.core.confint import wald_intervals
from rstyle.models.lm.confint import flat_coefficients
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import DesignFit
from rstyle.models.lm.response import numeric_response
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.syntax.nodes import Binary, Name
from rstyle.typing import DataLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MultivariateFit(DesignFit):
    """The result of `lm` for several responses."""

    parts: list[LinearFit]

    r_class: ClassVar[tuple[str, ...]] = ("mlm", "lm")
    components = (
        "coefficients", "residuals", "rank", "fitted.values", "assign", "df.residual", "xlevels",
        "call", "terms", "model",
    )  # fmt: skip

    @classmethod
    def of(cls, call: Call, training: RegressionData, tol: float) -> Self:
        parts = [LinearFit.of(call, training, tol, y) for y in numeric_response(training).T]
        return cls(call=call, training=training, parts=parts)

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.parts[0].solution.tol)

    def require_full_rank(self) -> None:
        self.parts[0].require_full_rank()

    @property
    def responses(self) -> list[str]:
        names = self.training.frame.response.dimnames[1]
        return [""] * len(self.parts) if names is None else label_texts(names)

    @property
    def response_labels(self) -> list[str]:
        return [name or f"Y{i}" for i, name in enumerate(self.responses, start=1)]

    def side_by_side(self, column: Callable[[LinearFit], Vector]) -> Matrix:
        """A vector from each response's fit, as the columns of a matrix."""
        columns = [column(part) for part in self.parts]
        values = np.array([each.values for each in columns]).T
        return Matrix(
            values, "double", [columns[0].names, self.training.frame.response.dimnames[1]]
        )

    @property
    def coefficients(self) -> Matrix:
        return self.side_by_side(generics.coef)

    @property
    def residuals(self) -> Matrix:
        return self.side_by_side(lambda part: part.residuals)

    @property
    def fitted_values(self) -> Matrix:
        return self.side_by_side(lambda part: part.fitted_values)

    @property
    def rank(self) -> int:
        return self.parts[0].rank

    @property
    def df_residual(self) -> int:
        return self.parts[0].df_residual


class Summaries(RList):
    """The summary of each response."""


@report.register
def _report(x: MultivariateFit, digits: int | None = None) -> str:
    cells = np.array(format_numbers(x.coefficients.values, report_digits(digits)), dtype=object)
    table = x.coefficients.with_values(cells.reshape((-1, len(x.parts)), order="F"))
    return f"\nCall:\n{x.call}\n\nCoefficients:\n{report(table, quote=False, print_gap=2)}\n"


@report.register
def _report_summaries(x: Summaries, digits: int | None = None) -> str:
    return "\n".join(f"{name} :\n{report(each, digits)}\n" for name, each in x.items())


@generics.summary.register
def _summary(object: MultivariateFit, *, correlation: bool = False) -> Summaries:
    names = object.response_labels
    summaries = []
    for name, part in zip(names, object.parts):
        formula = Binary("~", Name(name), object.training.frame.formula.rhs)
        summaries.append(
            replace(part, call=object.call.updated(formula=formula)).summary(correlation)
        )
    return Summaries(summaries, [f"Response {name}" for name in names])


@generics.coef.register
def _coef(object: MultivariateFit) -> Matrix:
    return object.coefficients


@generics.fitted.register
def _fitted(object: MultivariateFit) -> Matrix:
    return object.side_by_side(generics.fitted)


@generics.residuals.register
def _residuals(object: MultivariateFit, type: str = "working") -> Matrix:
    chosen = match_arg(type, ["working", "response", "deviance", "pearson"], "type")
    return object.side_by_side(lambda part: generics.residuals(part, chosen))


@generics.predict.register
def _predict(object: MultivariateFit, newdata: DataLike | None = None) -> Matrix:
    """A matrix with a column for each response."""
    return object.side_by_side(lambda part: part.predict(newdata))


@generics.deviance.register
def _deviance(object: MultivariateFit) -> Vector:
    deviances = np.array([part.deviance for part in object.parts])
    return Vector(deviances, "double", object.training.frame.response.dimnames[1])


@generics.vcov.register
def _vcov(object: MultivariateFit) -> Matrix:
    residuals = np.array([part.pearson_residuals() for part in object.parts])
    between = quotient(residuals @ residuals.T, object.df_residual)
    within = generics.vcov(object.parts[0], dispersion=1.0).values
    names = [
        f"{response}:{name}" for response in object.responses for name in object.training.names
    ]
    return Matrix(np.kron(between, within), "double", [names, names])


@generics.confint.register
def _confint(
    object: MultivariateFit, parm: VectorLike | None = None, level: float = 0.95
) -> Matrix:
    return wald_intervals(flat_coefficients(object), _vcov(object), parm, level, object.df_residual)
