"""What a model records of its training data, so as to treat new data in the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

import pandas as pd

from rstyle.base.arguments import text_vector
from rstyle.format.kinds import Kind
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.predvars import Predvar
from rstyle.formulas.row_dependence import RowCheck
from rstyle.formulas.saving import Carried, Unavailable
from rstyle.formulas.scope import Environment
from rstyle.objects import Factor
from rstyle.syntax import nodes as n

InputType: TypeAlias = pd.CategoricalDtype | Kind | None


@dataclass(frozen=True, eq=False)
class Constants:
    """The caller's functions and settings that a formula used, as they were then.

    A pickle carries them, but for the `tables`, which are the user's data.
    """

    values: Mapping[str, Any] = field(default_factory=dict)
    tables: frozenset[str] = frozenset()

    def __reduce__(self) -> tuple[Any, ...]:
        saved: dict[str, object] = {name: Carried(name, v) for name, v in self.values.items()}
        for name in self.tables:
            saved[name] = Unavailable(
                f"a saved fit does not carry the data in {name!r}; put what the formula needs "
                "of it in a variable, and fit again"
            )
        return Constants, (saved, self.tables)


@dataclass(frozen=True, eq=False, repr=False)
class Blueprint:
    """The levels, types and state of a formula's variables in the training data.

    `inputs` are the names that held a value for each row, which new data must supply; a factor
    or a time among them maps to its type. `offset` is that argument's code, or True if it was
    values. `row_checks` guard the variables that may depend on other rows than their own.
    """

    terms: Terms
    training_rows: int = 0
    classes: Mapping[str, str] = field(default_factory=dict)
    factors: Mapping[str, pd.CategoricalDtype] = field(default_factory=dict)
    predvars: Mapping[str, tuple[Predvar, ...]] = field(default_factory=dict)
    inputs: Mapping[str, InputType] = field(default_factory=dict)
    constants: Constants = field(default_factory=Constants)
    row_checks: Mapping[str, RowCheck] = field(default_factory=dict)
    offset: str | n.Node | bool = False

    @cached_property
    def described_terms(self) -> Terms:
        """The terms, with each variable's class; and as R's predvars, the variables if plain."""
        names = list(self.terms.variables)
        has_basis = any(self.classes[name].startswith("nmatrix") for name in self.predvars)
        plain = {} if has_basis else {"predvars": self.terms.attributes["variables"]}
        classes = text_vector(self.classes[name] for name in names).with_names(names)
        return replace(self.terms, of_frame=plain | {"dataClasses": classes})

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "described_terms"}

    def environment(self) -> Environment:
        """What the formula took from its caller, but for tables, and nothing else."""
        values, tables = self.constants.values, self.constants.tables
        specials = getattr(self.terms.formula.environment, "specials", {})
        return Environment(({k: v for k, v in values.items() if k not in tables},), {}, specials)

    def __setstate__(self, state: Mapping[str, object]) -> None:
        """A loaded formula has its carried functions in reach, for `update` as for `predict`."""
        vars(self).update(state)
        vars(self)["terms"] = self.terms.within(self.environment())

    def with_levels(self, factors: Mapping[str, Factor]) -> "Blueprint":
        """The same record, with the levels that these factors now have."""
        changed = {name: cells.dtype for name, cells in factors.items()}
        return replace(self, factors={**self.factors, **changed})
