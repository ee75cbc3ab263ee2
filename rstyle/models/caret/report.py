"""The printout of `train`, its plot, and its resampled confusion matrix."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number, number_label
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.format.text import pad_all
from rstyle.formulas.model_terms import names_in
from rstyle.generics import plot
from rstyle.graphics import legend, lines
from rstyle.graphics.page.settings import inline_only
from rstyle.models.caret.result import Trained
from rstyle.models.core import FormulaData
from rstyle.models.evaluation import confusionMatrix
from rstyle.objects import Frame, Matrix, Table, as_vector, report
from rstyle.objects.storage import text_array
from rstyle.results import Result

_SIZES_LISTED = 6
_RULES = {"oneSE": " the one SE rule", "tolerance": " a tolerance rule"}


@report.register
def _report(x: Trained, digits: int | None = None) -> str:
    control, shown = x.settings, [f"{x.declaration.label} \n", *_sizes(x), ""]
    if x.preProcess is None:
        shown.append("No pre-processing")
    else:
        used = ((x.preProcess.title(name), len(of)) for name, of in x.preProcess.columns.items())
        steps = ", ".join(f"{title} ({size})" for title, size in used if size)
        shown.append(_wrapped(f"Pre-processing: {steps}") + " ")
    sizes = [str(len(rows)) for rows in x.control["index"]]
    if control.method != "oob":
        shown.append(f"Resampling: {control.description(len(sizes))} ")
    if control.method not in ("oob", "none"):
        listed = sizes[:_SIZES_LISTED] + ["..."] * (len(sizes) >= _SIZES_LISTED)
        shown.append(f"Summary of sample sizes: {', '.join(listed)} ")
    if control.sampling is not None:
        prior = " prior to pre-processing" * (x.preProcess is not None)
        shown.append(f"Addtional sampling using {control.sampling}-sampling{prior}\n")
    return "\n".join(shown + (_results(x, digits) if len(x.results) else []))


def _sizes(x: Trained) -> list[str]:
    training, levels = x.training, x.pipeline.levels
    predictors = len(training.variables)
    if isinstance(training, FormulaData):
        predictors = len(names_in(training.terms.formula.rhs))
    rows, columns, classes = pad_all(map(str, (len(training), predictors, len(levels))), "right")
    # caret compares the padded count with "1" as text, so it seldom writes the plural.
    shown = [f"{rows} samples", f"{columns} predictor{'s' * (columns > '1')}"]
    listed = ", ".join(f"'{level}'" for level in levels)
    return shown + [f"{classes} classes: {listed} "] * bool(levels)


def _varying(x: Trained) -> list[str]:
    parameters = (name for name in x.results.columns if name in x.declaration.parameters)
    return [name for name in parameters if x.results[name].nunique() > 1]


def _results(x: Trained, digits: int | None) -> list[str]:
    varying = _varying(x)
    table = Frame(x.results.to_pandas().sort_values(varying)[[*varying, *x.perfNames]])
    cells = [text_array(as_vector(format_(each, digits=digits))) for _, each in table.vectors()]
    matrix = Matrix(np.column_stack(cells), "character", [[""] * len(table), table.columns])
    shown = [f"Resampling results{' across tuning parameters' * bool(varying)}:\n"]
    shown += [report(matrix, quote=False, print_gap=2), ""]

    values = {name: format_(cells, digits=digits)[0] for name, cells in x.bestTune.vectors()}
    held = [
        f"Tuning parameter '{name}' was held constant at a value of {values[name]}"
        for name in values
        if name not in varying and name != "parameter"
    ]
    shown += [_wrapped("\n".join(held))] * bool(held)
    if varying:
        rule = x.settings.selectionFunction
        usual = f"the {'largest' if x.maximize else 'smallest'} value"
        how = " a custom selection rule" if callable(rule) else _RULES.get(rule, usual)
        *others, last = (f"{name} = {value}" for name, value in values.items())
        chosen = f"s used for the model were {', '.join(others)} and {last}"
        shown.append(_wrapped(f"{x.metric} was used to select the optimal model using {how}."))
        shown.append(
            _wrapped(f"The final value{chosen if others else f' used for the model was {last}'}.")
        )
    return shown


def _wrapped(text: str) -> str:
    """caret breaks a long text before the last blank but one that fits on the line."""
    pieces = []
    while len(text) > settings.width:
        blanks = [found.start() for found in re.finditer(r"\s", text[: settings.width])]
        if len(blanks) < 2 or not blanks[-2]:
            break
        pieces.append(text[: blanks[-2]])
        text = text[blanks[-2] :]
    return "\n".join([*pieces, text])


@plot.register
def _plot(x: Trained, *, metric: str | None = None, **graphical: Any) -> None:
    """The result of `train` shows a measure against one parameter, in a line for each other.

    metric : str, optional
        By default, the one that chose the model.
    """
    metric = match_arg(metric or x.metric, list(x.perfNames), "metric")
    varying = sorted(_varying(x), key=lambda name: -x.results[name].nunique())
    if not varying:
        raise RError("There are no tuning parameters with more than 1 value.")
    across, *others = varying
    titles, results = x.declaration.parameters, x.results.to_pandas().sort_values(across)
    resampling = x.settings.description(len(x.control["index"])).partition(" (")[0]
    labels = {"xlab": titles[across], "ylab": f"{metric} ({resampling})"}
    plot(doubles(results[across]), doubles(results[metric]), type="n", **labels | graphical)
    groups = list(results.groupby(others)) if others else [((), results)]
    colours = 2 + (np.arange(len(groups)) + 2) % 7
    for (_, rows), colour in zip(groups, colours):
        style = {"type": "o", "col": colour} | inline_only(graphical)
        lines(doubles(rows[across]), doubles(rows[metric]), **style)
    if others:
        keys = [", ".join(map(format_number, key)) for key, _ in groups]
        title = ", ".join(titles[name] for name in others)
        corner = "bottomright" if x.maximize else "topright"
        legend(corner, legend=keys, title=title, col=colours, lty=1, pch=1, cex=0.8, bty="n")


@dataclass(frozen=True, repr=False, eq=False)
class ResampledConfusion(Result):
    """The confusion matrix of the chosen candidate, over all the resamples."""

    r_class = "confusionMatrix.train"

    table: Table
    norm: str
    text: str


@confusionMatrix.register  # type: ignore[arg-type]  # It gives a table without statistics.
def _resampled(data: Trained, norm: str = "overall") -> ResampledConfusion:
    """The result of `train` gives its held-out predictions' table.

    norm : {"overall", "average", "none"}
        Percentages, the mean counts in a resample, or the total counts.
    """
    if data.confusion is None:
        raise RError("this needs a classifier that was resampled, other than by LOOCV")
    norm, totals = match_arg(norm, ("overall", "average", "none"), "norm"), data.confusion.sum(0)
    divisor, entries = {
        "overall": (totals.sum() / 100, "percentual average cell counts across resamples"),
        "average": (len(data.confusion), "average cell counts across resamples"),
        "none": (1, "un-normalized aggregated counts"),
    }[norm]
    levels, title = data.pipeline.levels, data.settings.description(len(data.control["index"]))
    table = Table(totals / divisor, "double", [levels, levels], ["Prediction", "Reference"])
    return ResampledConfusion(
        table, norm, f"{title} Confusion Matrix \n\n(entries are {entries})\n"
    )


@report.register
def _report_confusion(x: ResampledConfusion, digits: int | None = None) -> str:
    counts = x.table.values
    accuracy = number_label(float(round_decimals(counts.trace() / counts.sum(), 4)))
    rounded = x.table.with_values(round_decimals(counts, 1 if digits is None else digits))
    return f"{x.text}\n{report(rounded)}\n\n Accuracy (average) : {accuracy}\n"
