"""The printout of a `tree`, and its summary."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, text_vector
from rstyle.format.nan import mark_undefined
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.generics import deviance, residuals, summary
from rstyle.models.core import Call
from rstyle.models.tree.result import TreeFit
from rstyle.models.tree.scores import misclass_tree
from rstyle.models.trees.printing import joined_rows, node_listing, significant
from rstyle.objects import Factor, Vector, report
from rstyle.results import Result
from rstyle.typing import NumberLike


@report.register
def _tree(
    x: TreeFit, digits: int | None = None, *, pretty: NumberLike | None = 0, spaces: NumberLike = 2
) -> str:
    digits, nodes = digits or max(settings.digits - 3, 1), x.nodes
    legend, values = "node), split, n, deviance, yval", value_texts(x, digits)
    if x.levels:
        shares = joined_rows(format_numbers(x.grown.shares.ravel(), digits), len(x.levels), " ")
        legend, values = f"{legend}, (yprob)", [f"{v} ( {row} )" for v, row in zip(values, shares)]
    sizes = [format_number(size, 15) for size in round_decimals(nodes["weight"], 2).tolist()]
    columns = x.conditions(level_length(pretty)), sizes, significant(nodes["risk"], digits), values
    return node_listing(nodes, legend, count(spaces, "spaces"), *columns)


def value_texts(fit: TreeFit, digits: int) -> list[str]:
    """Each node's class or mean."""
    values = fit.nodes["value"]
    return [fit.levels[int(v)] for v in values] if fit.levels else significant(values, digits)


def level_length(pretty: NumberLike | None) -> int | None:
    """What `pretty` asks of a factor's levels, for `level_names`."""
    return None if pretty is None else 4 if pretty is True else count(pretty, "pretty")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TreeSummary(Result):
    """A tree's size and errors. `used` is there if some predictors are not."""

    call: Call
    type: str
    used: Factor | None
    size: int
    df: float
    dev: float
    residuals: Vector | None
    misclass: Vector | None

    r_class = "summary.tree"

    def component_names(self) -> tuple[str, ...]:
        names = ("call", "type", "used", "size", "df", "dev", "residuals", "misclass")
        return tuple(name for name in names if getattr(self, name) is not None)


@summary.register
def _summary(object: TreeFit) -> TreeSummary:
    """A tree's variables, leaves, residual deviance, and residuals or misclassifications."""
    fit, weight = object, float(object.nodes["weight"][0])
    used = list(dict.fromkeys(fit.nodes["variable"][~fit.is_leaf].tolist()))
    names, leaves = fit.frame["var"].cat.categories, int(fit.is_leaf.sum())
    return TreeSummary(
        call=fit.call,
        type=f"\n{'Classification' if fit.levels else 'Regression'} tree:\n",
        used=None
        if len(used) == len(fit.predictors)
        else Factor.of(np.array(used, int) + 1, list(names)),
        size=leaves,
        df=weight - leaves,
        dev=deviance(fit),
        residuals=None if fit.levels else residuals(fit),
        misclass=Vector(np.array([misclass_tree(fit), weight])) if fit.levels else None,
    )


@report.register
def _summary_report(x: TreeSummary, digits: int | None = None) -> str:
    digits = digits or max(settings.digits - 3, 3)

    def ratio(part: float, whole: float, own_digits: int | None) -> str:
        with np.errstate(all="ignore"):
            share = significant(mark_undefined(np.divide([part], whole)), digits)[0]
        shown = format_number(part) if own_digits is None else significant(part, own_digits)[0]
        return f"{share} = {shown} / {format_number(whole)} "

    lines = [x.type + "\n".join(x.call.lines())]
    if x.used is not None:
        lines += ["Variables actually used in tree construction:", report(text_vector(x.used))]
    lines += [
        f"Number of terminal nodes:  {x.size} ",
        f"Residual mean deviance:  {ratio(x.dev, x.df, digits)}",
    ]
    if x.misclass is not None:
        wrong, weight = x.misclass.values
        return "\n".join([*lines, f"Misclassification error rate: {ratio(wrong, weight, None)}"])
    spread = report(summary(x.residuals, digits=digits), digits)
    return "\n".join([*lines, "Distribution of residuals:", spread])
