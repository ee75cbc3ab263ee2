"""The R packages whose functions a name reaches only once the script has attached them."""

from rstyle.porter.packages import (  # noqa: F401  (they register)
    emmeans,
    extras,
    forecast,
    kable_extra,
    mgcv,
    moments,
    zoo,
)
