"""car's plots of a regression and of its data."""

from rstyle.models.regression_plots import confidence_ellipse  # noqa: F401  (it registers methods)
from rstyle.models.regression_plots.av_plots import avPlot, avPlots
from rstyle.models.regression_plots.boxplot import Boxplot
from rstyle.models.regression_plots.cr_plots import crPlot, crPlots
from rstyle.models.regression_plots.ellipse import ellipse
from rstyle.models.regression_plots.halfnorm import halfnorm, qqnorml
from rstyle.models.regression_plots.index_plot import influenceIndexPlot
from rstyle.models.regression_plots.influence_plot import influencePlot
from rstyle.models.regression_plots.inverse_response_plot import inverseResponsePlot
from rstyle.models.regression_plots.leverage_plots import leveragePlot, leveragePlots
from rstyle.models.regression_plots.marginal_model_plots import mmp, mmps
from rstyle.models.regression_plots.qq_plot import qqPlot
from rstyle.models.regression_plots.residual_plots import residualPlot, residualPlots
from rstyle.models.regression_plots.scatterplot import scatterplot
from rstyle.models.regression_plots.scatterplot_matrix import scatterplotMatrix
from rstyle.models.regression_plots.spread_level_plot import spreadLevelPlot
from rstyle.topics import declare_topic

infIndexPlot, marginalModelPlots = influenceIndexPlot, mmps
invResPlot, marginalModelPlot = inverseResponsePlot, mmp

__all__ = [
    "Boxplot",
    "avPlot",
    "avPlots",
    "crPlot",
    "crPlots",
    "ellipse",
    "halfnorm",
    "infIndexPlot",
    "influenceIndexPlot",
    "influencePlot",
    "invResPlot",
    "inverseResponsePlot",
    "leveragePlot",
    "leveragePlots",
    "marginalModelPlot",
    "marginalModelPlots",
    "mmp",
    "mmps",
    "qqPlot",
    "qqnorml",
    "residualPlot",
    "residualPlots",
    "scatterplot",
    "scatterplotMatrix",
    "spreadLevelPlot",
]

declare_topic(
    __name__,
    "Regression diagnostics",
    packages=["car"],
    invisible=["avPlot", "avPlots", "ellipse", "residualPlots", "scatterplot"],
)
