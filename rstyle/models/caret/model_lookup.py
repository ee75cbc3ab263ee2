"""What caret tells of its models: their tuning parameters, and the predictors that a fit uses."""

from itertools import compress

from rstyle.base import rownames
from rstyle.base.arguments import string, text_vector
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.formulas import all_vars
from rstyle.formulas.notation import Code
from rstyle.frames import data_frame, rbind_data_frame
from rstyle.models.caret.methods import METHODS, method_named
from rstyle.models.caret.result import Trained
from rstyle.models.caret.rfe import Elimination
from rstyle.models.caret.var_imp import unscaled_importance
from rstyle.models.core import Fit
from rstyle.models.rpart.result import RpartFit
from rstyle.objects import Frame, Vector, as_r
from rstyle.objects.convert import describe
from rstyle.results import Result


def modelLookup(model: str | None = None) -> Frame:
    """A row for each tuning parameter of one of `train`'s methods, or of them all.

    >>> modelLookup("knn")
      model parameter      label forReg forClass probModel
    1   knn         k #Neighbors   TRUE     TRUE      TRUE
    """
    if model is None:
        return rbind_data_frame(*map(modelLookup, sorted(METHODS, key=str.casefold)))
    method = method_named(string(model, "model"))
    classifies = method.probabilities is not None
    return data_frame(
        model=model,
        parameter=list(method.parameters),
        label=list(method.parameters.values()),
        forReg=method.values is not None,
        forClass=classifies,
        probModel=classifies,
    )


@generic_function
def predictors(x: Result) -> Vector:
    """The names of the predictors that a model uses, or that `rfe` chose.

    >>> predictors(rpart("Species ~ .", data("iris"), maxsurrogate=0))
    [1] "Petal.Length" "Petal.Width"
    """
    raise RError(f"predictors() has no method for {describe(as_r(x))}")


@predictors.register
def _of_fit(x: Fit) -> Vector:
    if x.terms is None:
        return text_vector(x.training.variables)
    return all_vars(Code(x.terms.formula.rhs))


@predictors.register
def _of_tree(x: RpartFit) -> Vector:
    """A tree's come first from its splits and then from their surrogates."""
    if not (names := [name for name in x.frame["var"] if name != "<leaf>"]):
        return text_vector([])
    is_surrogate = x.splits.r[:, "adj"].values > 0
    return text_vector(dict.fromkeys([*names, *compress(rownames(x.splits), is_surrogate)]))


@predictors.register
def _of_trained(x: Trained) -> Vector:
    if x.method not in ("gbm", "glmnet"):
        return predictors(x.finalModel)
    sizes = unscaled_importance(x)[0]
    return text_vector(compress(rownames(sizes), sizes.to_numpy().any(axis=1)))


@predictors.register
def _of_elimination(x: Elimination) -> Vector:
    return x.optVariables
