"""gmodels' `CrossTable`: counts with their proportions, in a ruled grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from rstyle.base import anyNA
from rstyle.base.arguments import count, flag
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.frames import prop_table, table
from rstyle.inference.counts.chisq_test import chisq_test
from rstyle.inference.counts.fisher_test import fisher_test
from rstyle.inference.counts.mcnemar_test import mcnemar_test
from rstyle.objects import Matrix, RList, as_r
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import call_site
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike, NumberLike, VectorLike

declare_topic(__name__, "Hypothesis tests", packages=["gmodels"], invisible=["CrossTable"])

_RULE = "-" * 60
_SIDES = {"ts": "two.sided", "tl": "less", "gt": "greater"}
_IN_SPSS = {
    "N": "Count",
    "Expected N": "Expected Values",
    "N / Row Total": "Row Percent",
    "N / Col Total": "Column Percent",
    "N / Table Total": "Total Percent",
}
_CLAIMS = {"ts": "not equal to", "tl": "less than", "gt": "greater than"}


class _Measure(NamedTuple):
    """A line of each cell, and what goes with it in the margins."""

    title: str
    cells: np.ndarray
    of_rows: np.ndarray | None = None
    of_columns: np.ndarray | None = None


def CrossTable(
    x: VectorLike | MatrixLike,
    y: VectorLike | None = None,
    digits: NumberLike = 3,
    max_width: NumberLike = 5,
    expected: bool = False,
    prop_r: bool = True,
    prop_c: bool = True,
    prop_t: bool = True,
    prop_chisq: bool = True,
    chisq: bool = False,
    fisher: bool = False,
    mcnemar: bool = False,
    *,
    missing_include: bool = False,
    format: str = "SAS",
    dnn: VectorLike | None = None,
) -> RList:
    """Print a table of counts with proportions in each cell, as in gmodels.

    Parameters
    ----------
    x, y : vector or factor
        The rows and the columns. `x` alone may be a table, or one variable.
    digits : int
        The decimals.
    max_width : int
        For one variable, the most levels on a line.
    expected, prop_r, prop_c, prop_t, prop_chisq : bool
        Whether cells show the expected count, their share of the row, of the column and of the
        table, and their contribution to the chi-squared statistic.
    chisq, fisher, mcnemar : bool
        The tests to add. `expected` brings the first.
    missing_include : bool
        With True, an NA is an error, as it is in R.
    format : {"SAS", "SPSS"}
        Proportions, or percentages.
    dnn : two str, optional
        The names of the variables.

    Returns
    -------
    RList
        The counts `t`, their proportions and the tests, invisibly.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> crossed = CrossTable(mtcars.am, mtcars.vs, prop_chisq=False)  # doctest: +ELLIPSIS
    <BLANKLINE>
    ...
    Column Total |        18 |        14 |        32 |
                 |     0.562 |     0.438 |           |
    ...
    """
    decimals, given = count(digits, "digits"), as_r(x)
    is_spss = match_arg(format, ["SAS", "SPSS"], "format") == "SPSS"
    if flag(missing_include, "missing_include") and (anyNA(given) or (y is not None and anyNA(y))):
        raise RError("CrossTable cannot count NA; give it a level of its own first")
    if y is not None:
        site = call_site(CrossTable)
        counts: Matrix = table(x=given, y=y)
        titles = [site.label("x", x) or "x", site.label("y", y) or "y"]
    else:
        counts = given if isinstance(given, Matrix) else table(given)
        titles = list(counts.titles or ["", ""])
    if counts.ndim > 2 or not counts.values.sum() > 0:
        raise RError("CrossTable needs one or two variables, with at least one complete case")
    if counts.ndim == 1:
        counts = Matrix(counts.values[None], counts.kind, [None, counts.dimnames[0]])
        lines = _one_way(counts, decimals, count(max_width, "max_width", least=1), is_spss)
        print(*lines, sep="\n")
        return RList(_proportions(counts))
    if dnn is not None and len(titles := as_strings(dnn)) != 2:
        raise RError("'dnn' must have a name for each of the two variables")
    shown = [expected, prop_chisq, prop_r, prop_c, prop_t]
    measures = [
        each for each, wanted in zip(_measures(counts.values), shown) if flag(wanted, each.title)
    ]
    tests = _tests(
        counts, flag(chisq, "chisq") or expected, flag(fisher, "fisher"), flag(mcnemar, "mcnemar")
    )
    print(
        *_heading([each.title for each in measures], counts.values.sum(), is_spss),
        *_two_way(counts, titles, measures, decimals, is_spss),
        "",
        " ",
        *_test_lines(tests),
        *(_sparseness(counts.values) if is_spss and len(tests) else ()),
        sep="\n",
    )
    return RList(_proportions(counts) | dict(tests.items()))


def _proportions(counts: Matrix) -> dict[str, object]:
    margins = {"prop.row": 1, "prop.col": 2, "prop.tbl": None}
    return {"t": counts} | {name: prop_table(counts, margin) for name, margin in margins.items()}


def _measures(counts: np.ndarray) -> list[_Measure]:
    rows, columns, total = counts.sum(1), counts.sum(0), counts.sum()
    expected = np.outer(rows / total, columns)
    with np.errstate(invalid="ignore"):
        return [
            _Measure("Expected N", expected),
            _Measure("Chi-square contribution", (counts - expected) ** 2 / expected),
            _Measure("N / Row Total", counts / rows[:, None], of_rows=rows / total),
            _Measure("N / Col Total", counts / columns, of_columns=columns / total),
            _Measure("N / Table Total", counts / total),
        ]


def _heading(titles: Sequence[str], total: float, is_spss: bool) -> list[str]:
    names = [_IN_SPSS.get(title, title) if is_spss else title for title in ["N", *titles]]
    edge, key, gap = f"|{'-' * 25}|", (f"| {x:>23} |" for x in names), ["", " "][: 2 - is_spss]
    observations = f"Total Observations in Table:  {format_number(total)} "
    return [*gap, "   Cell Contents", edge, *key, edge, *gap, observations, *gap]


def _sparseness(counts: np.ndarray) -> Iterator[str]:
    expected = _measures(counts)[0].cells
    yield f"       Minimum expected frequency: {format_number(expected.min())} "
    if few := int((expected < 5).sum()):
        share = format_number(100 * few / expected.size)
        yield f"Cells with Expected Frequency < 5: {few} of {expected.size} ({share}%)"
    yield ""


def _ruled(margin: str, cells: Sequence[str], width: int) -> str:
    return f"{margin} | " + "".join(f"{cell:>{width}} | " for cell in cells)


def _fixed(values: Sequence[float] | np.ndarray, decimals: int) -> list[str]:
    return ["NaN" if x != x else f"{x:.{decimals}f}" for x in values]


def _figures(
    values: Sequence[float] | np.ndarray, decimals: int, is_spss: bool, are_shares: bool = False
) -> list[str]:
    """SPSS's shares are percentages, and its other figures leave room for the sign."""
    if not is_spss:
        return _fixed(values, decimals)
    shown = np.multiply(values, 100) if are_shares else values
    return [text + ("%" if are_shares else " ") for text in _fixed(shown, decimals)]


