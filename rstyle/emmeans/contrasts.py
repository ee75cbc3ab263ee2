"""`contrast` and `pairs`: linear combinations of the means in each family."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise
from types import EllipsisType

import numpy as np

from rstyle import graphics
from rstyle.base.arguments import doubles, flag, text_vector
from rstyle.base.text.paste import as_strings
from rstyle.dispatch import generic_function
from rstyle.emmeans.result import EmmGrid, EmmList, Labels, Settings, families, first_grid
from rstyle.errors import RError, match_arg, warn
from rstyle.formulas.coding.matrices import contr_poly
from rstyle.objects import RList, as_r, as_vector
from rstyle.typing import ListLike, NumberLike, VectorLike

Coefficients = list[tuple[str, np.ndarray]]

_USUAL_ADJUSTMENT = {
    "pairwise": "tukey",
    "revpairwise": "tukey",
    "tukey": "tukey",
    "trt.vs.ctrl": "dunnettx",
    "trt.vs.ctrl1": "dunnettx",
    "trt.vs.ctrlk": "dunnettx",
    "dunnett": "dunnettx",
    "eff": "fdr",
    "poly": "none",
    "consec": "mvt",
}
_DEGREES = ("linear", "quadratic", "cubic", "quartic", "degree 5", "degree 6")


def contrast(
    object: EmmGrid | EmmList,
    method: str | ListLike = "eff",
    *,
    by: VectorLike | EllipsisType | None = ...,
    name: str = "contrast",
    type: str | None = None,
    adjust: str | None = None,
    simple: VectorLike | None = None,
    ref: VectorLike | None = None,
    level: NumberLike | None = None,
    infer: VectorLike | None = None,
    null: NumberLike | None = None,
    side: str | NumberLike | None = None,
) -> EmmGrid:
    """Contrasts among estimated marginal means.

    Parameters
    ----------
    object : EmmGrid
        The means.
    method : str or dict
        "eff" (from their average), "pairwise", "revpairwise", "trt.vs.ctrl", "trt.vs.ctrlk", "poly"
        or "consec"; or a vector of coefficients under each name.
    by, simple : vector of str, optional
        The variables within which to compare, or else those to compare. By default, as in `object`.
    name : str
        The heading of the labels.
    ref : vector, optional
        For "trt.vs.ctrl", the control's position or label. Several are averaged.
    type, adjust, level, infer, null, side
        As for `summary`. Pairs are adjusted by "tukey", and controls by "dunnettx".

    Examples
    --------
    >>> from rstyle.emmeans import emmeans
    >>> means = emmeans(lm("weight ~ group", data("PlantGrowth")), "group")
    >>> contrast(means, {"treated": c(-1, 0.5, 0.5)})
     contrast estimate    SE df t.ratio p.value
     treated    0.0615 0.241 27   0.255  0.8009
    """
    grid = first_grid(object, "contrast")
    if simple is not None:
        by = [each for each in grid.labels if each not in grid.regrouped(simple).by]
    grid = grid.regrouped(by)
    groups = families(grid.labels, grid.by)
    compared = {key: x.at(groups[0]) for key, x in grid.labels.items() if key not in grid.by}
    if len(groups[0]) < 2:
        raise RError("there is one mean in each family, so there is nothing to compare")
    if isinstance(listed := as_r(method), RList):
        coefficients, usual = _custom(listed, len(groups[0])), "none"
    else:
        method = match_arg(method, list(_USUAL_ADJUSTMENT), "method")
        coefficients, usual = _standard(method, _labels(compared), ref), _USUAL_ADJUSTMENT[method]
    if ref is not None and usual != "dunnettx":
        warn("'ref' is unused, since only the method 'trt.vs.ctrl' has a control")
    weights = np.array([each for _, each in coefficients])
    firsts = np.repeat([rows[0] for rows in groups], len(weights))
    is_balanced = np.allclose(weights.sum(axis=1), 0)
    scale = grid.scale.of_differences() if grid.scale and is_balanced else None
    settings = Settings((False, True), grid.settings.level, usual, grid.settings.type)
    return replace(
        grid,
        labels={name: text_vector([label for label, _ in coefficients] * len(groups))}
        | {key: grid.labels[key].at(firsts) for key in grid.by},
        linfct=np.vstack([weights @ grid.linfct[rows] for rows in groups]),
        offset=np.concatenate([weights @ grid.offset[rows] for rows in groups]),
        means=len(groups[0]),
        scale=scale,
        stuck_on=grid.scale.name if grid.scale and not scale else grid.stuck_on,
        heading="estimate",
        is_pairwise=usual == "tukey",
        settings=settings.changed(
            type=type, adjust=adjust, level=level, infer=infer, null=null, side=side
        ),
    )


def _labels(compared: Labels) -> list[str]:
    """A level that is a number follows its variable's name, and one with a sign is bracketed."""
    columns = []
    for name, cells in compared.items():
        texts = as_strings(cells)
        is_number = all(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", x) for x in texts)
        columns.append([name * is_number + text for text in texts])
    return [f"({x})" if re.search(r"[-+*/]", x) else x for x in map(" ".join, zip(*columns))]


def _custom(listed: RList, size: int) -> Coefficients:
    coefficients = [(name, doubles(each, "method")) for name, each in listed.items()]
    if not coefficients or not all(listed.keys()):
        raise RError("give each contrast a name, as in {'a - b': c(1, -1, 0)}")
    for name, each in coefficients:
        if len(each) != size or not np.isfinite(each).all():
            raise RError(f"contrast {name!r} needs {size} numbers, one for each mean")
    return coefficients


def _standard(method: str, labels: list[str], ref: object) -> Coefficients:
    size, unit = len(labels), np.eye(len(labels))
    if method == "eff":
        return [(f"{label} effect", row - 1 / size) for label, row in zip(labels, unit)]
    if method == "poly":
        return list(zip(_DEGREES, map(_in_whole_numbers, contr_poly(size).values.T)))
    if _USUAL_ADJUSTMENT[method] == "dunnettx":
        controls = _controls((size if method[-1] == "k" else 1) if ref is None else ref, labels)
        names = ",".join(labels[i] for i in controls)
        name, control = f"avg({names})" if controls[1:] else names, unit[controls].mean(axis=0)
        treated = (i for i in range(size) if i not in controls)
        return [(f"{labels[i]} - {name}", unit[i] - control) for i in treated]
    chosen = {
        "revpairwise": [(i, j) for i in range(size) for j in range(i)],
        "consec": [(j, i) for i, j in pairwise(range(size))],
    }.get(method) or combinations(range(size), 2)
    return [(f"{labels[i]} - {labels[j]}", unit[i] - unit[j]) for i, j in chosen]


def _controls(ref: object, labels: list[str]) -> list[int]:
    by_label = as_vector(ref).kind == "character"
    known = labels if by_label else [str(i + 1) for i in range(len(labels))]
    if not set() < set(as_strings(ref)) < set(known):
        raise RError(f"'ref' must be some, but not all, of {', '.join(known)}")
    return [known.index(each) for each in as_strings(ref)]


def _in_whole_numbers(column: np.ndarray) -> np.ndarray:
    ratios = [Fraction(x).limit_denominator(10**6) for x in column / np.abs(column).max()]
    multiple = math.lcm(*(ratio.denominator for ratio in ratios))
    return np.array([float(ratio * multiple) for ratio in ratios])


@generic_function
def pairs(x: object, *args: object, **kwargs: object) -> EmmGrid | None:
    """Compare each pair of means. Anything else goes to the `pairs` that draws scatterplots.

    Parameters
    ----------
    x : EmmGrid
        The means.

    Examples
    --------
    >>> from rstyle.emmeans import emmeans, pairs
    >>> pairs(emmeans(lm("breaks ~ wool", data("warpbreaks")), "wool"))
     contrast estimate   SE df t.ratio p.value
     A - B        5.78 3.54 52   1.634  0.1084
    """
    return graphics.pairs(x, *args, **kwargs)  # type: ignore[arg-type]


@pairs.register(EmmGrid)
@pairs.register(EmmList)
def _pairs(
    x: EmmGrid | EmmList, reverse: bool = False, *, adjust: str | None = None, **options: VectorLike
) -> EmmGrid:
    """`reverse` subtracts the earlier mean from the later. The rest is as for `contrast`."""
    method = "revpairwise" if flag(reverse, "reverse") else "pairwise"
    return contrast(x, method, adjust=adjust, **options)  # type: ignore[arg-type]
