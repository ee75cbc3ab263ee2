"""Tables of estimates, test statistics and p-values, laid out as R's `printCoefmat` does."""

from collections.abc import Collection, Sequence

import numpy as np

from rstyle.format.layout import matrix_lines
from rstyle.format.nan import is_undefined
from rstyle.format.numbers import format_numbers
from rstyle.format.p_values import STAR_LEGEND, format_p_values, significance_stars
from rstyle.format.rounding import round_decimals, zap_small
from rstyle.format.settings import settings
from rstyle.format.text import pad_all

QUARTILE_NAMES = ["Min", "1Q", "Median", "3Q", "Max"]
"""What a summary calls the quartiles of its residuals."""


def statistics_lines(
    values: np.ndarray,
    rows: Sequence[str | None],
    columns: Sequence[str],
    digits: int,
    *,
    estimates: Sequence[int] = (),
    tests: Collection[int] = (),
    signif_stars: bool | None = None,
    na: str = "NA",
) -> list[str]:
    """The table, with a legend if it has stars. A last column "Pr(..." or "p" holds p-values.

    The `estimates` columns share one notation, `tests` are rounded to a few decimals, and the rest
    lose whatever is negligible beside their largest value.
    """
    test_digits = max(1, min(5, digits - 1))
    has_p_values = bool(columns) and (
        columns[-1].startswith(("Pr(", "P(", "p-v")) or columns[-1] == "p"
    )
    together = dict(zip(estimates, _estimate_columns(values[:, list(estimates)], digits)))
    cells = []
    for j, column in enumerate(values.T):
        if has_p_values and j == len(columns) - 1:
            texts = format_p_values(column, test_digits, na="NaN")
        elif j in together:
            texts = together[j]
        elif columns[j].endswith(("Df", "Ref.df")):
            texts = format_numbers(column, digits)
        elif j in tests:
            texts = format_numbers(round_decimals(column, test_digits), digits)
        else:
            texts = format_numbers(zap_small(column, digits), digits)
        missing = np.isnan(column) & ~is_undefined(column)
        cells.append([na if absent else text for absent, text in zip(missing, texts)])
    wants_stars = settings.show_signif_stars if signif_stars is None else signif_stars
    if not (has_p_values and wants_stars and (values[:, -1] < 0.1).any()):
        return matrix_lines(cells, rows, columns)
    cells.append(pad_all(map(significance_stars, values[:, -1])))
    return [*matrix_lines(cells, rows, [*columns, ""]), "---", *_legend()]


def _estimate_columns(values: np.ndarray, digits: int) -> list[list[str]]:
    """Enough decimals to give even the smallest value its digits."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    leading = 1 + np.floor(np.log10(sizes.min())) if sizes.size else 1
    texts = format_numbers(round_decimals(values, max(1, digits - leading)), digits)
    height = len(values)
    return [texts[j * height : (j + 1) * height] for j in range(values.shape[1])]


def _legend() -> list[str]:
    title, _, codes = STAR_LEGEND.partition("  ")
    return [title, "  " + codes] if settings.width < len(codes) else [STAR_LEGEND]
