"""A formula's variables and terms, and formulas made from other formulas."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import text_vector
from rstyle.formulas.algebra import OPERATORS, Expansion, variable_name
from rstyle.formulas.library import library_object
from rstyle.formulas.notation import Code, Formula, to_formula
from rstyle.formulas.python_code import python_names
from rstyle.formulas.reading import DOT_COLUMN
from rstyle.formulas.scope import Environment
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.protocol import Indexer, Reported, extract, extract_item
from rstyle.objects.subscripts import resolve_inside
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import matching_name
from rstyle.typing import FormulaLike

DOT = n.Name(".")
_WORKED_OUT = ("spellings", "labels", "predictors", "has_margin")


class Workspace(Reported):
    """What R shows for the variables in a formula's reach."""

    r_class = "environment"


@report.register
def _(x: Workspace, digits: int | None = None) -> str:
    return "<environment: R_GlobalEnv>"


@dataclass(frozen=True, eq=False, repr=False)
class Terms(Reported):
    """A formula multiplied out. Each term is a tuple of the names in `variables`.

    >>> terms_of("y ~ b:a + a").labels
    ('a', 'b:a')
    """

    formula: Formula
    variables: Mapping[str, n.Node]
    terms: tuple[tuple[str, ...], ...]
    intercept: bool
    response: str | None
    offsets: tuple[str, ...]
    of_frame: Mapping[str, object] = field(default_factory=dict)
    """The further attributes that a fit's terms have from its data."""

    r_class = ("terms", "formula")

    @property
    def node(self) -> n.Node:
        """The formula's code."""
        return self.formula.node

    @cached_property
    def spellings(self) -> dict[str, str]:
        """How each variable is written in a label: an unusual name takes backticks."""
        return {name: deparse(node) for name, node in self.variables.items()}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """R's term labels."""
        return tuple(":".join(self.spellings[name] for name in term) for term in self.terms)

    @property
    def order(self) -> tuple[int, ...]:
        """How many variables each term has."""
        return tuple(map(len, self.terms))

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The variables that are in some term."""
        used = {name for term in self.terms if term != (self.response,) for name in term}
        return tuple(name for name in self.variables if name in used)

    @cached_property
    def has_margin(self) -> tuple[tuple[bool, ...], ...]:
        """For each variable of each term, whether an earlier term holds the rest of that term.

        A factor is coded by contrasts where one does, and otherwise by a column for each level.
        """
        holders: dict[str, set[int]] = {name: set() for name in self.variables}
        found = []
        for position, term in enumerate(self.terms):
            rests = ([holders[other] for other in term if other != name] for name in term)
            found.append(tuple(not rest or bool(set.intersection(*rest)) for rest in rests))
            for name in term:
                holders[name].add(position)
        return tuple(found)

    @property
    def attributes(self) -> dict[str, Any]:
        """What R's `attr` reads from a terms object."""
        names = list(self.variables)
        factors = np.zeros((len(names), len(self.terms)), dtype=np.int64)
        for column, term, margins in zip(factors.T, self.terms, self.has_margin):
            column[[names.index(name) for name in term]] = np.where(margins, 1, 2)
        offsets = np.array([names.index(name) + 1 for name in self.offsets], dtype=np.int64)
        listed = tuple(n.Argument(None, node) for node in self.variables.values())
        return {
            "variables": Code(n.Call(n.Name("list"), listed)),
            **({"offset": Vector(offsets)} if self.offsets else {}),
            "factors": Matrix(factors, "integer", [self.spellings.values(), self.labels]),
            "term.labels": text_vector(self.labels),
            "order": Vector(np.array(self.order, dtype=np.int64)),
            "intercept": int(self.intercept),
            "response": int(self.response is not None),
            ".Environment": Workspace(),
            **self.of_frame,
        }

    @property
    def r(self) -> Indexer:
        """R's brackets, which choose among the terms: `.r[-1]` leaves out the first."""
        return Indexer(self, self)

    def __len__(self) -> int:
        """As in R, the length of the formula."""
        return len(self.formula)

    def within(self, environment: Environment | None) -> "Terms":
        """The same terms with other variables in reach. What they have worked out is shared."""
        twin = replace(self, formula=self.formula.within(environment))
        vars(twin).update({name: getattr(self, name) for name in _WORKED_OUT})
        return twin

    def without(self, label: str) -> "Terms":
        """These terms less one."""
        return self.rebuilt(term for term, own in zip(self.terms, self.labels) if own != label)

    def plus(self, label: str) -> "Terms":
        """These terms and one more."""
        return terms_of(update_formula(self.formula, f"~ . + {label}"))

    def simplified(self) -> Formula:
        """The formula that lists these terms one by one."""
        return self._listing(self.terms)

    def rebuilt(self, terms: Iterable[tuple[str, ...]]) -> "Terms":
        """These terms, with the same response, intercept and offsets."""
        return terms_of(self._listing(terms))

    def _listing(self, terms: Iterable[tuple[str, ...]]) -> Formula:
        listed = [*terms, *((offset,) for offset in self.offsets)]
        parts = [_chain(":", [self.variables[name] for name in term]) for term in listed]
        rhs = _chain("+", parts or [n.Number(1)])
        rhs = rhs if self.intercept else n.Binary("-", rhs, n.Number(1))
        return replace(self.formula, rhs=rhs, source=None)


