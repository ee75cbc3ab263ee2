"""car's plots of a regression and of its data."""

from rstyle.models.regression_plots.av_plots import avPlot, avPlots
from rstyle.models.regression_plots.cr_plots import crPlot, crPlots
from rstyle.models.regression_plots.influence_plot import influencePlot
from rstyle.models.regression_plots.qq_plot import qqPlot
from rstyle.models.regression_plots.residual_plots import residualPlots
from rstyle.models.regression_plots.scatterplot_matrix import scatterplotMatrix
from rstyle.topics import declare_topic

__all__ = [
    "avPlot",
    "avPlots",
    "crPlot",
    "crPlots",
    "influencePlot",
    "qqPlot",
    "residualPlots",
    "scatterplotMatrix",
]

declare_topic(
    __name__,
    "Regression diagnostics",
    packages=["car"],
    invisible=["avPlot", "avPlots", "residualPlots"],
)
