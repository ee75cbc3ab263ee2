"""Sees to it that a fit's `Call:` line has each argument as the script wrote it.

rstyle reads that line from the Python. Where this would not give R's text, the port states it.
"""

import ast
from collections.abc import Mapping, Sequence
from itertools import groupby

from rstyle.models.core.fit import Updatable
from rstyle.porter import support
from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.matching import Passed
from rstyle.porter.analysis.returns import annotated
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import InDots, arguments_text
from rstyle.porter.analysis.tree import is_formula
from rstyle.porter.writing.code import Code, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import r_name, words
from rstyle.syntax.respell import R_NAMES, respell_argument

_GENERIC = words("""
    bagging lda naiveBayes nnet prcomp princomp qda randomForest regsubsets rlm svm train
""")


def keeps_its_call(provided: Provided) -> bool:
    classes = annotated(provided.returns).result_classes
    return provided.area == "models" and any(issubclass(kind, Updatable) for kind in classes)


def with_call_as_written(
    fit: Code,
    provided: Provided,
    written: Sequence[tuple[Passed, Code]],
    dots: InDots,
    scope: Scope,
) -> Code:
    """The code for a fit, given that of each argument."""
    script = {**library.exported(), **vars(support), R_NAMES: scope.workspace.names}
    abbreviations = {name: label for label, name in dots.in_full.items()}
    stated = list(dots.left_out)
    for name, (passed, code) in _by_name_in_call(provided, written, scope).items():
        in_r = scope.job.as_written(passed.value)
        read = respell_argument(ast.parse(code.text, mode="eval").body, str(passed.role), script)
        if name in abbreviations or (deparse(read) != deparse(in_r) and read != n.Name(".")):
            stated.append((n.Argument(abbreviations.get(name, name), in_r), None))
    for following, run in groupby(stated, key=lambda pair: pair[1]):
        before = [f"before={string(following)}"] if following else []
        fit = call(scope.helper("called_with"), fit, string(arguments_text(dict(run))), *before)
    return fit


def with_package(fit: Code, function: n.Node, scope: Scope) -> Code:
    """R shows `rpart::rpart(...)` as it was written, unless a method records its own name."""
    if (
        not isinstance(function, n.Qualified)
        or function.name in _GENERIC
        or function.package == "base"
    ):
        return fit
    return call(scope.helper("called_with"), fit, f"package={string(function.package)}")


def _by_name_in_call(
    provided: Provided, written: Sequence[tuple[Passed, Code]], scope: Scope
) -> Mapping[str, tuple[Passed, Code]]:
    """With a formula, `lda(x, grouping)` and its like call their first two `formula` and `data`."""
    named = {r_name(each[0].role): each for each in written if each[0].role}
    if not written or "formula" not in list(provided.formals.spellings)[1:]:
        return named
    first = written[0][0].value
    if infer(first, scope).is_(Form.CELLS):
        return named
    leading = [named.pop(r_name(name), None) for name in provided.formals.positional[:2]]
    renamed = zip(("formula", "data"), leading) if is_formula(first) else ()
    return named | {name: each for name, each in renamed if each}
