"""The printout of a boosted model, of one of its trees, and of its progress."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from rstyle.base.arguments import count
from rstyle.errors import RError
from rstyle.models.gbm.influence import relative_influence
from rstyle.models.gbm.result import GbmFit, as_gbm
from rstyle.models.gbm.settings import Settings
from rstyle.models.gbm.storage import tree_table
from rstyle.models.trees.printing import as_c_prints
from rstyle.objects import Frame, report
from rstyle.typing import NumberLike


@report.register
def _report(x: GbmFit, digits: int | None = None) -> str:
    lines = [] if x.terms is None else x.call.lines()
    lines.append(f"A gradient boosted model with {x.settings.distribution} loss function.")
    lines.append(f"{x.n_trees} iterations were performed.")
    best, judge = x.best_count()
    if x.validation is not None:
        lines.append(f"The best cross-validation iteration was {x.validation.errors.argmin() + 1}.")
    if judge == "test":
        lines.append(f"The best test-set iteration was {best}.")
    influence = relative_influence(x, best).values
    used = np.count_nonzero(influence)
    lines.append(f"There were {len(influence)} predictors of which {used} had non-zero influence.")
    return "\n".join(lines)


def pretty_gbm_tree(object: GbmFit, i_tree: NumberLike = 1) -> Frame:
    """One tree of a boosted model, with a row for each node. Nodes and variables count from 0.

    >>> nrow(pretty_gbm_tree(gbm("dist ~ speed", "gaussian", data("cars"))))
    4
    """
    fit, tree = as_gbm(object), count(i_tree, "i_tree", least=1)
    if tree > fit.n_trees:
        raise RError(f"i_tree is out of range. Must be at most {fit.n_trees}")
    columns = tree_table(fit.boosted, tree - 1)
    return Frame.of(columns, pd.Index([str(node) for node in range(len(columns["Weight"]))]))


def tracer(settings: Settings, before: int) -> Callable[[int, np.ndarray], None]:
    """What prints the errors of the first ten new trees, of every twentieth, and of the last."""

    def trace(grown: int, errors: np.ndarray) -> None:
        if not grown:
            print("Iter   TrainDeviance   ValidDeviance   StepSize   Improve")
        for new, row in enumerate(errors, start=grown + 1):
            tree = before + new
            if new <= 10 or not tree % 20 or tree == settings.trees:
                cells = zip([*row[:2], settings.shrinkage, row[2]], [13, 15, 10, 9])
                print(f"{tree:6d}", *(as_c_prints(value, f"{width}.4f") for value, width in cells))
        if before + grown + len(errors) == settings.trees:
            print()

    return trace
