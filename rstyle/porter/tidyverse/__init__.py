"""Ports calls of the tidyverse. `rstyle.tidyverse` is imported only for a script that uses it."""

from rstyle.porter.analysis.library import FINDERS
from rstyle.porter.rules.calls import BY_AREA
from rstyle.porter.tidyverse import excel  # noqa: F401  (it registers)
from rstyle.porter.tidyverse.attaching import find
from rstyle.porter.tidyverse.calls import tidyverse_call

FINDERS.append(find)
BY_AREA["tidyverse"] = tidyverse_call
