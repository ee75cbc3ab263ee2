"""Literals, variables, components and subscripts."""

import math
import re
from collections.abc import Iterable
from importlib import import_module

from rstyle.datasets.catalogue import Entry, entries
from rstyle.objects import Column, Frame, RList
from rstyle.porter.analysis import library
from rstyle.porter.analysis.absent import may_be_abbreviated
from rstyle.porter.analysis.datasets import (
    dataset_facts,
    datasets_in,
    is_default_edition,
    is_tibble,
)
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import Refused, call_of
from rstyle.porter.analysis.usage import unwrapped
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import (
    INDENT,
    Code,
    Rank,
    Unportable,
    call,
    identifier,
    is_identifier,
    string,
)
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import number_text
from rstyle.syntax.names import PYTHON_BUILTINS, is_syntactic, words

_PYTHONS_OWN = {"TRUE": "True", "FALSE": "False", "NULL": "None", "T": "True", "F": "False"}
_SCIENTIFIC = re.compile(r"[\d.]+e[-+]?\d+")
_TIBBLE_PACKAGES = words("""
    broom caret dplyr ggplot2 modelr palmerpenguins readr tibble tidyr tidyverse
""")
_ATTRIBUTES = {
    Form.FRAME: {*dir(Frame), *Column._internal_names_set},
    Form.LIST: set(dir(RList)),
    Form.RESULT: set(dir(Result)),
}


@expression.register
def _refused(node: Refused, scope: Scope) -> Code:
    raise Unportable(node.reason)


@expression.register
def _number(node: n.Number, scope: Scope) -> Code:
    if node.kind == "imaginary":
        raise Unportable("rstyle has no complex numbers")
    if node.kind == "integer":
        # A Python scalar cannot say that it is an integer; a vector can.
        return call(scope.ours("as_integer"), call(scope.ours("c"), f"{node.value:.0f}"))
    if math.isinf(node.value):
        return Code(scope.ours("Inf"))
    written = scope.job.source[node.start : node.end].lower()
    if _SCIENTIFIC.fullmatch(written):
        return Code(written)
    is_plain = node.value.is_integer() and not needs_float(node.value)
    return Code(f"{node.value:.0f}" if is_plain else repr(node.value))


def needs_float(value: float | None) -> bool:
    """Whether a whole double prints unlike Python's `int`, which is taken for a count: 1e+05."""
    return value is not None and value.is_integer() and "e" in number_text(value)


def without_type(node: n.Node) -> n.Node:
    """`node` for a place where an integer and a double are alike, so that `1L` is just `1`."""
    if isinstance(node, n.Number) and node.kind == "integer":
        return n.Number(node.value)
    if isinstance(node, n.Unary) and node.op == "-":
        return n.Unary("-", without_type(node.operand))
    return node


@expression.register
def _string(node: n.String, scope: Scope) -> Code:
    return Code(string(node.value))


@expression.register
def _constant(node: n.Constant, scope: Scope) -> Code:
    if node.name == "NA_complex_":
        raise Unportable("rstyle has no complex numbers")
    return Code(_PYTHONS_OWN.get(node.name) or scope.ours(node.name))


@expression.register
def _name(node: n.Name, scope: Scope) -> Code:
    name = node.name
    if name.startswith("..") and name[2:].isdecimal():
        place = n.Argument(None, n.Number(float(name[2:])))
        return expression(n.Index(call_of("list", n.Name("...")), (place,), double=True), scope)
    if name == "...":
        raise Unportable(f"`{name}` is used other than by passing `...` on")
    owner = scope.owner(name)
    is_fleeting = owner is scope.top and scope.runs_later and name in scope.workspace.columns
    if owner is not None and not is_fleeting:
        return Code(scope.spelling(name))
    if name in ("T", "F") and not scope.may_be_attached_letter(name):
        return Code(_PYTHONS_OWN[name])
    if spelling := library.constant(name):
        return Code(scope.ours(spelling))
    provided = scope.provided(node)
    if name in scope.job.unseen and (
        scope.may_be_attached(name) or scope.dataset(name) or (provided and scope.top.binds(name))
    ):
        return _perhaps_loaded(name, scope)
    if scope.may_be_attached(name):
        return _attached(node, scope)
    if dataset := scope.dataset(name):
        return Code(load_dataset(dataset, scope))
    if provided and _may_be_from_earlier_pass(name, provided, scope):
        return Code(scope.spelling(name))
    return _function(provided, scope) if provided else _undefined(name, scope)


def _may_be_from_earlier_pass(name: str, provided: Provided, scope: Scope) -> bool:
    """In a loop, the plain name is rstyle's function until the script assigns to it, as in R."""
    is_imported = provided.module == "rstyle" and provided.spelling == scope.spelling(name)
    return bool(scope.loops) and scope.top.binds(name) and is_imported


