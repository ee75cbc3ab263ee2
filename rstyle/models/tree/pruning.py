"""Cutting a fitted `tree` back."""

import dataclasses

import numpy as np

from rstyle.base.arguments import count, doubles, number, text_vector
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import held_out
from rstyle.models.core import ModelData
from rstyle.models.tree.result import TreeFit, as_tree
from rstyle.models.tree.scores import LEAST_SHARE, labelled_cases, node_scores
from rstyle.models.trees.nodes import known_nodes
from rstyle.numerics.tree.pruning import Pruning, weakest_links
from rstyle.objects import Factor, RList, Vector, report
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import argument_node
from rstyle.syntax.nodes import Node
from rstyle.syntax.parser import parse
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike


class TreeSequence(RList):
    """The `size`, error (`dev`) and cost for each leaf (`k`) of some nested subtrees."""

    r_class = ("prune", "tree.sequence")


@report.register
def _report(x: TreeSequence, digits: int | None = None) -> str:
    listed = report(RList(dict(x.items())), digits)
    return f'{listed}\nattr(,"class")\n{report(text_vector(x.r_class))}'


def prune_tree(
    tree: TreeFit,
    k: VectorLike | None = None,
    best: NumberLike | None = None,
    newdata: DataLike | None = None,
    nwts: VectorLike | None = None,
    method: str = "deviance",
    loss: MatrixLike | None = None,
    eps: NumberLike = LEAST_SHARE,
) -> TreeFit | TreeSequence:
    """Prune a tree by cost and complexity, or list the subtrees that this can give.

    Parameters
    ----------
    tree : TreeFit
    k : float or vector, optional
        The cost of each leaf. One number gives a tree.
    best : int, optional
        The number of leaves; if no subtree has so many, the next larger is given.
    newdata, nwts : optional
        Rows on which to measure the subtrees' errors, and their weights.
    method : {"deviance", "misclass"}
        The error.
    loss : matrix, optional
        For "misclass", the loss of predicting each column's class for each row's.
    eps : float
        The probability of a class that a node lacks.

    Returns
    -------
    TreeFit or TreeSequence
        The latter has `size`, `dev` and `k`, and can be plotted.

    Examples
    --------
    >>> prune_tree(tree("dist ~ speed", data("cars"))).size
    [1] 5 4 3 2 1
    """
    written = argument_node(call_site(prune_tree), "tree", tree)
    return _prune(as_tree(tree), written, k, best, newdata, nwts, method, loss, eps)


def prune_misclass(
    tree: TreeFit,
    k: VectorLike | None = None,
    best: NumberLike | None = None,
    newdata: DataLike | None = None,
    nwts: VectorLike | None = None,
    loss: MatrixLike | None = None,
    eps: NumberLike = LEAST_SHARE,
) -> TreeFit | TreeSequence:
    """`prune_tree` with `method="misclass"`.

    >>> prune_misclass(tree("Species ~ .", data("iris"))).dev
    [1]   4   4   6  50 100
    """
    written = argument_node(call_site(prune_misclass), "tree", tree)
    return _prune(as_tree(tree), written, k, best, newdata, nwts, "misclass", loss, eps)


def snip_tree(tree: TreeFit, nodes: VectorLike) -> TreeFit:
    """The tree with the numbered nodes made into leaves.

    >>> summary(snip_tree(tree("dist ~ speed", data("cars")), 2)).size
    3
    """
    fit, written = as_tree(tree), argument_node(call_site(snip_tree), "tree", tree)
    return _snipped(fit, written, known_nodes(fit.nodes, nodes, "nodes").tolist())


def _prune(
    fit: TreeFit,
    written: Node,
    k: VectorLike | None,
    best: NumberLike | None,
    newdata: DataLike | None,
    nwts: VectorLike | None,
    method: str,
    loss: MatrixLike | None,
    eps: NumberLike,
) -> TreeFit | TreeSequence:
    if newdata is None and nwts is not None:
        raise RError("'nwts' needs 'newdata'")
    losses, costs = read_loss(fit, method, loss), None if k is None else doubles(k, "k")
    if costs is not None and (np.isnan(costs).any() or best is not None):
        raise RError("give either 'best', or 'k' without NA")
    cases = None if newdata is None else labelled_cases(fit, newdata, nwts)
    pruning = prunings(fit, cases, losses, number(eps, "eps"))
    if best is not None:
        costs = _cost_for(pruning, count(best, "best", least=1), warns=True)
    if costs is None or len(costs) != 1:
        return sequence_of(pruning, costs, losses)
    snips = pruning.snips[1:][pruning.costs[1:] <= costs[0]]
    return _snipped(fit, written, fit.nodes["number"][snips].tolist())


