"""`by`, which calls a function on each group of a frame's rows and prints the groups in turn."""

import itertools

from rstyle.base.factors.factor import as_factors
from rstyle.base.functions.groups import tapply
from rstyle.base.functions.match_fun import labelling, match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.format.settings import settings
from rstyle.objects import NA, RList, Vector, report
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FunctionLike, VectorLike


class ByGroup(RList):
    """The result of `by`: a list of results that prints each under its levels."""

    r_class = "by"
    _headings: list[str]


def by(
    data: object, INDICES: VectorLike | DataLike, FUN: FunctionLike, *args: object, **kwargs: object
) -> ByGroup:
    """`FUN` of the rows of `data` in each group.

    >>> print(by(c(1, 2, 6), list_(g=c("a", "a", "a")), mean))
    g: a
    [1] 3
    """
    factors = as_factors(INDICES)
    titles = factors.keys()
    if titles == [""]:
        titles = [call_site(by).label("INDICES", INDICES) or "INDICES"]
    function = labelling(match_fun(FUN), "dd[x, ]")
    found = tapply(data, factors, function, *args, simplify=False, **kwargs)
    result = ByGroup(found, found.element_names)
    lines = [[f"{title}: {level}" for level in f.levels] for title, f in zip(titles, factors)]
    result._headings = ["\n".join(group[::-1]) for group in itertools.product(*lines[::-1])]
    return result


@report.register
def _by_group(x: ByGroup, digits: int | None = None) -> str:
    cells = simplified(RList([NA if result is None else result for result in x]))
    results = cells.with_names(None) if isinstance(cells, Vector) else x
    rule = f"\n{'-' * (settings.width * 3 // 4)}\n"
    return rule.join(
        f"{head}\n{report(value, digits)}" for head, value in zip(x._headings, results)
    )
