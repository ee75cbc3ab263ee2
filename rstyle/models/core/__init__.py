"""What every model is built on. "Adding a model" in docs/architecture.md shows it in use."""

from rstyle.models.core import loglik, update  # noqa: F401
from rstyle.models.core.call import Call, fitting_function, match_call
from rstyle.models.core.data import FormulaData, MatrixData, ModelData
from rstyle.models.core.fit import Fit, Updatable
from rstyle.models.core.reading import from_formula, from_frame, from_xy, read_data

__all__ = [
    "Call",
    "Fit",
    "FormulaData",
    "MatrixData",
    "ModelData",
    "Updatable",
    "fitting_function",
    "from_formula",
    "from_frame",
    "from_xy",
    "match_call",
    "read_data",
]
