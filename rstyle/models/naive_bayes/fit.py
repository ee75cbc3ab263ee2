"""`naiveBayes`: its arguments, in the formula form and the form with `x` and `y`."""

from dataclasses import replace

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.models.core import FormulaData, fitting_function, match_call, read_data
from rstyle.models.naive_bayes.data import cases_of_table, coded, named_columns
from rstyle.models.naive_bayes.result import NaiveBayesFit
from rstyle.objects import Frame, Table
from rstyle.syntax.caller import call_site
from rstyle.syntax.nodes import Name
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike

# e1071 records the call that its formula method makes, whatever the user wrote.
_INNER_ARGUMENTS = {"x": Name("X"), "y": Name("Y"), "laplace": Name("laplace")}


@fitting_function
def naiveBayes(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    laplace: float = 0,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | Table | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> NaiveBayesFit:
    """Naive Bayes, as `naiveBayes(formula, data)` or `naiveBayes(x, y)`.

    Within a class, numbers are taken as normal, and factors go by their proportions.

    Parameters
    ----------
    x, y : matrix or frame, and factor
        The predictors and each row's class; or a formula and its data.
    laplace : float
        What to add to each count of a factor's level in a class.
    formula, data : str, and frame or table
        The classes and the predictors, as in "y ~ a + b", and their rows or a table of counts.
    subset : vector or str, optional
        The rows to use.
    na_action : function, optional
        What to do with rows that have an NA. By default only that one value is left out.

    Returns
    -------
    NaiveBayesFit
        With the classes' counts `apriori`, and the `tables` of each predictor by class.

    Examples
    --------
    >>> fit = naiveBayes("Species ~ .", data("iris"))
    >>> predict(fit, data("iris").r[c(1, 150), :])
    [1] setosa    virginica
    Levels: setosa versicolor virginica
    """
    laplace = number(laplace, "laplace")
    if not laplace >= 0:
        raise RError("'laplace' must be a number, 0 or more")
    training = read_data(
        x if x is None or isinstance(x, str) else Frame.of(coded(named_columns(x))),
        y,
        formula,
        cases_of_table(data) if isinstance(data, Table) else data,
        subset=subset,
        na_action=na_action or "na.pass",
        drop_unused_levels=False,
        factors="any",
    )
    call = replace(match_call(), function="naiveBayes.default")
    if not isinstance(training, FormulaData):
        title = call_site(naiveBayes).label("y", y) or "Y"
    elif isinstance(data, Table):
        title, call = str(training.terms.response), replace(call, function="naiveBayes.formula")
    else:
        title, call = "Y", replace(call, arguments=_INNER_ARGUMENTS)
    return NaiveBayesFit.of(training, laplace, title, call)
