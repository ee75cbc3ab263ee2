"""The effects, predictions and residuals of a fit from `lme`, at each level of grouping."""

import numpy as np

from rstyle.base.arguments import count
from rstyle.errors import RError, match_arg
from rstyle.extras.nlme.lme import Level, LmeFit, group_labels
from rstyle.generics import coef, fitted, predict, residuals
from rstyle.models.lmer.effects import fixef, ranef
from rstyle.objects import Frame, RList, Vector, as_vector, report
from rstyle.objects.labels import as_labels
from rstyle.typing import DataLike, NumberLike


class NestedEffects(RList):
    """A frame of random effects for each level of grouping."""

    r_class = ("ranef.lme", "list")


@report.register
def _report(x: NestedEffects, digits: int | None = None) -> str:
    names = [name for name, _ in x.items()]
    return "\n\n".join(
        f"Level: {' %in% '.join(names[depth::-1])} \n{report(x[name], digits)}"
        for depth, name in enumerate(names)
    )


@fixef.register
def _fixef(object: LmeFit) -> Vector:
    return fixef(object.mixed)


@ranef.register  # type: ignore[arg-type]
def _ranef(object: LmeFit) -> Frame | RList:
    """A fit from `lme` gives a frame, or one for each level if there are several."""
    frames = {
        level.name: _by_group(
            level, dict(zip(level.term.names, object.mixed.effects[level.position].T))
        )
        for level in object.levels
    }
    return NestedEffects(frames) if len(frames) > 1 else frames[object.levels[0].name]


@coef.register
def _coef(object: LmeFit) -> Frame:
    """For each innermost group, the fixed effects plus the random ones of every level."""
    mixed, inner = object.mixed, object.levels[-1]
    rows = np.unique(inner.term.codes, return_index=True)[1]
    sums = {
        name: np.full(len(rows), beta) for name, beta in zip(mixed.fixed_names, mixed.estimate.beta)
    }
    for position, term, _ in object.levels:
        for name, effects in zip(term.names, mixed.effects[position][term.codes[rows]].T):
            sums[name] = sums.get(name, 0) + effects
    return _by_group(inner, sums)


def _by_group(level: Level, columns: dict[str, np.ndarray]) -> Frame:
    vectors = {name: Vector(values.copy()) for name, values in columns.items()}
    return Frame.of(vectors, as_labels(group_labels(level.term)))


@predict.register
def _predict(
    object: LmeFit, newdata: DataLike | None = None, level: NumberLike | None = None
) -> Vector:
    """Each row's prediction, under the name of its group.

    level : int, optional
        How many levels of random effects to include; 0 for none. A new group gives NA.
    """
    label = "Fitted values" if newdata is None else "Predicted values"
    return _labelled(_at_level(object, newdata, level), label)


@fitted.register
def _fitted(object: LmeFit, level: NumberLike | None = None) -> Vector:
    return _predict(object, None, level)


@residuals.register
def _residuals(object: LmeFit, level: NumberLike | None = None, type: str = "response") -> Vector:
    """For a fit from `lme`, "pearson" and "normalized" residuals are divided by `sigma`."""
    means, mixed = _at_level(object, None, level), object.mixed
    errors = means.with_values(mixed.training.per_row(mixed.problem.y).values - means.values)
    kind = match_arg(type, ["response", "pearson", "normalized"], "type")
    if kind == "response":
        return _labelled(errors, "Residuals")
    label = "Standardized" if kind == "pearson" else "Normalized"
    return _labelled(errors / object.sigma, f"{label} residuals")


def _at_level(fit: LmeFit, newdata: DataLike | None, level: NumberLike | None) -> Vector:
    depth = len(fit.levels) if level is None else count(level, "level")
    if depth > len(fit.levels):
        raise RError(f"'level' must be at most {len(fit.levels)}")
    mixed, cases = fit.mixed, fit.mixed.training.cases(newdata)
    values, names = mixed.fixed_part(cases), None
    for position, own, _ in fit.levels[:depth]:
        term = own if newdata is None else mixed.training.read_term(own, newdata)
        is_known = np.append(np.isin(term.levels, own.levels), False)[term.codes]
        values = values + np.where(is_known, mixed.random_part(position, term, True), np.nan)
        names = np.append(group_labels(term), "NA")[term.codes]
    if names is None and newdata is None:
        outer = fit.levels[0].term
        names = group_labels(outer)[outer.codes]
    padded = as_vector(cases.per_row(values))
    return padded.with_names(names) if len(padded) == len(values) else padded


def _labelled(values: Vector, label: str) -> Vector:
    return Vector(values.values, "double", values.names, {"label": label})