def _headings(levels: list[str], is_spss: bool) -> list[str]:
    return [f"{x:>{max(map(len, levels))}} " for x in levels] if is_spss else levels


def _cell_width(levels: Sequence[str], counts: np.ndarray, decimals: int) -> int:
    return max(decimals + 2, len("Row Total"), len(f"{counts.max():.0f}"), *map(len, levels))


def _one_way(counts: Matrix, decimals: int, most: int, is_spss: bool) -> Iterator[str]:
    levels, values = label_texts(counts.dimnames[1]), counts.values[0]
    width = _cell_width(levels, values, decimals)
    levels = _headings(levels, is_spss)
    yield from _heading(["N / Row Total" if is_spss else "N / Table Total"], values.sum(), is_spss)
    for start in range(0, len(levels), most):
        part, margin = slice(start, start + most), " " * width
        rule = f"{margin} |" + f"{'-' * (width + 2)}|" * len(levels[part])
        yield from (_ruled(margin, levels[part], width), rule)
        yield _ruled(margin, _figures(values[part], 0, is_spss), width)
        shares = _figures(values[part] / values.sum(), decimals, is_spss, are_shares=True)
        yield from (_ruled(margin, shares, width), rule, *["", ""] * (not is_spss))
    yield from ("", " ")


def _two_way(
    counts: Matrix,
    titles: Sequence[str],
    measures: Sequence[_Measure],
    decimals: int,
    is_spss: bool,
) -> Iterator[str]:
    rows, columns = (
        [pattern.format(i + 1) for i in range(size)] if names is None else label_texts(names)
        for names, size, pattern in zip(counts.dimnames, counts.shape, ("[{},]", "[,{}]"))
    )
    values, margin = counts.values, max(len("Column Total"), len(titles[0]), *map(len, rows))
    width = _cell_width(columns, values, decimals)
    columns, figures = _headings(columns, is_spss), partial(_figures, is_spss=is_spss)
    rule = f"{'-' * (margin + 1)}|" + f"{'-' * (width + 2)}|" * (len(columns) + 1)

    def line(label: str, cells: Sequence[str]) -> str:
        return _ruled(label.rjust(margin), cells, width)

    yield f"{'':{margin}} | {titles[1]} "
    yield from (line(titles[0], [*columns, "Row Total"]), rule)
    for i, name in enumerate(rows):
        yield line(name, figures([*values[i], values[i].sum()], 0))
        for each in measures:
            row = [*each.cells[i], *(() if each.of_rows is None else each.of_rows[[i]])]
            cells = figures(row, decimals, are_shares=each.title.startswith("N /"))
            yield line("", cells + [""] * (each.of_rows is None))
        yield rule
    yield line("Column Total", figures([*values.sum(0), values.sum()], 0))
    for each in measures:
        if each.of_columns is not None:
            yield line("", [*figures(each.of_columns, decimals, are_shares=True), ""])
    yield rule