@report.register
def _(x: Terms, digits: int | None = None) -> str:
    shown = (f'attr(,"{name}")\n{report(value)}' for name, value in x.attributes.items())
    return "\n".join([report(x.formula), *shown])


@extract.register
def _(x: Terms, key: object, drop: bool) -> Terms:
    return x.rebuilt(x.terms[i] for i in resolve_inside(key, len(x.terms), None, "term"))


@extract_item.register
def _(x: Terms, key: object) -> Code:
    return extract_item(x.formula, key)


def terms_of(formula: FormulaLike, columns: Sequence[str] | None = None) -> Terms:
    """Multiply out a formula, in which `.` stands for the `columns` that the left side lacks."""
    if isinstance(formula, Terms):
        return formula
    formula = to_formula(formula)
    has_dot = formula.source is None or "." in formula.source
    others = None
    if columns and has_dot:
        if formula.lhs == DOT and "." in columns:
            formula = replace(formula, lhs=DOT_COLUMN)
        on_left = _response_columns(formula, columns)
        # A repeated name stays, so that `.` can refuse it.
        others = tuple(name for name in columns if name not in on_left or columns.count(name) > 1)
    return _expanded(formula.within(None), formula.source, others).within(formula.environment)


@lru_cache(maxsize=128)
def _expanded(formula: Formula, source: str | None, columns: tuple[str, ...] | None) -> Terms:
    """`source` is part of the key because equal formulas may be laid out differently."""
    expansion = Expansion(formula.lhs, formula.rhs, formula.error)
    if expansion.variables.get(".") == DOT:
        formula = _without_dot(formula, expansion.variables["."], columns)
        expansion = Expansion(formula.lhs, formula.rhs, formula.error)
    names = list(expansion.variables)
    response = None if formula.lhs is None else variable_name(formula.lhs)
    offsets = [name for name, node in expansion.variables.items() if _is_offset(node)]
    in_order = expansion.terms if formula.keep_order else sorted(expansion.terms, key=len)
    terms = (tuple(names[i] for i in sorted(term)) for term in in_order)
    kept = tuple(term for term in terms if not any(name in offsets for name in term))
    return Terms(formula, expansion.variables, kept, expansion.intercept, response, tuple(offsets))


def _response_columns(formula: Formula, columns: Sequence[str]) -> set[str | None]:
    """The columns that the response reads, as in `log(y)`, `y.astype(float)`, `d$y` or `d.y`."""
    if formula.lhs is None:
        return set()
    if (name := variable_name(formula.lhs)) in columns:
        return {name}
    names = {node.name for node in n.walk(formula.lhs) if isinstance(node, n.Member)}
    for path in names_in(formula.lhs, method_calls=True):
        owner, _, member = path.partition(".")
        if member and matching_name(path, columns) is None and _is_frame(owner, formula):
            names.add(member)
        while path and matching_name(path, columns) is None:
            path = path.rpartition(".")[0]
        names.add(path)
    return {matching_name(name, columns) for name in names if name}


