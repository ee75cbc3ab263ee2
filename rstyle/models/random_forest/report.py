"""The printout of a forest, its trace as it grows, and the plot of its error."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.generics import plot
from rstyle.graphics import matplot
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core import ModelData
from rstyle.models.random_forest.result import ForestFit
from rstyle.models.trees.printing import as_c_prints
from rstyle.objects import Factor, Matrix, RList, Vector, report, to_matrix
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, TextLike

_LABEL_WIDTH = 35


@report.register
def _report(x: ForestFit, digits: int | None = None) -> str:
    def line(label: str, value: object) -> str:
        shown = format_number(value, digits) if isinstance(value, float) else value
        return f"{label:>{_LABEL_WIDTH}}: {shown}"

    def percent(share: float) -> str:
        return format_number(float(round_decimals(np.array([100 * share]), 2)[0]), digits)

    def rate(label: str, part: ForestFit | RList) -> list[str]:
        error, table = percent(part.err_rate.values[-1, 0]), report(part.confusion, digits)
        return [line(label, f"{error}%"), "Confusion matrix:", table]

    lines = ["", "Call:", f" {' '.join(x.call.lines())} "]
    sizes = {"Type of random forest": x.type, "Number of trees": x.ntree}
    lines += [f" {line(label, value)}" for label, value in sizes.items()]
    lines.append(line("No. of variables tried at each split", x.mtry))
    test = x.test if x.extras.test is not None and x.extras.test.y is not None else None
    if x.levels:
        lines += ["", *rate("OOB estimate of  error rate", x)]
        return "\n".join(lines + ([] if test is None else rate("Test set error rate", test)))
    lines += ["", line("Mean of squared residuals", float(x.mse.values[-1]))]
    lines.append(line("% Var explained", percent(x.rsq.values[-1])))
    if test is not None:
        lines.append(line("Test set MSE", float(round_decimals(test.mse.values[-1:], 2)[0])))
        lines.append(line("% Var explained", percent(test.rsq.values[-1])))
    return "\n".join(lines)


def tracer(
    do_trace: bool | NumberLike, training: ModelData, test: ModelData | None
) -> Callable[[int, np.ndarray], None] | None:
    """What prints the errors after every `do_trace` trees, if anything does."""
    if not (every := count(do_trace, "do_trace")):
        return None
    sides = [cases for cases in (training, test) if cases is not None and cases.y is not None]
    has_classes = isinstance(training.y, Factor)

    def trace(grown: int, errors: np.ndarray) -> None:
        if not grown:
            print(_class_heading(sides) if has_classes else _regression_heading(len(sides)))
        for tree, row in enumerate(errors, start=grown + 1):
            if tree % every:
                continue
            if has_classes:
                cells = ["".join(f"{as_c_prints(100 * e, '6.2f')}%" for e in side) for side in row]
                print(f"{tree:5d}: {'| '.join(cells[: len(sides)])}")
            else:
                print(f"{tree:4d} |" + "".join(map(_regression_cells, row[:, 0], sides)))

    return trace


def _class_heading(sides: list[ModelData]) -> str:
    numbers = "".join(f"{k + 1:7d}" for k in range(len(sides[0].classes.levels)))
    return f"ntree      OOB{numbers}" + f"|    Test{numbers}" * (len(sides) > 1)


def _regression_heading(sides: int) -> str:
    titles = ["      Out-of-bag   |", "       Test set    |"][:sides]
    return f"     |{''.join(titles)}\nTree |{'      MSE  %Var(y) |' * sides}"


@np.errstate(all="ignore")
def _regression_cells(mse: float, cases: ModelData) -> str:
    percent = 100 * mse / cases.numeric_response().var()
    return f" {as_c_prints(mse, '8.4g')} {as_c_prints(percent, '8.2f')} |"


@plot.register
def _plot(x: ForestFit, type: str = "l", main: TextLike | None = None, **pars: Any) -> Matrix:
    """A forest's error against its number of trees: out of bag, by class, and on any test rows.

    type, main, **pars
        As for `matplot`.
    """
    errors: Matrix | Vector = x.err_rate if x.levels else x.mse
    if x.test is not None and (tested := x.test["err.rate" if x.levels else "mse"]) is not None:
        titles = ["OOB", *x.levels, "Test", *x.levels]
        errors = Matrix(np.column_stack([errors.values, tested.values]), dimnames=[None, titles])
    main = call_site(plot).label("x", x) if main is None else main
    own: dict[str, Any] = {"type": type, "xlab": "trees", "ylab": "Error", "main": main}
    matplot(np.arange(1, x.ntree + 1), errors, **own | pars)
    return invisible(to_matrix(errors))
