"""Statistical modelling for people moving from R.

A line of R becomes one line of Python, and prints what R printed.
"""

from typing import TYPE_CHECKING

from rstyle.deferred import deferred_functions as _deferred_functions
from rstyle.startup import collector_paused as _collector_paused

with _collector_paused():
    from rstyle.base import *
    from rstyle.datasets import *
    from rstyle.errors import RError as RError
    from rstyle.errors import RWarning as RWarning
    from rstyle.format.nan import NaN as NaN
    from rstyle.formulas import *
    from rstyle.frames import *
    from rstyle.generics import *
    from rstyle.objects import NA as NA
    from rstyle.objects import Factor as Factor
    from rstyle.objects import Frame as Frame
    from rstyle.objects import Matrix as Matrix
    from rstyle.objects import RList as RList
    from rstyle.objects import Table as Table
    from rstyle.objects import Vector as Vector
    from rstyle.objects import r as r
    from rstyle.porter import *

if TYPE_CHECKING:
    from rstyle.distributions import *
    from rstyle.files import *
    from rstyle.graphics import *
    from rstyle.inference import *
    from rstyle.models.clustering import *
    from rstyle.models.components import *
    from rstyle.models.discriminant import *
    from rstyle.models.evaluation import *
    from rstyle.models.hierarchy import *
    from rstyle.models.linear import *
    from rstyle.models.multinomial import *
    from rstyle.models.naive_bayes import *
    from rstyle.models.neighbours import *
    from rstyle.models.resampling import *
    from rstyle.models.trees import *
else:
    globals().update(
        _deferred_functions(
            "distributions",
            "files",
            "graphics",
            "inference",
            "models.clustering",
            "models.components",
            "models.discriminant",
            "models.evaluation",
            "models.hierarchy",
            "models.linear",
            "models.multinomial",
            "models.naive_bayes",
            "models.neighbours",
            "models.resampling",
            "models.trees",
        )
    )


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext rstyle` runs."""
    from rstyle import notebook

    notebook.load_ipython_extension(shell)


# Type checkers cannot read a computed `__all__`; without one they follow the imports above.
if not TYPE_CHECKING:
    __all__ = sorted(
        name
        for name, value in globals().items()
        if not name.startswith(("_", "TYPE_CHECKING", "load_ipython"))
        and type(value).__name__ != "module"
    )
