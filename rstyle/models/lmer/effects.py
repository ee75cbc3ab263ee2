"""`fixef`, `ranef` and `coef`: the effects in the population, in each group, and their sums."""

import numpy as np

from rstyle.base.arguments import flag, text_vector
from rstyle.dispatch import generic_function
from rstyle.generics import coef
from rstyle.models.lmer.result import MixedFit, require_mixed
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, report
from rstyle.objects.labels import as_labels
from rstyle.objects.rlist import Tabular


class RandomEffects(RList, Tabular):
    """A frame for each grouping factor. `_variances` are its terms', if they were asked for."""

    r_class = "ranef.mer"
    _frames: dict[str, Frame]
    _variances: dict[str, list[np.ndarray]]

    def tabulated(self) -> Frame:
        """R's `as.data.frame`: a row for each effect."""
        groups, terms, labels, values, levels = [], [], [], [], []
        for group, frame in self._frames.items():
            effects, names = frame.to_numpy(), np.array(frame.index, dtype=object)
            groups += [group] * effects.size
            terms += [name for name in frame.columns for _ in names]
            labels += list(names) * effects.shape[1]
            values += list(effects.T)
            levels += list(names[np.argsort(effects[:, 0], kind="stable")])
        columns: dict[str, Vector | Factor] = {
            "grpvar": text_vector(groups),
            "term": _factor(terms, terms),
            "grp": _factor(labels, levels),
            "condval": Vector(np.concatenate(values)),
        }
        if blocks := [each for terms in self._variances.values() for each in terms]:
            columns["condsd"] = Vector(np.sqrt(np.hstack([b.diagonal().T.ravel() for b in blocks])))
        return Frame.of(columns)


class GroupCoefficients(RList):
    """A frame for each grouping factor, with the coefficients that hold in each of its levels."""

    r_class = "coef.mer"


@generic_function
def fixef(object: MixedFit, add_dropped: bool = False) -> Vector:
    """A mixed model's fixed effects.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.
    add_dropped : bool, default False
        Whether to list, as NA, the columns that others determine.

    Returns
    -------
    Vector
        A named coefficient for each column of the fixed design.

    Examples
    --------
    >>> round(fixef(lmer("circumference ~ age + (1 | Tree)", data("Orange"))), 3)
    (Intercept)         age
         17.400       0.107
    """
    require_mixed(object, "fixef")
    if not flag(add_dropped, "add_dropped"):
        return object.beta.with_names(object.fixed_names)
    values = np.full(len(object.training.names), np.nan)
    values[object.columns] = object.estimate.beta
    return Vector(values, names=object.training.names)


@generic_function
def ranef(object: MixedFit, condVar: bool = True, drop: bool = False) -> RandomEffects:
    """A mixed model's random effects: their conditional modes.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.
    condVar : bool, default True
        Whether to give each frame its conditional variances, as the attribute "postVar".
    drop : bool, default False
        Whether a frame of one column becomes a named vector.

    Returns
    -------
    RandomEffects
        A frame for each grouping factor. `as_data_frame` gives one long frame of them all.

    Examples
    --------
    >>> round(ranef(lmer("Y ~ N + (1 | B)", data("oats"))).B.r[1:2, :], 2)
    [1] 28.84  3.01
    """
    require_mixed(object, "ranef")
    frames = _frames(object)
    variances = _by_group(object, object.conditional_variances) if flag(condVar, "condVar") else {}
    found = RandomEffects(_frames(object))
    for group, frame in found.items():
        extra = {"postVar": _post_var(variances[group], frame)} if variances else {}
        frame.set_r_attributes(extra)
        if flag(drop, "drop") and frame.shape[1] == 1:
            found[group] = Vector(frame.to_numpy()[:, 0], names=frame.index)
            if variances:
                found[group].attributes["postVar"] = Vector(variances[group][0].flatten())
    found._frames, found._variances = frames, variances
    return found


@coef.register
def _coef(object: MixedFit) -> GroupCoefficients:
    """For each grouping factor, the sum of the fixed effects and of each level's random ones."""
    frames, fixed = _frames(object), dict(zip(object.fixed_names, object.estimate.beta))
    only_random = [name for each in frames.values() for name in each.columns if name not in fixed]
    means, sums = dict.fromkeys(only_random, 0.0) | fixed, {}
    for group, frame in frames.items():
        effects = frame.to_numpy()
        columns = {
            name: Vector(mean + effects[:, frame.columns == name].sum(axis=1))
            for name, mean in means.items()
        }
        sums[group] = Frame.of(columns, frame.index)
    return GroupCoefficients(sums)


@report.register
def _report(x: RandomEffects, digits: int | None = None) -> str:
    groups = "".join(f'"{group}" ' for group in x._variances)
    note = f"\nwith conditional variances for {groups}" if groups else ""
    return report(RList(x, x.element_names), digits) + note


@report.register
def _coefficients_report(x: GroupCoefficients, digits: int | None = None) -> str:
    return f'{report(RList(x, x.element_names), digits)}\nattr(,"class")\n[1] "{x.r_class}"'


def _by_group(fit: MixedFit, per_term: list[np.ndarray]) -> dict[str, list[np.ndarray]]:
    pairs = list(zip(fit.training.random, per_term))
    return {g: [each for term, each in pairs if term.bar.group == g] for g in fit.group_sizes}


def _frames(fit: MixedFit) -> dict[str, Frame]:
    frames = {}
    for group, effects in _by_group(fit, fit.effects).items():
        terms = [term for term in fit.training.random if term.bar.group == group]
        names = [name for term in terms for name in term.names]
        columns = (Vector(column.copy()) for column in np.hstack(effects).T)
        frames[group] = Frame.of(zip(names, columns), as_labels(terms[0].levels))
    return frames


def _post_var(variances: list[np.ndarray], frame: Frame) -> Matrix | RList:
    """An array for a factor that has one term, and otherwise a list of them."""
    arrays = [Matrix(each.copy()) for each in variances]
    if len(arrays) == 1:
        return arrays[0]
    firsts = np.cumsum([0, *map(len, variances[:-1])])
    return RList(arrays, frame.columns[firsts])


def _factor(labels: list[str], order: list[str]) -> Factor:
    codes = {level: code for code, level in enumerate(dict.fromkeys(order))}
    return Factor.of(np.array([codes[label] for label in labels]), list(codes))
