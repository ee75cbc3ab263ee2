"""R's base graphics, drawn with matplotlib."""

from rstyle.generics import plot, text
from rstyle.graphics.charts import plot_methods, plot_stepfun  # noqa: F401  (methods of `plot`)
from rstyle.graphics.charts.barplot import barplot
from rstyle.graphics.charts.boxplot import boxplot, boxplot_stats
from rstyle.graphics.charts.cdplot import cdplot
from rstyle.graphics.charts.contour import contour
from rstyle.graphics.charts.coplot import co_intervals, coplot
from rstyle.graphics.charts.curve import curve
from rstyle.graphics.charts.display_brewer import display_brewer_all, display_brewer_pal
from rstyle.graphics.charts.dotchart import dotchart
from rstyle.graphics.charts.filled_contour import filled_contour
from rstyle.graphics.charts.fourfoldplot import fourfoldplot
from rstyle.graphics.charts.hist import hist
from rstyle.graphics.charts.image import image
from rstyle.graphics.charts.interaction_plot import interaction_plot
from rstyle.graphics.charts.matplot import matlines, matplot, matpoints
from rstyle.graphics.charts.mosaicplot import mosaicplot
from rstyle.graphics.charts.pairs import pairs, panel_smooth
from rstyle.graphics.charts.pairs_panels import pairs_panels
from rstyle.graphics.charts.persp import persp, trans3d
from rstyle.graphics.charts.pie import pie
from rstyle.graphics.charts.plot_ts import plot_ts, ts_plot
from rstyle.graphics.charts.plotmeans import plotmeans
from rstyle.graphics.charts.qqnorm import ppoints, qqline, qqnorm, qqplot
from rstyle.graphics.charts.scatterplot3d import scatterplot3d
from rstyle.graphics.charts.smooth_scatter import smoothScatter
from rstyle.graphics.charts.spineplot import spineplot
from rstyle.graphics.charts.stars import stars
from rstyle.graphics.charts.stem import stem
from rstyle.graphics.charts.stripchart import stripchart
from rstyle.graphics.charts.sunflowerplot import sunflowerplot
from rstyle.graphics.charts.symbols import symbols
from rstyle.graphics.charts.truehist import truehist
from rstyle.graphics.colours.col2rgb import col2rgb, colors, palette
from rstyle.graphics.colours.hcl import hcl, hcl_colors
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
from rstyle.graphics.elements.polygon import polygon, rect
from rstyle.graphics.elements.shapes import abline, arrows, rug, segments
from rstyle.graphics.elements.text import identify, locator, strheight, strwidth
from rstyle.graphics.elements.ticks import axTicks, grid
from rstyle.graphics.elements.title import mtext, title
from rstyle.graphics.lattice.bwplot import barchart, bwplot, dotplot
from rstyle.graphics.lattice.densityplot import densityplot, histogram
from rstyle.graphics.lattice.xyplot import splom, xyplot
from rstyle.graphics.page.dev_off import (
    dev_copy,
    dev_cur,
    dev_list,
    dev_new,
    dev_off,
    dev_set,
    graphics_off,
)
from rstyle.graphics.page.par import layout, par
from rstyle.graphics.page.png_pdf import jpeg, pdf, png, postscript, svg, tiff
from rstyle.graphics.plotmath.expression import bquote, expression
from rstyle.graphics.pretty import pretty
from rstyle.topics import declare_topic

grey, grey_colors, colours = gray, gray_colors, colors

__all__ = [
    "abline",
    "adjustcolor",
    "alpha",
    "arrows",
    "axTicks",
    "axis",
    "barchart",
    "barplot",
    "box",
    "boxplot",
    "boxplot_stats",
    "bquote",
    "brewer_pal",
    "bwplot",
    "cdplot",
    "cm_colors",
    "co_intervals",
    "col2rgb",
    "colorRampPalette",
    "colors",
    "colours",
    "contour",
    "coplot",
    "curve",
    "densityplot",
    "dev_copy",
    "dev_cur",
    "dev_list",
    "dev_new",
    "dev_off",
    "dev_set",
    "display_brewer_all",
    "display_brewer_pal",
    "dotchart",
    "dotplot",
    "expression",
    "filled_contour",
    "fourfoldplot",
    "graphics_off",
    "gray",
    "gray_colors",
    "grey",
    "grey_colors",
    "grid",
    "hcl",
    "hcl_colors",
    "heat_colors",
    "hist",
    "histogram",
    "hsv",
    "identify",
    "image",
    "interaction_plot",
    "jpeg",
    "layout",
    "legend",
    "lines",
    "locator",
    "matlines",
    "matplot",
    "matpoints",
    "mosaicplot",
    "mtext",
    "pairs",
    "pairs_panels",
    "palette",
    "panel_smooth",
    "par",
    "pdf",
    "persp",
    "pie",
    "plot",
    "plot_new",
    "plot_ts",
    "plot_window",
    "plotmeans",
    "png",
    "points",
    "polygon",
    "postscript",
    "ppoints",
    "pretty",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rgb",
    "rug",
    "scatterplot3d",
    "segments",
    "smoothScatter",
    "spineplot",
    "splom",
    "stars",
    "stem",
    "strheight",
    "stripchart",
    "strwidth",
    "sunflowerplot",
    "svg",
    "symbols",
    "terrain_colors",
    "text",
    "tiff",
    "title",
    "topo_colors",
    "trans3d",
    "truehist",
    "ts_plot",
    "xyplot",
]

declare_topic(
    __name__,
    "Graphics",
    packages=["RColorBrewer", "scales"],
    invisible=[
        "axis",
        "barplot",
        "boxplot",
        "cdplot",
        "curve",
        "grid",
        "hist",
        "layout",
        "legend",
        "palette",
        "par",
        "persp",
        "qqnorm",
        "qqplot",
        "spineplot",
        "stars",
    ],
    methods=["plot.default", "plot.ecdf", "plot.stepfun", "text.default"],
)
