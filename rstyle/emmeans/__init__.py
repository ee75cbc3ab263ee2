"""Estimated marginal means and their contrasts, as in emmeans. `import rstyle` leaves them out."""

from rstyle.emmeans import plot  # noqa: F401
from rstyle.emmeans.contrasts import contrast, pairs
from rstyle.emmeans.means import emmeans
from rstyle.emmeans.summary import test
from rstyle.emmeans.table import emm_options
from rstyle.topics import declare_topic

__all__ = ["contrast", "emm_options", "emmeans", "pairs", "test"]

declare_topic(__name__, "emmeans", packages=["emmeans"])
