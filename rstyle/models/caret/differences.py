"""Paired tests of whether several models' resampled measures differ."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from rstyle.base import diff, format_, format_pval
from rstyle.base.arguments import text_vector
from rstyle.format.nan import quotient
from rstyle.format.settings import report_digits
from rstyle.generics import summary
from rstyle.models.caret.resamples import Resamples
from rstyle.models.core.p_values import two_sided
from rstyle.objects import Matrix, RList, Vector, as_vector, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import VectorLike

_ADJUSTMENT = "p-value adjustment: bonferroni "


@dataclass(frozen=True, repr=False, eq=False)
class Differences(Result):
    """`difs` has a matrix for each measure, with a column for each pair of models."""

    r_class = "diff.resamples"

    call: ModelCall
    difs: RList
    models: Vector
    metric: Vector


@diff.register  # type: ignore[arg-type]  # It gives a result, not numbers.
def _diff(x: Resamples, *, metric: VectorLike | None = None) -> Differences:
    """The result of `resamples` gives each pair's differences, for `summary` to test."""
    call = replace(model_call(_diff, x=x, metric=metric), function="diff.resamples")
    names = [f"{first}.diff.{second}" for first, second in combinations(x.models, 2)]
    first, second = np.triu_indices(len(x.models), 1)
    tables = {name: x.by_model(name) for name in x.chosen(metric)}
    difs = {k: Matrix((v[first] - v[second]).T, dimnames=[None, names]) for k, v in tables.items()}
    return Differences(call, RList(difs), x.models, text_vector(tables))


@report.register
def _report(x: Differences, digits: int | None = None) -> str:
    lines = [f"\nCall:\n{x.call}\n", f"Models: {', '.join(x.models)} "]
    lines += [f"Metrics: {', '.join(x.metric)} ", f"Number of differences: {x.difs[0].shape[1]} "]
    return "\n".join([*lines, _ADJUSTMENT])


@dataclass(frozen=True, repr=False, eq=False)
class DifferenceTests(Result):
    """For each measure, `table` has mean differences above its diagonal and p-values below."""

    r_class = "summary.diff.resamples"

    call: ModelCall
    table: RList


@summary.register
def _summary(object: Differences, digits: int | None = None) -> DifferenceTests:
    call = model_call(_summary, object=object, digits=digits)
    size, models, tables = len(object.models), list(object.models), {}
    first, second = np.triu_indices(size, 1)
    for name, difs in object.difs.items():
        counts, means = np.sum(~np.isnan(difs.values), axis=0), np.nanmean(difs.values, axis=0)
        t = quotient(means, np.nanstd(difs.values, axis=0, ddof=1) / np.sqrt(counts))
        p = np.minimum(len(t) * np.array(list(map(two_sided, t, counts - 1))), 1)
        cells = np.full((size, size), "", dtype=np.object_)
        cells[first, second] = as_vector(format_(means, digits=report_digits(digits))).values
        cells[second, first] = as_vector(format_pval(p, digits=report_digits(digits))).values
        tables[name] = Matrix(cells, "character", [models, models])
    return DifferenceTests(replace(call, function="summary.diff.resamples"), RList(tables))


@report.register
def _report_tests(x: DifferenceTests, digits: int | None = None) -> str:
    lines = [
        f"\nCall:\n{x.call}\n\n{_ADJUSTMENT}",
        "Upper diagonal: estimates of the difference",
        "Lower diagonal: p-value for H0: difference = 0\n",
    ]
    tables = (f"{name} \n{report(table, quote=False)}\n" for name, table in x.table.items())
    return "\n".join([*lines, *tables])