def _is_frame(name: str, formula: Formula) -> bool:
    meanings = formula.environment.meanings(name) if formula.environment else iter(())
    return isinstance(next(meanings, None), pd.DataFrame)


def _is_offset(node: n.Node) -> bool:
    return isinstance(node, n.Call | n.Verbatim) and deparse(node).startswith("offset(")


def _without_dot(formula: Formula, dot: n.Node, columns: tuple[str, ...] | None) -> Formula:
    if columns is None:
        raise formula.error("'.' in formula and no 'data' argument", dot)
    for name, count in Counter(columns).items():
        if count > 1 or not name:
            problem = f"duplicated name {name!r}" if name else "a column without a name"
            raise formula.error(f"{problem} in data frame using '.'", dot)
    others: list[n.Node] = [DOT_COLUMN if name == "." else n.Name(name) for name in columns]
    meaning = _chain("+", others or [n.Constant("NULL")])
    return replace(formula, rhs=_substituted(formula.rhs, meaning, in_calls=False))


def update_formula(old: FormulaLike, new: FormulaLike) -> Formula:
    """`new`, with each `.` standing for that side of `old`, multiplied out.

    >>> update_formula("y ~ a * b", "log(.) ~ . - a:b")
    log(y) ~ a + b
    """
    old = old.formula if isinstance(old, Terms) else to_formula(old, "old")
    new = to_formula(new, "new")
    lhs = old.lhs if new.lhs is None else _substituted(new.lhs, old.lhs or DOT, in_calls=True)
    rhs = _substituted(new.rhs, old.rhs, in_calls=True)
    if lhs == DOT and old.lhs is None:
        lhs = None
    return terms_of(Formula(lhs, rhs, None, old.environment or new.environment)).simplified()


def names_in(node: n.Node, method_calls: bool = False) -> list[str]:
    """The variables that an expression mentions, in order: R's `all.vars`.

    With `method_calls`, also the `y` of `y.shift(1)`, unless rstyle has such a function.
    """
    called = {id(part.function) for part in n.walk(node) if isinstance(part, n.Call)}
    names: list[str] = []
    for part in n.walk(node):
        match part:
            case n.Call(n.Name("Q"), (n.Argument(None, n.String(name)),)):
                names.append(name)
            case n.Name(name) if id(part) not in called:
                names.append(name)
            case n.Name(name) if method_calls:
                names += _method_owners([name])
            case n.Verbatim(code):
                variables, functions = python_names(code)
                names += variables + _method_owners(functions) * method_calls
    return list(dict.fromkeys(names))


def _method_owners(functions: Iterable[str]) -> list[str]:
    dotted = (name for name in functions if "." in name and library_object(name) is None)
    return [name.rpartition(".")[0] for name in dotted]


def _chain(op: str, parts: Sequence[n.Node]) -> n.Node:
    return reduce(lambda left, right: n.Binary(op, left, right), parts)


def _substituted(node: Any, meaning: n.Node, in_calls: bool) -> Any:
    """`node` with `meaning` in place of each dot."""
    if isinstance(node, tuple):
        return tuple(_substituted(part, meaning, in_calls) for part in node)
    if isinstance(node, n.Name):
        return meaning if node == DOT else node
    if isinstance(node, n.Binary) and (in_calls or node.op in OPERATORS):
        return _substituted_in_chain(node, meaning, in_calls)
    if isinstance(node, n.Paren | n.Unary) or (in_calls and isinstance(node, n.Node)):
        parts = {part.name: getattr(node, part.name) for part in fields(node)}
        return replace(node, **{k: _substituted(v, meaning, in_calls) for k, v in parts.items()})
    return node


def _substituted_in_chain(node: n.Binary, meaning: n.Node, in_calls: bool) -> n.Node:
    first, links = node.chain()
    joined = _substituted(first, meaning, in_calls)
    if first == DOT and links[0].op == "-" and isinstance(meaning, n.Binary):
        joined = n.Paren(joined)  # R shows these, though they change nothing.
    for link in links:
        joined = replace(link, left=joined, right=_substituted(link.right, meaning, in_calls))
    return joined
