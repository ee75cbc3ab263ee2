"""A single tree's nodes as a user meets them: in a frame, by number, and by their conditions."""

import string
from collections.abc import Sized
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import counts, text_vector
from rstyle.base.text.abbreviation import abbreviate
from rstyle.errors import warn
from rstyle.format.numbers import format_numbers
from rstyle.objects import Frame, Matrix, report
from rstyle.objects.storage import text_array
from rstyle.typing import VectorLike


class NodeFrame(Frame):
    """A tree's `frame`. A frame holds no matrix, so each of R's is spread over columns."""

    numeric_matrix: ClassVar[str]

    def columns_of(self, matrix: str) -> list[str]:
        """The columns over which a matrix is spread."""
        return [name for name in self.columns if name.startswith(f"{matrix}.")]

    def gathered(self, matrix: str) -> Matrix | None:
        """A matrix whose columns have names, if the frame has it."""
        if not (names := self.columns_of(matrix)):
            return None
        values = np.column_stack([self.vector(self.columns.get_loc(n)).values for n in names])
        return Matrix(values, dimnames=[None, [name[len(matrix) + 1 :] for name in names]])

    @property
    def _constructor(self) -> type[Self]:
        return type(self)


@report.register
def _node_frame(x: NodeFrame, digits: int | None = None, **options: object) -> str:
    """The columns of a matrix share one notation."""
    shown, names = Frame(x), x.columns_of(x.numeric_matrix)
    if names:
        texts = text_array(format_numbers(x[names].to_numpy(), digits)).reshape(len(names), -1)
        for name, column in zip(names, texts):
            shown[name] = column
    return report(shown, digits, **options)


def known_nodes(nodes: np.ndarray, numbers: VectorLike, argument: str) -> np.ndarray:
    """Those of the node numbers that the tree has, with a warning about the rest."""
    wanted = counts(numbers, argument)
    known = np.isin(wanted, nodes["number"])
    if not known.all():
        warn(f"Nodes {', '.join(map(str, wanted[~known]))} are not in this tree")
    return wanted[known]


def level_names(
    levels: list[str], length: int | None, letters: str = string.ascii_letters
) -> list[str]:
    """Levels in full if `length` is 0, as `letters` if it is None, and else abbreviated."""
    if length is None:
        return [letters[min(i, len(letters) - 1)] for i in range(len(levels))]
    return list(abbreviate(text_vector(levels), length)) if length and levels else levels


def node_table(
    nodes: np.ndarray,
    conditions: list[str],
    variables: list[str],
    sizes: np.ndarray,
    predictions: Sized,
) -> pd.DataFrame:
    """A tree's `tidy`."""
    is_leaf = nodes["right"] == 0
    return pd.DataFrame(
        {
            "node": nodes["number"],
            "condition": conditions,
            "leaf": is_leaf,
            "variable": pd.Series(variables).mask(is_leaf),
            "n": sizes,
            "deviance": nodes["risk"],
            "prediction": predictions,
        }
    )
