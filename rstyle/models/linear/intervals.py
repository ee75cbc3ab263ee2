from rstyle.models.core.confint import wald_intervals as wald_intervals
