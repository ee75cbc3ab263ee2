"""How mgcv's `gam`, its summary and its tests of terms print."""

from collections.abc import Sequence

from rstyle.format.numbers import format_number, format_numbers, format_rounded
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.mgcv.anova import MgcvAnova
from rstyle.mgcv.result import MgcvFit
from rstyle.mgcv.summary import MgcvSummary
from rstyle.objects import Matrix, report
from rstyle.objects.labels import label_texts

_SMOOTH_TITLE = "Approximate significance of smooth terms:"
_EDF_PER_LINE = 7


@report.register
def _report_fit(x: MgcvFit, digits: int | None = None) -> str:
    lines = _heading(x)
    if x.design.smooths:
        edf = x.edf.values
        texts = format_numbers([round(edf[each.columns].sum(), 4) for each in x.design.smooths], 3)
        listed = "".join(
            text + (" " if place % _EDF_PER_LINE else "\n") for place, text in enumerate(texts, 1)
        )
        total = format_rounded(x.total_edf, 2)
        lines += ["", "Estimated degrees of freedom:", f"{listed} total = {total} "]
    else:
        lines.append(f"Total model degrees of freedom {format_number(x.total_edf)} ")
    score = format_number(x.minimum.trial.score)
    return "\n".join([*lines, "", f"{x.method} score: {score}     "])


@report.register
def _report_summary(
    x: MgcvSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    lines = _heading(x)
    if x.p_table is not None:
        table = _table_lines(x.p_table, digits, signif_stars, estimates=[0, 1])
        lines += ["", "Parametric coefficients:", *table]
    lines.append("")
    if x.s_table is not None:
        lines += [_SMOOTH_TITLE, *_table_lines(x.s_table, digits, signif_stars, estimates=[0])]
    criterion = x.sp_criterion.values[0]
    return "\n".join([
        *lines,
        "",
        f"R-sq.(adj) =  {x.r_sq:5.3g}   Deviance explained = {100 * x.dev_expl:4.3g}%",
        f"{x.method} = {criterion:6.5g}  Scale est. = {x.scale:<8.5g}  n = {x.n}",
    ])  # fmt: skip


@report.register
def _report_anova(x: MgcvAnova, digits: int | None = None) -> str:
    lines = _heading(x)
    if x.pTerms_table is not None:
        lines += ["", "Parametric Terms:", *_table_lines(x.pTerms_table, digits, False)]
    lines.append("")
    if x.s_table is not None:
        lines += [_SMOOTH_TITLE, *_table_lines(x.s_table, digits, False, estimates=[0, 1])]
    return "\n".join(lines)


def _heading(x: MgcvFit | MgcvSummary) -> list[str]:
    return [report(x.family), "Formula:", report(x.formula)]


def _table_lines(
    table: Matrix, digits: int | None, signif_stars: bool | None, estimates: Sequence[int] = ()
) -> list[str]:
    rows, columns = map(label_texts, table.dimnames)
    return statistics_lines(
        table.values,
        rows,
        columns,
        max(3, settings.digits - 3) if digits is None else int(digits),
        estimates=estimates,
        tests=[len(columns) - 2],
        signif_stars=signif_stars,
    )
