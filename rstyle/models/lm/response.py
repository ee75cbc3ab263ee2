"""A model's response as numbers."""

import numpy as np

from rstyle.errors import RError
from rstyle.models.core.columns import first_word
from rstyle.models.lm.data import RegressionData
from rstyle.numerics.extremes import largest, smallest
from rstyle.objects import Factor, as_vector
from rstyle.objects.storage import coerce

_LARGEST = 1e140  # Sums of squares overflow not far above this.


def numeric_response(training: RegressionData) -> np.ndarray:
    """The response as finite doubles: a vector, or a matrix if it has several columns."""
    response = training.frame.response
    is_text = training.frame.blueprint.classes.get(training.response_name) == "character"
    if is_text and isinstance(response, Factor) and first_word(response) is None:
        response = as_vector(response)  # A column of numerals that was read as text.
    elif isinstance(response, Factor) or response.kind == "character":
        raise RError(
            f"the response {training.response_name!r} is a factor or text, not numbers; for two "
            "classes use glm(..., family=binomial), and for more use lda or multinom"
        )
    values = coerce(response.values, response.kind, "double")
    if not (smallest(values) > -_LARGEST and largest(values) < _LARGEST):
        raise RError(
            f"NA/NaN/Inf in 'y': the response {training.response_name!r} must be finite, "
            f"and below {_LARGEST:g} in size"
        )
    return values
