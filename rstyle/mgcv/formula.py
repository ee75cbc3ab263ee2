"""A formula's `s()` terms, read and set apart from its parametric terms."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, flag, number, string
from rstyle.errors import RError
from rstyle.formulas.data import DataColumns
from rstyle.formulas.evaluation import Evaluator
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.notation import Formula
from rstyle.formulas.scope import Scope
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_TENSOR_PRODUCTS = ("te", "ti", "t2")
_SETTINGS = ("k", "fx", "bs", "m", "by", "sp")
_USUAL_SIZE = {1: 10, 2: 30}


class SmoothSpec(NamedTuple):
    """What an `s()` asks for. `sp` is empty if it was not given."""

    label: str
    variables: tuple[n.Node, ...]
    by: n.Node | None
    k: int
    bs: str
    fx: bool
    sp: np.ndarray


class GamFormula(NamedTuple):
    """A whole formula and its parts."""

    whole: Formula
    parametric: Terms
    smooths: list[SmoothSpec]

    @property
    def of_variables(self) -> Formula:
        """The formula of the model frame, with each smooth's variables in its place."""
        formula = self.parametric.simplified()
        for smooth in self.smooths:
            for node in filter(None, (*smooth.variables, smooth.by)):
                formula = replace(formula, rhs=n.Binary("+", formula.rhs, node))
        return replace(formula, source=self.whole.source)

    def without_variables(self) -> "GamFormula":
        """The same, holding on to nothing of the caller's."""
        return GamFormula(self.whole.within(None), self.parametric.within(None), self.smooths)


def split_formula(terms: Terms) -> GamFormula:
    """The terms' formula must have its caller's variables in reach, for settings such as `k`."""
    formula, smooths, kept = terms.formula, [], []
    for term in terms.terms:
        calls = [node for name in term if isinstance(node := terms.variables[name], n.Call)]
        for call in calls:
            if call.name in _TENSOR_PRODUCTS:
                raise formula.error(f"{call.name}() is not available; try s(x, z)", call)
            if call.name == "s" and len(term) > 1:
                raise formula.error("a smooth cannot be in an interaction; use s(x, by = g)", call)
        if own := [call for call in calls if call.name == "s"]:
            smooths.append(_read_smooth(own[0], formula))
        else:
            kept.append(term)
    return GamFormula(formula, terms.rebuilt(kept), smooths)


def _read_smooth(call: n.Call, formula: Formula) -> SmoothSpec:
    variables = [arg.value for arg in call.args if arg.name is None and arg.value is not None]
    given = {arg.name: arg.value for arg in call.args if arg.name and arg.value is not None}
    evaluator = Evaluator(Scope(DataColumns(None), formula.environment), formula.source)
    by = given.pop("by", None)
    try:
        if unknown := [name for name in given if name not in _SETTINGS]:
            raise RError(f"mgcv's s() here takes {', '.join(_SETTINGS)}, but not {unknown[0]!r}")
        if any(isinstance(node, n.Number) for node in variables):
            raise RError("mgcv's s() takes its settings by name, as in s(x, k = 5)")
        settings = {name: evaluator.result(node) for name, node in given.items()}
        return _checked(variables, by, **settings)
    except RError as error:
        raise formula.error(str(error), call) from None


def _checked(
    variables: list[n.Node],
    by: n.Node | None,
    k: object = -1,
    fx: object = False,
    bs: object = "tp",
    m: object = 2,
    sp: object = None,
) -> SmoothSpec:
    basis, size = string(bs, "bs"), number(k, "k")
    if basis not in ("tp", "cr"):
        raise RError(f'bs = "{basis}" is not available; the bases are "tp" and "cr"')
    if not 1 <= len(variables) <= (2 if basis == "tp" else 1):
        raise RError('a smooth takes one variable, or two if its basis is "tp"')
    if not np.array_equal(doubles(m, "m"), [2]):
        raise RError("only m = 2, a penalty on second derivatives, is available")
    if not np.isfinite(size):
        raise RError("'k' must be a whole number")
    return SmoothSpec(
        f"s({','.join(map(deparse, variables))})",
        tuple(map(_as_one_variable, variables)),
        by and _as_one_variable(by),
        _USUAL_SIZE[len(variables)] if size < 0 else round(size),
        basis,
        flag(fx, "fx"),
        smoothing_parameters(sp),
    )


def smoothing_parameters(sp: object) -> np.ndarray:
    """An `sp` argument, with NaN for each negative value, which asks for an estimate."""
    values = np.empty(0) if sp is None else doubles(sp, "sp")
    if not np.isfinite(values).all():
        raise RError("'sp' must be finite; a negative value is estimated")
    return np.where(values < 0, np.nan, values)


def _as_one_variable(node: n.Node) -> n.Node:
    """Inside `s()` an operator is arithmetic, and it must stay so in the model frame's formula."""
    if isinstance(node, n.Binary | n.Unary | n.Paren):
        return n.Call(n.Name("I"), (n.Argument(None, node),))
    return node
