"""A test's printout, and its row in a data frame."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rstyle.base.text.strings import strwrap
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.generics import glance, residuals, tidy
from rstyle.inference.result import HypothesisTest
from rstyle.objects import report
from rstyle.objects.labels import label_texts

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


@report.register
def _(x: HypothesisTest, digits: int | None = None) -> str:
    digits = settings.digits if digits is None else int(digits)
    lines = ["", *strwrap(x.method, prefix="\t"), "", f"data:  {x.data_name}"]
    lines.extend(strwrap(", ".join(_figures(x, digits))))
    lines += _hypothesis(x, digits)
    if x.conf_int is not None:
        percent = format_number(100 * x.conf_int.attributes["conf.level"])
        ends = format_numbers(x.conf_int.values, digits)
        width = max(map(len, ends))
        lines += [
            f"{percent} percent confidence interval:",
            f" {ends[0]:>{width}} {ends[1]:>{width}}",
        ]
    if x.estimate is not None:
        lines += ["sample estimates:", report(x.estimate, digits)]
    return "\n".join([*lines, ""])


def _figures(x: HypothesisTest, digits: int) -> Iterator[str]:
    for part in (x.statistic, x.parameter):
        if part is not None:
            texts = format_numbers(part.values, max(1, digits - 2))
            if part.values.dtype.kind == "i":
                texts = list(map(str, part.values))
            yield from (
                f"{name} = {text.strip()}" for name, text in zip(label_texts(part.names), texts)
            )
    (p,) = format_p_values([x.p_value], max(1, digits - 3))
    yield f"p-value {p}" if p.startswith("<") else f"p-value = {p.replace('NaN', 'NA')}"


def _hypothesis(x: HypothesisTest, digits: int) -> Iterator[str]:
    if x.alternative is None:
        return
    null = x.null_value
    if null is not None and len(null) == 1:
        (tested,) = label_texts(null.names)
        claim = f"true {tested} is {_RELATIONS[x.alternative]} {format_number(float(null[0]))}"
        yield f"alternative hypothesis: {claim}"
        return
    yield f"alternative hypothesis: {x.alternative}"
    if null is not None:
        yield from ("null values:", report(null, digits))


@residuals.register
def _(object: HypothesisTest) -> Any:
    return object.residuals


@tidy.register
@glance.register
def _(x: HypothesisTest) -> pd.DataFrame:
    estimates = [] if x.estimate is None else x.estimate.values.tolist()
    row: dict[str, Any] = {}
    if len(estimates) == 1:
        row["estimate"] = estimates[0]
    elif len(estimates) == 2 and x.stderr is not None:
        row["estimate"] = estimates[0] - estimates[1]
    if len(estimates) > 1:
        row |= {f"estimate{number}": value for number, value in enumerate(estimates, 1)}
    if x.statistic is not None:
        row["statistic"] = x.statistic.values[0]
    row["p_value"] = float(x.p_value)
    if x.parameter is not None:
        row["parameter"] = x.parameter.values[0]
    if x.conf_int is not None:
        row["conf_low"], row["conf_high"] = x.conf_int.values
    row["method"] = " ".join(x.method.split())
    if x.alternative is not None:
        row["alternative"] = x.alternative
    return pd.DataFrame([row])
