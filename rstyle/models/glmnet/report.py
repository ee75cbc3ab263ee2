"""The printouts of a path and of its cross-validation."""

import numpy as np

from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals, round_significant, zap_small
from rstyle.format.settings import report_digits, settings
from rstyle.models.core import Call
from rstyle.models.glmnet.cv_result import CvGlmnetFit
from rstyle.models.glmnet.result import GlmnetFit
from rstyle.objects import report


@report.register
def _report(x: GlmnetFit, digits: int | None = None) -> str:
    columns = {
        "Df": x.df.values,
        "%Dev": round_decimals(100 * x.path.dev_ratios, 2),
        "Lambda": round_significant(x.path.lambdas, report_digits(digits)),
    }
    steps = [str(step + 1) for step in range(len(x.path.lambdas))]
    return _heading(x.call) + _table(columns, steps, max(settings.digits - 2, 3))


@report.register
def _report_cv(x: CvGlmnetFit, digits: int | None = None) -> str:
    steps = np.array(x.chosen_steps)
    columns = {
        "Lambda": x.lambda_.values[steps],
        "Index": steps + 1,
        "Measure": x.cvm.values[steps],
        "SE": x.cvsd.values[steps],
        "Nonzero": x.nzero.values[steps],
    }
    table = _table(columns, ["min", "1se"], report_digits(digits))
    return f"{_heading(x.call)}Measure: {x.name.item()} \n\n{table}"


def _heading(call: Call) -> str:
    return f"\nCall:  {' '.join(call.lines())} \n\n"


def _table(columns: dict[str, np.ndarray], rows: list[str], digits: int) -> str:
    texts = [format_numbers(zap_small(values, digits), digits) for values in columns.values()]
    return "\n".join(matrix_lines(texts, rows, list(columns)))
