"""The colours of `prp`'s boxes."""

import re

import numpy as np

from rstyle.graphics import col2rgb, rgb
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.result import RpartFit
from rstyle.objects import RList, as_r, as_vector
from rstyle.typing import ListLike, VectorLike

# Mostly Okabe and Ito's colours, which most colour-blind readers can tell apart.
_HUES = {
    "Bu": (86, 180, 233),
    "Or": (230, 159, 0),
    "Gn": (0, 158, 115),
    "Pu": (204, 121, 167),
    "Yl": (240, 228, 66),
    "Rd": (213, 94, 0),
    "Gy": (150, 150, 150),
    "Bn": (166, 118, 74),
}
_LONG_NAMES = {"Blues": "Bu", "Bl": "Bu", "Oranges": "Or", "Greens": "Gn", "Purples": "Pu"}
_LONG_NAMES |= {"Reds": "Rd", "Grays": "Gy", "Greys": "Gy", "Browns": "Bn"}


def box_colours(fit: RpartFit, palette: VectorLike | ListLike) -> np.ndarray:
    """A colour for each node, from one of rpart.plot's names, some colours, or a list by class."""
    listed, (values, is_share) = as_r(palette), _fitted_values(fit)
    if isinstance(listed, RList) and isinstance(fit.response, Classification):
        hues = [_named_hues(each) or [col2rgb(each).values[:, -1]] for each in listed]
        return _by_class(fit, fit.response, np.array([each[-1] for each in hues]))
    given = as_vector(listed, "box_palette").values
    name = str(given[0]) if len(given) == 1 else ""
    if name in ("0", "0.0"):
        return np.full(len(values), "white", object)
    if name.lstrip("-").lower() == "auto" and isinstance(fit.response, Classification):
        return _by_class(
            fit, fit.response, np.array([*_HUES.values()])[:: -1 if "-" in name else 1]
        )
    ranks = np.searchsorted(np.sort(values), values) / max(len(values) - 1, 1)
    positions = values if is_share else ranks
    positions = 1 - positions if name.startswith("-") else positions
    if not (stops := _named_hues(re.sub("(?i)auto", "Bu", name))):
        return given[np.minimum(positions * len(given), len(given) - 1).astype(np.intp)]
    if len(stops) == 1:
        return _tinted(np.array(stops), positions)
    nearest = np.rint(positions * (len(stops) - 1)).astype(np.intp)
    return _tinted(np.array(stops)[nearest], np.abs(2 * positions - 1) if len(stops) == 2 else 0.6)


def _fitted_values(fit: RpartFit) -> tuple[np.ndarray, bool]:
    """Each node's value, and whether that is the second of two classes' probability."""
    if isinstance(fit.response, Classification) and len(fit.response.levels) == 2:
        return 1 - np.nan_to_num(fit.response.probabilities(fit.tree)[:, 0]), True
    return np.nan_to_num(fit.tree.nodes["value"]), False


def _named_hues(name: object) -> list[tuple[int, int, int]]:
    parts = re.findall("[A-Z][a-z]*|.", name.lstrip("-")) if isinstance(name, str) else []
    keys = [_LONG_NAMES.get(part, part) for part in parts]
    return [_HUES[key] for key in keys] if all(key in _HUES for key in keys) else []


def _by_class(fit: RpartFit, response: Classification, hues: np.ndarray) -> np.ndarray:
    """Each class's hue, deeper as it is surer."""
    sureness = np.nan_to_num(response.probabilities(fit.tree).max(axis=1)) ** 2
    return _tinted(hues[response.codes(fit.tree) % len(hues)], sureness)


def _tinted(hues: np.ndarray, depths: np.ndarray | float) -> np.ndarray:
    channels = 1 - (1 - hues / 255) * (0.1 + 0.75 * np.reshape(depths, (-1, 1)))
    return as_vector(rgb(*channels.T)).values