def read_loss(fit: TreeFit, method: str, loss: MatrixLike | None) -> np.ndarray | None:
    """True by predicted classes; None stands for the deviance."""
    size = len(fit.levels)
    if match_arg(method, ["deviance", "misclass"], "method") == "deviance":
        if loss is not None:
            raise RError("'loss' needs method=\"misclass\"")
        return None
    if not size:
        raise RError("misclass only for classification trees")
    cells = 1 - np.eye(size) if loss is None else doubles(loss, "loss")
    if cells.size != size**2 or not np.isfinite(cells).all():
        raise RError(f"'loss' must be a {size} by {size} matrix of finite numbers")
    return cells.reshape(size, size).T


def prunings(
    fit: TreeFit, cases: ModelData | None, loss: np.ndarray | None, eps: float = LEAST_SHARE
) -> Pruning:
    """The training rows decide what is snipped, and any `cases` measure the errors."""
    risks = node_scores(fit, fit.training, loss)
    errors = risks if cases is None else node_scores(fit, cases, loss, eps)
    return weakest_links(fit.nodes, *risks, *errors)


def sequence_of(
    pruning: Pruning, costs: np.ndarray | None, loss: np.ndarray | None
) -> TreeSequence:
    """The best subtree at each of `costs`; by default, at each cost where that changes."""
    costs = np.unique(pruning.costs) if costs is None else costs.copy()
    steps = (pruning.costs <= costs[:, None]).sum(axis=1) - 1
    columns = {"size": Vector(pruning.sizes[steps].astype(np.int64))}
    columns |= {"dev": Vector(pruning.errors[steps]), "k": Vector(costs)}
    return TreeSequence({**columns, "method": "deviance" if loss is None else "misclass"})


def _cost_for(pruning: Pruning, leaves: int, warns: bool) -> np.ndarray:
    sequence = sequence_of(pruning, None, None)
    enough = np.count_nonzero(sequence.size.values >= leaves)
    if warns and not enough:
        warn("best is bigger than tree size")
    return sequence.k.values[[max(enough - 1, 0)]]


def _snipped(fit: TreeFit, written: Node, numbers: list[int]) -> TreeFit:
    """As in R, the call becomes that of a `snip_tree` at the highest of the nodes."""
    inner, chosen = set(fit.nodes["number"][~fit.is_leaf].tolist()), set(numbers)
    highest = [
        number
        for number in dict.fromkeys(numbers)
        if number in inner
        and not any(number >> up in chosen for up in range(1, number.bit_length()))
    ]
    if not highest:
        return fit
    call = dataclasses.replace(
        fit.call, function="snip.tree", arguments={"tree": written, "nodes": _as_code(highest)}
    )
    small = fit.closing(np.isin(fit.nodes["number"], highest))
    return dataclasses.replace(small, call=call, pruned_to=int(small.is_leaf.sum()))


def _as_code(numbers: list[int]) -> n.Node:
    if len(numbers) > 1 and set(np.diff(numbers)) in ({1}, {-1}):
        return parse(f"{numbers[0]}:{numbers[-1]}")
    cells = [n.Number(float(number), "integer") for number in numbers]
    if len(cells) == 1:
        return cells[0]
    return n.Cells(n.Name("c"), tuple(n.Argument(None, cell) for cell in cells))


@held_out.register
def _held_out(fit: TreeFit, train: np.ndarray, test: np.ndarray) -> Factor | Vector:
    """A tree that was pruned is grown again, and pruned to as many leaves."""
    part = fit.refit(fit.training.take(train))
    if fit.pruned_to is not None:
        pruning = prunings(part, None, None)
        snips = pruning.snips[1:][pruning.costs[1:] <= _cost_for(pruning, fit.pruned_to, False)[0]]
        part = part.closing(np.isin(np.arange(len(part.nodes)), snips))
    return part.predict_response(fit.training.take(test))
