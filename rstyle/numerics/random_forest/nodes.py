"""The steps of growing a tree that do not depend on its response. Nodes go in order of creation."""

from rstyle.numerics.compiled import jitable
from rstyle.numerics.random.sampler import Source
from rstyle.numerics.random_forest.draws import skip_shuffles
from rstyle.numerics.random_forest.records import Batch, Rules, Workspace
from rstyle.numerics.trees.ensemble import Ensemble
from rstyle.numerics.typing import Array


@jitable
def start_node(nodes: Array, spans: Array, index: int, start: int, stop: int) -> None:
    """Make a leaf of the rows from `start` to `stop`."""
    node = nodes[index]
    node["left"], node["variable"], node["cut"], node["value"] = 0, 0, 0.0, 0.0
    spans[index, 0], spans[index, 1] = start, stop


@jitable
def add_children(nodes: Array, spans: Array, index: int, count: int, lefts: int) -> None:
    """Give a node two more after the first `count`, with `lefts` of its rows in the first."""
    start, stop = spans[index, 0], spans[index, 1]
    nodes[index]["left"] = count
    start_node(nodes, spans, count, start, start + lefts)
    start_node(nodes, spans, count + 1, start + lefts, stop)


@jitable
def reserve_shuffles(
    source: Source, trees: Ensemble, tree: int, rules: Rules, batch: Batch, work: Workspace
) -> None:
    """Set aside the draws with which the importance of the tree's variables is measured later."""
    if rules.permutations:
        nodes = trees.nodes[trees.starts[tree, 0] : trees.starts[tree + 1, 0]]
        in_bag, times = batch.in_bag[tree], rules.permutations
        batch.shuffles[tree] = skip_shuffles(source, nodes, in_bag, times, work.variables)
