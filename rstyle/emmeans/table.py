"""The frame that a summary is, and how it prints: by families, to few digits, over its notes."""

from typing import ClassVar, NamedTuple, Self

import numpy as np

from rstyle.base.arguments import flag
from rstyle.base.text.options import getOption, options
from rstyle.emmeans.result import families
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals, round_significant, zap_small
from rstyle.format.settings import settings
from rstyle.format.text import pad_all
from rstyle.objects import Factor, Frame, RList, Vector, report
from rstyle.objects.printing import column_texts
from rstyle.objects.protocol import extract
from rstyle.objects.rlist import Tabular

_FEWEST_DIGITS = 3


class Layout(NamedTuple):
    """`estimate` names the column of the estimates. `is_exact` asks for all the usual digits."""

    estimate: str
    by: tuple[str, ...]
    notes: tuple[str, ...]
    is_exact: bool = False


class EmmSummary(Frame, Tabular):
    """A frame of estimates."""

    _metadata: ClassVar[list[str]] = ["layout"]
    layout = Layout("", (), ())
    r_class = ("summary_emm", "data.frame")

    @classmethod
    def laid_out(cls, frame: Frame, layout: Layout) -> Self:
        table = cls(frame)
        table.layout = layout
        return table

    def __copy__(self) -> Self:
        return self.laid_out(self.copy(), self.layout)

    def tabulated(self) -> Self:
        return self.laid_out(self.copy(), self.layout._replace(is_exact=True))


@extract.register
def _extract(x: EmmSummary, key: object, drop: bool) -> object:
    """As in R, some rows keep the notes but not the families, and some columns keep neither."""
    part = extract(Frame(x), key, drop)
    is_whole = isinstance(part, Frame) and part.columns.equals(x.columns)
    return x.laid_out(part, x.layout._replace(by=())) if is_whole else part


def emm_options(*, opt_digits: bool = True) -> None:
    """With `opt_digits=False`, show all the usual digits and not just those that are precise.

    >>> emm_options(opt_digits=False)
    """
    options(emmeans=RList({"opt.digits": flag(opt_digits, "opt_digits")}))


@report.register
def _report(x: EmmSummary, digits: int | None = None) -> str:
    cells, (estimate, by, notes, is_exact) = dict(x.vectors()), x.layout
    if not len(x) or not {estimate, "SE", *by} <= cells.keys():
        return report(Frame(x), digits)
    chosen = dict((getOption("emmeans") or {}).items())
    if digits is None and not is_exact and chosen.get("opt.digits", True):
        digits = _precise_digits(cells[estimate].values, cells["SE"].values)
        cells["SE"] = Vector(round_significant(cells["SE"].values, _FEWEST_DIGITS))
    for name in list(cells)[list(cells).index(estimate) :]:
        if getattr(cells[name], "kind", None) == "double":
            cells[name] = Vector(zap_small(cells[name].values, settings.digits))
    texts = {name: _texts(name, column, digits) for name, column in cells.items()}
    texts[estimate] = ["nonEst" if text.strip() == "NA" else text for text in texts[estimate]]
    columns = []
    for name in (name for name in cells if name not in by):
        is_number = isinstance(cells[name], Vector) and cells[name].kind in ("double", "integer")
        columns.append(pad_all([name, *texts[name]], "right" if is_number else "left"))
    lines = []
    for rows in families(cells, by, sort=True):
        title = ", ".join(f"{name} = {texts[name][rows[0]]}" for name in by)
        body = [[column[row + 1] for row in rows] for column in columns]
        block = matrix_lines(body, [""] * len(rows), [column[0] for column in columns])
        lines += [f"{title}:"] * bool(by) + block + [""]
    return "\n".join([*lines, *notes])


def _precise_digits(estimates: np.ndarray, errors: np.ndarray) -> int:
    """Enough digits to tell apart the ends of the narrowest interval of two standard errors."""
    widths = 4 * errors / np.where(errors > 0, np.abs(estimates) + 2 * errors, np.nan)
    narrowest = widths[widths > 1e-8].min(initial=1.0)
    return max(_FEWEST_DIGITS, round(1.51 - np.log10(narrowest)))


def _texts(name: str, cells: Vector | Factor, digits: int | None) -> list[str]:
    if isinstance(cells, Factor) or cells.kind == "character":
        return column_texts(cells)
    if name == "p.value":
        return [
            "<0.0001" if p < 1e-4 else "NA" if np.isnan(p) else f"{p:.4f}" for p in cells.values
        ]
    if name in ("t.ratio", "z.ratio"):
        return format_numbers(round_decimals(cells.values, 3), nsmall=3, scipen=100)
    return pad_all(column_texts(cells, digits), "right")
