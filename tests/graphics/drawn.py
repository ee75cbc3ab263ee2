"""What is on the current panel, read back from matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex


def symbols():
    return [c for c in plt.gca().collections if isinstance(c, PathCollection)]


def dots():
    return np.vstack([c.get_offsets() for c in symbols()]).tolist()


def strokes():
    collections = [c for c in plt.gca().collections if isinstance(c, LineCollection)]
    return [path.round(9).tolist() for c in collections for path in c.get_segments()]


def bars():
    """Each rectangle's left, bottom, right and top."""
    return [patch.get_bbox().extents.round(9).tolist() for patch in plt.gca().patches]


def codes(colours):
    return [to_hex(colour, keep_alpha=True).upper() for colour in colours]


def fills():
    return codes(patch.get_facecolor() for patch in plt.gca().patches)


def titles():
    axes = plt.gca()
    return axes.get_title(), axes.get_xlabel(), axes.get_ylabel()


def tick_labels(name):
    return [label.get_text() for label in getattr(plt.gca(), f"get_{name}ticklabels")()]


def texts():
    return {text.get_text(): text.get_position() for text in plt.gca().texts}