def _tests(t: Matrix, chisq: bool, fisher: bool, mcnemar: bool) -> RList:
    found, is_two_by_two = {}, t.shape == (2, 2)
    if chisq:
        found["chisq"] = chisq_test(t, correct=False)
        if is_two_by_two:
            found["chisq.corr"] = chisq_test(t)
    for key in list(_SIDES)[: 3 if is_two_by_two else 1] if fisher else ():
        found[f"fisher.{key}"] = fisher_test(t, alternative=_SIDES[key])
    if mcnemar:
        found["mcnemar"] = mcnemar_test(t, correct=False)
        if is_two_by_two:
            found["mcnemar.corr"] = mcnemar_test(t)
    return RList({name: replace(test, data_name="t") for name, test in found.items()})


def _test_lines(tests: RList) -> Iterator[str]:
    if "chisq" in tests:
        yield from ("Statistics for All Table Factors", "", "")
    for name in ("chisq", "mcnemar"):
        if name in tests:
            for test in (x for key, x in tests.items() if key.startswith(name)):
                statistic, df, p = _numbers(test.statistic, test.parameter, test.p_value)
                yield from (f"{test.method} ", _RULE)
                yield from (f"Chi^2 =  {statistic}     d.f. =  {df}     p =  {p} ", "")
            yield from ["", " "][f"{name}.corr" in tests :]
    if "fisher.ts" in tests:
        yield from ("Fisher's Exact Test for Count Data", _RULE, *_fisher_lines(tests), "", " ")


def _fisher_lines(tests: RList) -> Iterator[str]:
    if "fisher.tl" not in tests:
        yield "Alternative hypothesis: two.sided"
        yield f"p =  {format_number(tests['fisher.ts'].p_value)} "
        return
    yield from (f"Sample estimate odds ratio:  {_numbers(tests['fisher.ts'].estimate)[0]} ", "")
    for key, claim in _CLAIMS.items():
        test = tests[f"fisher.{key}"]
        p, low, high = _numbers(test.p_value, *test.conf_int)
        yield from (f"Alternative hypothesis: true odds ratio is {claim} 1", f"p =  {p} ")
        yield from (f"95% confidence interval:  {low} {high} ", "")


def _numbers(*values: float) -> list[str]:
    return [format_number(float(x)) for x in values]
