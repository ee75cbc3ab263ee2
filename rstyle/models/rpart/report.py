"""The printout of a tree and of its table of prunings."""

from rstyle.base.arguments import count, text_vector
from rstyle.format.numbers import format_number
from rstyle.format.settings import settings
from rstyle.graphics.page.invisible import invisible
from rstyle.models.rpart.components import split_variables
from rstyle.models.rpart.labels import label_length, split_labels
from rstyle.models.rpart.pruning import prune
from rstyle.models.rpart.result import RpartFit, as_rpart
from rstyle.models.trees.nodes import known_nodes
from rstyle.models.trees.printing import LEAF, node_listing, significant
from rstyle.objects import Matrix, RList, report
from rstyle.objects.collation import collation_order
from rstyle.typing import NumberLike, VectorLike


@report.register
def _tree(
    x: RpartFit,
    digits: int | None = None,
    *,
    minlength: NumberLike = 0,
    spaces: NumberLike = 2,
    cp: NumberLike | None = None,
    nsmall: NumberLike | None = None,
) -> str:
    fit, digits = x if cp is None else prune(x, cp), digits or settings.digits
    nsmall = min(20, digits) if nsmall is None else count(nsmall, "nsmall")
    columns = (
        split_labels(fit, digits, count(minlength, "minlength")),
        fit.tree.sizes.tolist(),
        significant(fit.tree.nodes["risk"], digits),
        fit.response.printed(fit.tree, digits, nsmall),
    )
    listing = node_listing(fit.tree.nodes, fit.response.legend, count(spaces, "spaces"), *columns)
    return f"{size_line(fit)}\n\n{listing}"


def printcp(x: RpartFit, digits: NumberLike | None = None) -> Matrix:
    """Print the table of a tree's best prunings, with their cross-validated errors.

    Parameters
    ----------
    x : RpartFit
    digits : int, optional

    Returns
    -------
    Matrix
        The `cptable`, which a prompt does not show again.

    Examples
    --------
    >>> printcp(rpart("mpg ~ wt", data("mtcars"), xval=0))
    <BLANKLINE>
    Regression tree:
    rpart(formula = mpg ~ wt, data = data("mtcars"), xval = 0)
    <BLANKLINE>
    Variables actually used in tree construction:
    [1] wt
    <BLANKLINE>
    Root node error: 1126/32 = 35.189
    <BLANKLINE>
    n= 32
    <BLANKLINE>
           CP nsplit rel error
    1 0.63566      0   1.00000
    2 0.14549      1   0.36434
    3 0.01000      2   0.21884
    """
    fit = as_rpart(x)
    digits = max(settings.digits - 2, 1) if digits is None else count(digits, "digits")
    used = text_vector(set(split_variables(fit.tree, fit.predictors)) - {LEAF})
    risk, rows = fit.tree.nodes["risk"][0], len(fit.training)
    error = f"{format_number(risk, digits)}/{rows} = {format_number(risk / rows, digits)}"
    paragraphs = [
        "\n".join(["", f"{fit.response.title}:", *fit.call.lines()]),
        "Variables actually used in tree construction:\n"
        + report(used.at(collation_order(used.values)), quote=False),
        f"Root node error: {error}",
        size_line(fit),
        report(fit.cptable, digits),
    ]
    print("\n\n".join(paragraphs))
    return invisible(fit.cptable)


def path_rpart(
    tree: RpartFit, nodes: VectorLike, pretty: NumberLike = 0, print_it: bool = True
) -> RList:
    """The conditions that lead from the root to each of the numbered nodes.

    Parameters
    ----------
    tree : RpartFit
    nodes : vector
    pretty : int
        A factor's levels are in full with 0, and otherwise abbreviated.
    print_it : bool

    Returns
    -------
    RList

    Examples
    --------
    >>> paths = path_rpart(rpart("Species ~ .", data("iris")), 6)
    <BLANKLINE>
     node number: 6
       root
       Petal.Length>=2.45
       Petal.Width< 1.75
    """
    fit = as_rpart(tree, "tree")
    conditions = split_labels(fit, 4, label_length(1, pretty))
    by_number, paths = dict(zip(fit.tree.nodes["number"].tolist(), conditions)), {}
    for node in known_nodes(fit.tree.nodes, nodes, "nodes").tolist():
        path = [by_number[node >> up] for up in reversed(range(node.bit_length()))]
        paths[str(node)] = text_vector(path)
        if print_it:
            print(f"\n node number: {node} ", *path, sep="\n   ")
    return RList(paths)


def size_line(fit: RpartFit) -> str:
    """How many rows were used, and how many left out."""
    omitted = fit.training.omitted
    return f"n={len(fit.training)} ({omitted.message})" if omitted else f"n= {len(fit.training)} "
