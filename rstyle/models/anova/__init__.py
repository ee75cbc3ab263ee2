"""Analysis of variance and of deviance."""

# These modules only register methods on the generics.
from rstyle.models.anova import anova, broom  # noqa: F401
from rstyle.models.anova.aov import aov, summary_aov
from rstyle.models.anova.manova import manova
from rstyle.models.anova.model_tables import model_tables
from rstyle.models.anova.tukey import TukeyHSD
from rstyle.topics import declare_topic

__all__ = ["TukeyHSD", "aov", "manova", "model_tables", "summary_aov"]

declare_topic(__name__, "Analysis of variance", calls=["aov", "manova"])