def _function(provided: Provided, scope: Scope) -> Code:
    """A function as a value. To import a name that is not there would stop the whole port."""
    if provided.area == "ggplot" and not hasattr(import_module(provided.module), provided.spelling):
        raise Unportable(f"plotnine has no {provided.name}()")
    return Code(scope.name_of(provided))


def editions(names: Iterable[str], scope: Scope) -> list[str]:
    """The argument that lets a search at run time find the data sets that the script would."""
    usual = entries()
    if all(scope.dataset(name) == usual.get(name) for name in names):
        return []
    return [f"packages=[{', '.join(map(string, dict.fromkeys(scope.workspace.packages)))}]"]


def _perhaps_loaded(name: str, scope: Scope) -> Code:
    """A variable that `load` brought comes before a data set, column or function of that name."""
    dataset = None if scope.may_be_attached(name) else scope.dataset(name)
    if dataset is None or not dataset.bundled:
        return call(scope.helper("get_variable"), string(name), *editions([name], scope))
    loading = dataset_assignment(dataset, scope.top)
    scope.job.preamble += [f"if {string(scope.spelling(name))} not in globals():", INDENT + loading]
    scope.top.facts[name] = UNKNOWN
    return Code(scope.spelling(name))


def _attached(node: n.Name, scope: Scope) -> Code:
    """A name that is no variable: R looks for it in the attached frames."""
    name = node.name
    is_settled = scope.parent is None and not scope.job.attaches_unseen
    if is_settled and (frame := _attached_frame(node, scope)):
        column = expression(n.Member(n.Name(frame), name), scope)
    else:
        column = call(scope.helper("attached"), string(name), *editions([name], scope))
    if not is_settled:
        return column
    spelling = scope.define(name, infer(node, scope))
    scope.workspace.columns.append(name)
    scope.job.preamble.append(f"{spelling} = {column}")
    return Code(spelling)


def _attached_frame(column: n.Name, scope: Scope) -> str | None:
    """The variable from which a column can be taken, if that is surely what R would find."""
    name, attached = column.name, scope.workspace.attached
    frame = next((each for each in attached if each.columns is None or name in each.columns), None)
    if frame is None or scope.owner(frame.label) is None or scope.workspace.is_interactive:
        return None
    # Where the columns are unknown, the name may belong to an older frame or to R itself.
    is_rs_own = name in ("T", "F") or scope.dataset(name) or library.function(name)
    has_rival = frame is not attached[-1] or is_rs_own
    events = [
        each for each in scope.usage.events.get(frame.label, ()) if each.offset > frame.offset
    ]
    is_changed = any(each.change or each.offset < column.start or scope.loops for each in events)
    is_written = any(each.change for each in scope.usage.events.get(name, ()))
    is_sure = frame.columns is not None or not has_rival
    is_frame = infer(n.Name(frame.label), scope).is_(Form.FRAME)
    return frame.label if is_sure and is_frame and not (is_changed or is_written) else None


def _undefined(name: str, scope: Scope) -> Code:
    """Left to raise NameError, or to be defined by whoever runs the port."""
    if (name.startswith(".") and name[1:2].isupper()) or name.startswith("R.version"):
        raise Unportable(f"{name} is not part of rstyle")
    if name in scope.workspace.lacking and name not in scope.job.unseen:
        raise Unportable(f"the data set {name} is not bundled with rstyle")
    spelling = scope.spelling(name)
    is_taken = spelling in PYTHON_BUILTINS or spelling in library.exported()
    if is_taken and name not in scope.job.unseen:
        # Python would find a value of its own here, and carry on.
        return call(scope.helper("attached"), string(name))
    return Code(spelling)


def load_dataset(dataset: Entry, scope: Scope) -> str:
    """R finds its data sets unasked; the port loads one before the statement that first uses it."""
    scope.job.preamble.append(dataset_assignment(dataset, scope.top))
    scope.workspace.datasets[dataset.name] = dataset
    return scope.spelling(dataset.name)


def dataset_assignment(dataset: Entry, scope: Scope) -> str:
    loading = _dataset(dataset, scope)
    return f"{scope.define(dataset.name, dataset_facts(dataset))} = {loading}"


def _dataset(dataset: Entry, scope: Scope) -> Code:
    if not dataset.bundled:
        raise Unportable(f"the data set {dataset.name} is not bundled with rstyle")
    edition = [] if is_default_edition(dataset) else [f"package={string(dataset.package)}"]
    loading = call(scope.ours("data"), string(dataset.name), *edition)
    # A tibble prints as one only once R has loaded the package that defines its methods.
    if is_tibble(dataset) and not _TIBBLE_PACKAGES.isdisjoint(
        [dataset.package, *scope.workspace.packages]
    ):
        return call(scope.ours("as_tibble", "rstyle.tidyverse"), loading)
    return loading


