"""From plotnine's plots to a matplotlib figure."""

import warnings
from collections.abc import Iterator

import matplotlib as mpl
import plotnine as p9
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from matplotlib.text import Text
from plotnine.composition import Compose
from plotnine.exceptions import PlotnineWarning

from rstyle.errors import RWarning, warn
from rstyle.ggplot.defaults import follow_ggplot2
from rstyle.ggplot.mappings import evaluate_mappings
from rstyle.graphics.plotmath.mathtext import Mathtext


def prepared(plot: p9.ggplot, inches: tuple[float, float], dpi: float) -> p9.ggplot:
    """A copy of `plot` for a page of this size, which plotnine will draw as ggplot2 would."""
    plot = plot + p9.theme(figure_size=inches, dpi=dpi)
    if not plot.layers:
        plot += p9.geom_blank()
    evaluate_mappings(plot)
    follow_ggplot2(plot)
    return plot


def drawn(plot: p9.ggplot | Compose) -> Figure:
    """The figure of a prepared plot. Only plotmath's dollar signs start mathematics."""
    formulas = {label for label in _labels(plot) if isinstance(label, Mathtext)}
    # A notebook's backend must be loaded first, or leaving the context would undo its settings.
    plt.draw_if_interactive()
    with mpl.rc_context({"text.parse_math": False}), warnings.catch_warnings(record=True) as caught:
        figure = plot.draw()
    for text in figure.findobj(Text) if formulas else ():
        text.set_parse_math(text.get_text() in formulas)
    for each in caught:
        # The others are between plotnine and the libraries that it calls.
        if issubclass(each.category, PlotnineWarning | RWarning):
            warn(str(each.message))
    return figure


def _labels(plot: p9.ggplot | Compose) -> Iterator[object]:
    if isinstance(plot, Compose):
        yield from (label for item in plot for label in _labels(item))
        return
    yield from vars(plot.labels).values()
    yield from (layer.geom.aes_params.get("label") for layer in plot.layers)
    for scale in plot.scales:
        yield scale.name
        yield from scale.labels if isinstance(scale.labels, list) else ()
