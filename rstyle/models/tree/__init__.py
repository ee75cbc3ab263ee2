"""Classification and regression trees: R's tree."""

from rstyle.models.tree import plots, predict, report, tables  # noqa: F401  (registers methods)
from rstyle.models.tree.control import tree_control
from rstyle.models.tree.cv_tree import cv_tree
from rstyle.models.tree.fit import tree
from rstyle.models.tree.partition_tree import partition_tree
from rstyle.models.tree.pruning import prune_misclass, prune_tree, snip_tree
from rstyle.models.tree.scores import misclass_tree
from rstyle.topics import declare_topic

declare_topic(
    __name__,
    "Trees",
    packages=["tree"],
    methods=["plot.tree", "predict.tree", "summary.tree", "text.tree"],
    calls=["tree", "snip.tree"],
)

__all__ = [
    "cv_tree",
    "misclass_tree",
    "partition_tree",
    "prune_misclass",
    "prune_tree",
    "snip_tree",
    "tree",
    "tree_control",
]
