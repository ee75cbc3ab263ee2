"""Pictures of a correlation matrix."""

from rstyle.models.corrplot.corrplot import corrplot
from rstyle.models.corrplot.corrplot_mixed import corrplot_mixed
from rstyle.topics import declare_topic

__all__ = ["corrplot", "corrplot_mixed"]

declare_topic(__name__, "Graphics", packages=["corrplot"], invisible=["corrplot", "corrplot.mixed"])
