"""Labels: plain text, or mathematics if they come from `expression`."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypeAliasType

from rstyle.graphics.plotmath.expression import Expression
from rstyle.graphics.plotmath.mathtext import Mathtext, as_mathtext
from rstyle.objects import Factor, RList
from rstyle.objects.convert import as_cells
from rstyle.objects.storage import coerce
from rstyle.syntax.model_call import ModelCall
from rstyle.typing import VectorLike

LabelLike = TypeAliasType("LabelLike", VectorLike | Expression)
"""Text, values to be written as text, an `expression`, or a list that mixes them."""


def as_texts(labels: object, argument: str = "labels") -> list[str]:
    """Each label as R writes it, with nothing for NA."""
    if isinstance(labels, Mathtext):
        return [labels]
    if isinstance(labels, ModelCall):
        return [str(labels)]
    if isinstance(labels, Expression):
        return list(map(as_mathtext, labels.parts))
    if has_mathematics(labels) and isinstance(labels, Sequence | RList):
        return [text for label in labels for text in as_texts(label, argument)]
    cells = as_cells(labels, argument)
    vector = cells.labels() if isinstance(cells, Factor) else cells
    return [text or "" for text in coerce(vector.values, vector.kind, "character").tolist()]


def as_title(labels: object, argument: str) -> str:
    """Labels on lines of their own. Of mathematics R draws only the first."""
    texts = as_texts(labels, argument)
    return texts[0] if has_mathematics(texts) else "\n".join(texts)


def has_mathematics(labels: object) -> bool:
    """Whether any of the labels comes from `expression`."""
    each = labels if isinstance(labels, list | tuple | RList) else [labels]
    return any(isinstance(label, Expression | Mathtext) for label in each)


def content(label: str) -> dict[str, Any]:
    """The properties that make a matplotlib Text show a label, in which a `$` is only a `$`."""
    return {"text": label, "parse_math": isinstance(label, Mathtext)}


def always_parsed(label: str) -> str:
    """A label for a matplotlib Text that looks for mathematics in whatever it is given."""
    return label if isinstance(label, Mathtext) else label.replace("$", r"\$")
