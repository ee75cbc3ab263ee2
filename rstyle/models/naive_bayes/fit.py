"""`naiveBayes`: its arguments, in the formula form and the form with `x` and `y`."""

from dataclasses import replace
from typing import Any

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.models.naive_bayes.evidence import from_columns, from_formula, from_table
from rstyle.models.naive_bayes.result import NaiveBayes
from rstyle.models.training import formula_and_data, formula_call
from rstyle.objects import Table
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import ModelCall, model_call

# e1071 records the call that its formula method makes, whatever the user wrote.
_INNER_CALL = ModelCall("naiveBayes.default", {}).updated(x="X", y="Y", laplace="laplace")


def naiveBayes(
    x: Any = None,
    y: Any = None,
    laplace: float = 0,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> NaiveBayes:
    """Naive Bayes, as `naiveBayes(formula, data)` or `naiveBayes(x, y)`.

    Within a class, numbers are taken as normal and factors by their proportions, with `laplace`
    added to each count. An NA leaves out that value, not its row. `data` may be a table of counts.

    >>> fit = naiveBayes("Species ~ .", data("iris"))
    >>> predict(fit, data("iris").r[c(1, 150), :])
    [1] setosa    virginica
    Levels: setosa versicolor virginica
    """
    call = model_call(naiveBayes, x=x, y=y, laplace=laplace, formula=formula, data=data)
    smoothing = number(laplace, "laplace")
    if smoothing < 0:
        raise RError("'laplace' must be a number, 0 or more")
    formula, data = formula_and_data(x, y, formula, data)
    if formula is None:
        if subset is not None or na_action is not None:
            raise RError("'subset' and 'na_action' go with a formula")
        evidence = from_columns(x, y, call_site(naiveBayes).label("y", y) or "Y")
        call = replace(call, function="naiveBayes.default")
    elif isinstance(data, Table):
        evidence = from_table(formula, data, subset)
        call = replace(formula_call(call, "x", "y"), function="naiveBayes.formula")
    else:
        evidence, call = from_formula(formula, data, subset, na_action), _INNER_CALL
    if not (evidence.y.codes >= 0).any():
        raise RError("there are no rows with a class to fit to")
    return NaiveBayes.fit(evidence, smoothing, call)
