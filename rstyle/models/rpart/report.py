"""The printout of a tree and of its table of prunings."""

from typing import Any

from rstyle.base.arguments import count, text_vector
from rstyle.format.numbers import format_number
from rstyle.format.settings import settings
from rstyle.format.text import pad_all
from rstyle.models.rpart.components import LEAF, split_variables
from rstyle.models.rpart.labels import label_length, split_labels
from rstyle.models.rpart.methods.method import significant
from rstyle.models.rpart.pruning import as_tree, known_nodes, prune
from rstyle.models.rpart.result import TreeFit
from rstyle.objects import RList, report
from rstyle.objects.collation import collation_order


@report.register
def _tree(
    x: TreeFit,
    digits: int | None = None,
    *,
    minlength: Any = 0,
    spaces: Any = 2,
    cp: Any = None,
    nsmall: Any = None,
) -> str:
    fit, digits = x if cp is None else prune(x, cp), digits or settings.digits
    nodes, indent = fit.tree.nodes, " " * count(spaces, "spaces")
    nsmall = min(20, digits) if nsmall is None else count(nsmall, "nsmall")
    columns = (
        [indent * depth for depth in nodes["depth"].tolist()],
        pad_all(map(str, nodes["number"].tolist()), "right"),
        split_labels(fit, digits, count(minlength, "minlength")),
        fit.tree.sizes.tolist(),
        significant(nodes["risk"], digits),
        fit.response.printed(fit.tree, digits, nsmall),
        [" " if right else "*" for right in nodes["right"].tolist()],
    )
    heading = [size_line(fit), "", fit.response.legend, "      * denotes terminal node", ""]
    return "\n".join(heading + ["{}{}) {} {} {} {} {}".format(*row) for row in zip(*columns)])


def printcp(x: TreeFit, digits: Any = None) -> Any:
    """Print the table of a tree's best prunings, with their cross-validated errors.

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
    fit = as_tree(x)
    digits = max(settings.digits - 2, 1) if digits is None else count(digits, "digits")
    used = text_vector(set(split_variables(fit.tree, fit.predictors)) - {LEAF})
    risk, rows = fit.tree.nodes["risk"][0], len(fit.rows)
    error = f"{format_number(risk, digits)}/{rows} = {format_number(risk / rows, digits)}"
    paragraphs = [
        "\n".join(["", f"{fit.response.title}:", *call_lines(fit)]),
        "Variables actually used in tree construction:\n"
        + report(used.at(collation_order(used.values)), quote=False),
        f"Root node error: {error}",
        size_line(fit),
        report(fit.cptable, digits),
    ]
    print("\n\n".join(paragraphs))


def path_rpart(tree: TreeFit, nodes: Any, pretty: Any = 0, print_it: bool = True) -> RList:
    """The conditions that lead from the root to each of the numbered nodes.

    >>> paths = path_rpart(rpart("Species ~ .", data("iris")), 6)
    <BLANKLINE>
     node number: 6
       root
       Petal.Length>=2.45
       Petal.Width< 1.75
    """
    fit = as_tree(tree, "tree")
    conditions = split_labels(fit, 4, label_length(1, pretty))
    by_number, paths = dict(zip(fit.tree.nodes["number"].tolist(), conditions)), {}
    for node in known_nodes(fit, nodes, "nodes").tolist():
        path = [by_number[node >> up] for up in reversed(range(node.bit_length()))]
        paths[str(node)] = text_vector(path)
        if print_it:
            print(f"\n node number: {node} ", *path, sep="\n   ")
    return RList(paths)


def call_lines(fit: TreeFit) -> list[str]:
    """The call, broken where R's `dput` breaks it."""
    return fit.call.lines(cutoff=70)


def size_line(fit: TreeFit) -> str:
    """How many rows were used, and how many left out."""
    omitted = fit.rows.omitted
    return f"n={len(fit.rows)} ({omitted.message})" if omitted else f"n= {len(fit.rows)} "
