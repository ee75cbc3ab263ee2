"""RColorBrewer's swatches of its schemes."""

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import plot, text
from rstyle.graphics.colours.col2rgb import bundled_table
from rstyle.graphics.colours.palettes import brewer_pal
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.labels import as_texts
from rstyle.syntax.names import words
from rstyle.typing import NumberLike, VectorLike

_KINDS = {"div": "divergent", "qual": "qualitative", "seq": "sequential"}
_DIVERGENT = words("BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral")
_QUALITATIVE = words("Accent Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3")
_NOT_FOR_THE_COLOUR_BLIND = words("RdGy RdYlGn Spectral Accent Pastel1 Pastel2 Set1 Set3")


def _kind(name: str) -> str:
    return "div" if name in _DIVERGENT else "qual" if name in _QUALITATIVE else "seq"


def display_brewer_pal(n: NumberLike, name: str) -> None:
    """Draw the colours of `brewer_pal`.

    Parameters
    ----------
    n, name
        How many colours, and of which scheme.

    Returns
    -------
    None

    Examples
    --------
    >>> display_brewer_pal(5, "Blues")
    """
    colours = brewer_pal(n, name)
    _empty_panel((0, len(colours)), (0, 1), f"{name} ({_KINDS[_kind(name)]})")
    left = np.arange(len(colours))
    rect(left, 0, left + 1, 1, col=colours, border=False)


def display_brewer_all(
    n: NumberLike | None = None,
    type: str = "all",
    select: VectorLike | None = None,
    exact_n: bool = True,
    colorblindFriendly: bool = False,
) -> None:
    """Draw ColorBrewer's schemes, one to a row.

    Parameters
    ----------
    n : int, optional
        How many colours of each; by default, all.
    type : {"all", "div", "qual", "seq"}
        The kind of scheme.
    select : vector of str, optional
        The schemes to draw.
    exact_n, colorblindFriendly : bool
        Whether to leave out those with fewer than `n` colours, and those that the colour-blind
        cannot read.

    Returns
    -------
    None

    Examples
    --------
    >>> display_brewer_all(type="qual")
    """
    type = match_arg(type, [*_KINDS, "all"], "type")
    table = bundled_table("brewer.txt")  # A scheme's last row has all its colours.
    most = {name: len(codes) for name, *codes in table if type in (_kind(name), "all")}
    names = list(most) if select is None else as_texts(select, "select")
    names = [match_arg(name, list(most), "select") for name in names]
    wanted = None if n is None else count(n, "n", least=3)
    if wanted and flag(exact_n, "exact_n"):
        names = [name for name in names if most[name] >= wanted]
    if flag(colorblindFriendly, "colorblindFriendly"):
        names = [name for name in names if name not in _NOT_FOR_THE_COLOUR_BLIND]
    if not names:
        raise RError("no scheme meets these conditions")
    sizes = [min(most[name], wanted or most[name]) for name in names]
    _empty_panel((0, max(sizes)), (0, len(names)), "")
    for row, (name, size) in enumerate(zip(names, sizes)):
        left = np.arange(size)
        rect(left, row, left + 1, row + 0.8, col=brewer_pal(size, name), border="light grey")
        text(-0.1, row + 0.4, name, adj=1, xpd=True)


def _empty_panel(xlim: VectorLike, ylim: VectorLike, label: str) -> None:
    plot(xlim, ylim, type="n", axes=False, xlab=label, ylab="")