@expression.register
def _qualified(node: n.Qualified, scope: Scope) -> Code:
    for dataset in datasets_in(node.name, node.package, ()):
        if dataset.name == node.name:
            return _dataset(dataset, scope)
    if provided := scope.provided(node):
        return _function(provided, scope)
    spelling = library.constant(node.name)
    if spelling is None:
        raise not_provided(node)
    return Code(scope.ours(spelling))


def not_provided(node: n.Qualified) -> Unportable:
    if node.package in library.PACKAGES:
        return Unportable(f"{node.package}::{node.name} is not part of rstyle")
    return Unportable(f"rstyle has no function of the package {node.package}")


@expression.register
def _member(node: n.Member, scope: Scope) -> Code:
    whole, facts = expression(node.target, scope).within(Rank.ATOM), infer(node.target, scope)
    if isinstance(unwrapped(node.target), n.Number | n.String | n.Constant):
        raise Unportable("a constant has no components")
    if may_be_call(node.target):
        return call(scope.helper("call_part"), whole, string(node.name))
    if node.name == "message" and facts.form is Form.ANY:  # It may be a caught condition.
        return call(scope.helper("component"), whole, string(node.name))
    if node.op == "$" and may_be_abbreviated(node, scope):
        return call(scope.helper("column_starting"), whole, string(node.name))
    if node.op == "@" and is_identifier(slot := node.name.replace(".", "_")):
        return Code(f"{whole}.{slot}")
    is_result = facts.form & (Form.RESULT | Form.FRAME) is Form.RESULT
    attribute = identifier(node.name) if is_result and is_syntactic(node.name) else node.name
    # `d.size` and `d.count` are pandas' own.
    is_taken = any(form in facts.form and attribute in names for form, names in _ATTRIBUTES.items())
    if (
        is_identifier(attribute)
        and attribute[0] != "_"
        and not is_taken
        and facts.form & ~Form.ATOMIC
    ):
        return Code(f"{whole}.{attribute}")
    return Code(f"{whole}[{string(node.name)}]")


@expression.register
def _index(node: n.Index, scope: Scope) -> Code:
    whole = expression(node.target, scope)
    match node:
        case n.Index(target, [n.Argument(None, n.Node() as key)], True) if may_be_call(target):
            return call(scope.helper("call_part"), whole, expression(key, scope))
        case n.Index(target) if may_be_call(target):
            whole = call(scope.helper("call_parts"), whole)
    return Code(brackets(whole, infer(node.target, scope), node, scope))


def may_be_call(node: n.Node) -> bool:
    """Whether this may be the call that a fit keeps, which has no brackets of its own."""
    return isinstance(node, n.Member) and node.name == "call"


def brackets(whole: Code, facts: Facts, node: n.Index, scope: Scope) -> str:
    """`whole` under the subscripts of `node`, to be read or assigned to."""
    options = [arg for arg in node.args if arg.name in ("drop", "exact") and arg.value]
    subscripts = [arg.value for arg in node.args if arg not in options]
    if any(option.name == "exact" for option in options):
        raise Unportable("rstyle's double brackets have no argument 'exact'")
    has_brackets = facts.is_(Form.OBJECT) or (len(subscripts) > 1 and not facts.is_(Form.SCALAR))
    text = f"{whole.within(Rank.ATOM)}.r" if has_brackets else f"{scope.ours('r')}({whole})"
    for drop in filter(None, (option.value for option in options)):
        text += f"(drop={expression(drop, scope)})"
    keys = ", ".join(subscript(value, scope) for value in subscripts) or ":"
    return f"{text}.item[{keys}]" if node.double else f"{text}[{keys}]"


def subscript(node: n.Node | None, scope: Scope) -> str:
    if node is None:
        return ":"
    node = unwrapped(node)
    if isinstance(node, n.Binary) and node.op == ":":
        bounds = [without_type(unwrapped(bound)) for bound in (node.left, node.right)]
        # A slice takes no negative bound, nor a vector for one.
        if not any(isinstance(b, n.Unary) or infer(b, scope).is_(Form.OBJECT) for b in bounds):
            texts = [expression(bound, scope) for bound in bounds]
            gap = "" if all(text.rank is Rank.ATOM for text in texts) else " "
            return f"{gap}:{gap}".join(text.within(Rank.OR) for text in texts)
    code = expression(without_type(node), scope)
    if infer(node, scope).exact == 0:  # A bare 0 would be taken for Python's first index.
        return call(scope.ours("c"), code).text
    # In Python's brackets None would be refused; to R it selects nothing.
    return call(scope.ours("c")).text if infer(node, scope).is_(Form.NULL) else code.text
