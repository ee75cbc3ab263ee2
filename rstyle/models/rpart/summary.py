"""The long account of a tree: every node with its competing and surrogate splits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.base.atomic_write import write_text
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import round_decimals, round_significant
from rstyle.format.settings import settings
from rstyle.format.text import pad_all, widest
from rstyle.generics import summary
from rstyle.models.rpart.components import level_sides
from rstyle.models.rpart.report import size_line
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.printing import significant
from rstyle.numerics.rpart.records import Record
from rstyle.numerics.trees.sorted_columns import LEFT
from rstyle.objects import report
from rstyle.results import Result
from rstyle.typing import FileLike, NumberLike

_WIDEST_ALIGNED = 24


@dataclass(frozen=True, repr=False, eq=False)
class RpartSummary(Result):
    """A tree that prints at length. Its components are the tree's, as in R."""

    _fit: RpartFit
    _cp: float
    _digits: int | None

    r_class = "rpart"

    def component_names(self) -> tuple[str, ...]:
        return self._fit.component_names()

    def __getitem__(self, name: str) -> object:
        return self._fit[name]


@summary.register
def _summary(
    object: RpartFit,
    cp: NumberLike = 0,
    digits: NumberLike | None = None,
    file: FileLike | None = None,
) -> RpartSummary | None:
    """Every node of an rpart tree, with its competing and surrogate splits.

    cp : float
        Nodes under those of this complexity or less are left out.
    digits : int, optional
    file : str, optional
        A file to take the text instead.
    """
    result = RpartSummary(
        object, number(cp, "cp"), None if digits is None else count(digits, "digits")
    )
    if file is None:
        return result
    write_text(report(result) + "\n", file)
    return None


@report.register
def _report(x: RpartSummary, digits: int | None = None) -> str:
    fit, digits = x._fit, digits or x._digits or settings.digits
    lines = ["Call:", *fit.call.lines(), f"  {size_line(fit)}", "", report(fit.cptable, digits)]
    with np.errstate(all="ignore"):
        return "\n".join([*lines, *_importance_lines(fit), *_node_lines(fit, x._cp, digits), ""])


def _importance_lines(fit: RpartFit) -> list[str]:
    importance = fit.variable_importance
    if importance is None:
        return []
    percents = np.rint(100 * importance.values / importance.values.sum())
    shown = importance.with_values(percents).at(np.flatnonzero(percents > 0))
    return ["", "Variable importance", report(shown)] if len(shown) else []


def _node_lines(fit: RpartFit, cp: float, digits: int) -> Iterator[str]:
    nodes, complexities = fit.tree.nodes, fit.complexities
    shown = np.union1d([0], np.flatnonzero(complexities[nodes["parent"]] > cp))
    shown = shown[np.argsort(nodes["number"][shown])]
    rules, sizes = _rule_texts(fit, digits), fit.tree.sizes
    for index, account in zip(shown, fit.response.summaries(fit.tree, shown, digits)):
        node, complexity = nodes[index], complexities[index]
        heading = f"Node number {node['number']}: {sizes[index]} observations"
        if node["right"] and complexity >= cp:
            heading += f",    complexity param={significant(complexity, digits)[0]}"
        yield from ("", heading, f"{account} ")
        if node["right"] and complexity > cp:
            yield _children_line(node)
            yield from _split_lines(fit, node, rules, digits)


def _children_line(node: Record) -> str:
    left, right = node["left_stop"] - node["start"], node["right_stop"] - node["left_stop"]
    number, rest = 2 * node["number"], node["stop"] - node["right_stop"]
    line = f"  left son={number} ({left} obs) right son={number + 1} ({right} obs)"
    if rest:
        line += ", 1 observation remains" if rest == 1 else f", {rest} observations remain"
    return line


def _split_lines(fit: RpartFit, node: Record, rules: list[str], digits: int) -> Iterator[str]:
    first, rows = node["first_split"], node["stop"] - node["start"]
    primaries = slice(first, first + node["primaries"])
    records = fit.tree.splits.records[primaries]
    yield "  Primary splits:"
    columns = (
        _leads(fit, primaries, rules),
        significant(records["quality"], digits),
        records["count"],
    )
    for lead, quality, known in zip(*columns):
        yield f"{lead} improve={quality}, ({rows - known} missing)"
    if not node["surrogates"]:
        return
    surrogates = slice(primaries.stop, primaries.stop + node["surrogates"])
    records = fit.tree.splits.records[surrogates]
    yield "  Surrogate splits:"
    shares = (
        format_numbers(round_decimals(records[field], 3)) for field in ("quality", "adjusted")
    )
    for lead, agree, adjusted, used in zip(
        _leads(fit, surrogates, rules), *shares, records["count"]
    ):
        yield f"{lead} agree={agree}, adj={adjusted}, ({used} split)"


def _leads(fit: RpartFit, splits: slice, rules: list[str]) -> list[str]:
    names = pad_all(fit.predictors[v].name for v in fit.tree.splits.records["variable"][splits])
    texts = rules[splits] if widest(rules[splits]) > _WIDEST_ALIGNED else pad_all(rules[splits])
    return [f"      {name} {text}" for name, text in zip(names, texts)]


def _rule_texts(fit: RpartFit, digits: int) -> list[str]:
    """Every split in words, with the cuts of the whole tree padded to one width."""
    records = fit.tree.splits.records
    predictors = [fit.predictors[variable] for variable in records["variable"]]
    numeric = [index for index, predictor in enumerate(predictors) if not predictor.levels]
    cuts = pad_all(
        format_number(cut, digits)
        for cut in round_significant(records["cut"][numeric], digits).tolist()
    )
    texts = {
        index: f"< {cut} to the {'left, ' if records['below'][index] == LEFT else 'right,'}"
        for index, cut in zip(numeric, cuts)
    }
    return [
        texts.get(index)
        or f"splits as  {''.join('L-R'[side + 1] for side in level_sides(fit.tree, index, p))},"
        for index, p in enumerate(predictors)
    ]
