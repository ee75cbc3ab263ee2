"""R's base graphics, drawn with matplotlib."""

from rstyle.generics import plot, text
from rstyle.graphics.charts import plot_methods, plot_stepfun  # noqa: F401  (methods of `plot`)
from rstyle.graphics.charts.barplot import barplot
from rstyle.graphics.charts.boxplot import boxplot, boxplot_stats
from rstyle.graphics.charts.contour import contour, image
from rstyle.graphics.charts.hist import hist
from rstyle.graphics.charts.mosaicplot import mosaicplot, spineplot
from rstyle.graphics.charts.pairs import pairs, panel_smooth
from rstyle.graphics.charts.persp import persp, trans3d
from rstyle.graphics.charts.pie import pie
from rstyle.graphics.charts.plot_default import curve, matlines, matplot, matpoints
from rstyle.graphics.charts.qqnorm import ppoints, qqline, qqnorm, qqplot
from rstyle.graphics.charts.stripchart import dotchart, stripchart
from rstyle.graphics.colours.col2rgb import col2rgb, colors, palette
from rstyle.graphics.colours.palettes import (
    brewer_pal,
    cm_colors,
    gray_colors,
    heat_colors,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rstyle.graphics.colours.rgb import adjustcolor, alpha, colorRampPalette, gray, hsv, rgb
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.legend import legend
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.plot_window import plot_new, plot_window
from rstyle.graphics.elements.shapes import abline, arrows, polygon, rect, rug, segments
from rstyle.graphics.elements.text import identify, strheight, strwidth
from rstyle.graphics.elements.ticks import axTicks, grid
from rstyle.graphics.elements.title import mtext, title
from rstyle.graphics.page.par import layout, par
from rstyle.graphics.page.png_pdf import (
    dev_cur,
    dev_new,
    dev_off,
    graphics_off,
    jpeg,
    pdf,
    png,
    svg,
)
from rstyle.graphics.pretty import pretty

grey, grey_colors, colours = gray, gray_colors, colors

__all__ = [
    "abline",
    "adjustcolor",
    "alpha",
    "arrows",
    "axTicks",
    "axis",
    "barplot",
    "box",
    "boxplot",
    "boxplot_stats",
    "brewer_pal",
    "cm_colors",
    "col2rgb",
    "colorRampPalette",
    "colors",
    "colours",
    "contour",
    "curve",
    "dev_cur",
    "dev_new",
    "dev_off",
    "dotchart",
    "graphics_off",
    "gray",
    "gray_colors",
    "grey",
    "grey_colors",
    "grid",
    "heat_colors",
    "hist",
    "hsv",
    "identify",
    "image",
    "jpeg",
    "layout",
    "legend",
    "lines",
    "matlines",
    "matplot",
    "matpoints",
    "mosaicplot",
    "mtext",
    "pairs",
    "palette",
    "panel_smooth",
    "par",
    "pdf",
    "persp",
    "pie",
    "plot",
    "plot_new",
    "plot_window",
    "png",
    "points",
    "polygon",
    "ppoints",
    "pretty",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rgb",
    "rug",
    "segments",
    "spineplot",
    "strheight",
    "stripchart",
    "strwidth",
    "svg",
    "terrain_colors",
    "text",
    "title",
    "topo_colors",
    "trans3d",
]
