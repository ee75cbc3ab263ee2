"""The coefficients of several fits, side by side."""

import textwrap

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.generics import coef, vcov
from rstyle.models.core import Fit
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.typing import NumberLike

_WRAPPER = textwrap.TextWrapper(
    71, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
)


def compareCoefs(*fits: Fit, se: bool = True, print: bool = True, digits: NumberLike = 3) -> Matrix:
    """Print each coefficient of some fits, with its standard error.

    Parameters
    ----------
    *fits
        Models with a vector of coefficients.
    se, print : bool
        Whether to give the standard errors, and whether to print.
    digits : int
        The significant digits.

    Returns
    -------
    Matrix
        The table.

    Examples
    --------
    >>> fits = [lm(each, data("mtcars")) for each in ("mpg ~ wt", "mpg ~ wt + hp")]
    >>> round(compareCoefs(*fits, se=False, print=False), 2)
                Model 1 Model 2
    (Intercept)   37.29   37.23
    wt            -5.34   -3.88
    hp               NA   -0.03
    """
    estimates = [coef(fit) for fit in fits]
    if not fits or not all(isinstance(each, Vector) for each in estimates):
        raise RError("compareCoefs() takes fits that each have a vector of coefficients")
    names = list(dict.fromkeys(name for each in estimates for name in label_texts(each.names)))
    below = ["SE", ""] * flag(se, "se")
    blocks = np.full((len(names), 1 + len(below), len(fits)), np.nan)
    for j, (fit, own) in enumerate(zip(fits, estimates)):
        rows = [names.index(name) for name in label_texts(own.names)]
        blocks[rows, 0, j] = own.values
        if below:
            blocks[rows, 1, j] = np.sqrt(
                vcov(fit).r(drop=False)[own.names, own.names].values.diagonal()
            )
    labels = [
        [x for name in names for x in (name, *below)],
        [f"Model {j + 1}" for j in range(len(fits))],
    ]
    if flag(print, "print"):
        _show(fits, blocks, labels, count(digits, "digits", least=1))
    return Matrix(blocks.reshape(-1, len(fits)), dimnames=labels)


def _show(fits: tuple[Fit, ...], blocks: np.ndarray, labels: list[list[str]], digits: int) -> None:
    cells = np.full(blocks.shape, "", dtype=object)
    for shown, block in zip(cells, blocks):
        shown[~np.isnan(block)] = format_numbers(block[~np.isnan(block)], digits)
    for j, own in enumerate(map(coef, fits)):
        for name in label_texts(own.names[np.isnan(own.values)]):
            cells[labels[0][:: blocks.shape[1]].index(name), 0, j] = "aliased"
    table = Matrix(cells.reshape(-1, len(fits)), "character", labels)
    texts = (" ".join(str(fit.call).split()) for fit in fits)
    calls = (f"{j}: {_WRAPPER.fill(text)}" for j, text in enumerate(texts, start=1))
    print("Calls:", *calls, "", report(table, quote=False, right=True), sep="\n")
