"""A call of the tidyverse: its unevaluated arguments become text, and its pipe becomes `.pipe`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from inspect import signature
from itertools import takewhile
from typing import TYPE_CHECKING

from rstyle.errors import RError
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.matching import DOTS
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.tree import is_formula
from rstyle.porter.analysis.usage import names_in
from rstyle.porter.rules.arguments import Arguments
from rstyle.porter.rules.calls import ordinary_call
from rstyle.porter.rules.definitions import anonymous
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.values import without_type
from rstyle.porter.tidyverse.attaching import require_unmasked, tidyverse_function
from rstyle.porter.tidyverse.texts import as_text, reach_fields
from rstyle.porter.writing.code import (
    Code,
    Rank,
    Unportable,
    call,
    comment,
    identifier,
    is_identifier,
    keyword_arguments,
    string,
)
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words
from rstyle.typing import DataLike

if TYPE_CHECKING:
    from rstyle.tidyverse.core.quoting import Matched

_FUNCTIONS = words("_f _fn _fun _funs _p _predicate fn names_transform values_fn values_transform")
# By the kind of function: arguments that concern only how R goes about its work.
_WITHOUT_EFFECT = {
    "join": words("copy"),
    "map": words(".progress"),
    "read": words("escape_double guess_max lazy num_threads progress"),
}
_MAKE_COLUMNS = words("add_column add_row bind_cols tibble")
_TAKE_CASES = words("case_match case_when")
_NAMES_ARE_DATA = words("""
    add_column add_row bind_cols bind_rows cols crossing fct_collapse fct_recode recode
    recode_factor tibble tidyr_expand_grid
""")


def tidyverse_call(node: n.Call, scope: Scope) -> Code:
    from rstyle.tidyverse.core.quoting import matched_arguments

    provided = scope.provided(node.function)
    assert provided is not None
    function = tidyverse_function(provided)
    if function.__module__ == "rstyle.tidyverse.broom":  # Its arguments are those of our generic.
        generic = replace(node, function=n.Qualified("base", provided.name))
        return ordinary_call(generic, scope, scope.name_of(provided))
    node = replace(node, args=tuple(_used_arguments(node, provided, scope)))
    require_unmasked(node.function, scope.workspace.packages)
    try:
        matched = matched_arguments(function, node.args)
    except RError as error:
        raise Unportable(str(error)) from None
    by_position, by_keyword = _Call(provided, matched, scope).arguments()
    name, rest = scope.name_of(provided), keyword_arguments(by_keyword)
    if matched and by_position and _is_piped_frame(node, matched[0], scope):
        return call(f"{by_position[0].within(Rank.ATOM)}.pipe", name, *by_position[1:], *rest)
    return call(name, *by_position, *rest)


def _used_arguments(node: n.Call, provided: Provided, scope: Scope) -> Iterator[n.Argument]:
    family = (
        provided.name.removeprefix("readr_").partition("_")[0]
        if "join" not in provided.name
        else "join"
    )
    for arg in node.args:
        if arg.name in _WITHOUT_EFFECT.get(family, ()):
            scope.hoisted.append(comment(f"{node.name}() needs no `{arg.name}`"))
        elif provided.name in ("ddply", "plyr_count") and arg.value is not None:
            yield replace(arg, value=_as_selection(arg.value))
        else:
            yield arg


def _as_selection(node: n.Node) -> n.Node:
    """plyr's `.(a, b)` and `~ a + b` are `c(a, b)`."""
    if (isinstance(node, n.Call) and node.name == ".") or is_formula(node):
        names = (n.Argument(None, n.Name(name)) for name in names_in(node) if name != ".")
        return n.Call(n.Name("c"), tuple(names), start=node.start, end=node.end)
    return node


def _is_piped_frame(node: n.Call, first: "Matched", scope: Scope) -> bool:
    """A piped value lies ahead of the function's name in the script."""
    is_piped = first.name is None and first.value.start < node.function.start
    is_frame = first.parameter.annotation is DataLike or infer(first.value, scope).is_(Form.FRAME)
    return is_piped and is_frame


class _Call:
    def __init__(self, provided: Provided, matched: Sequence["Matched"], scope: Scope) -> None:
        self.name, self.function_called = provided.name, tidyverse_function(provided)
        self.matched, self.scope = matched, scope

    def arguments(self) -> tuple[list[Code], list[tuple[str, Code]]]:
        """Those that go by position, and those that go by keyword."""
        if any(each.value == DOTS for each in self.matched):
            raise Unportable(f"{self.name}() is passed the dots of a function")
        leading = self.leading()
        by_position = list(leading.values())
        by_keyword: list[tuple[str, Code]] = []
        in_text = self.named_in_text()
        for position, each in enumerate(self.matched):
            if each.parameter.name in leading:
                continue
            if not each.is_in_dots:
                by_keyword.append((each.parameter.name, self.code(each)))
            elif each.name and position < in_text:
                by_position.append(as_text(each, self.scope, with_name=True))
            elif each.name:
                by_keyword.append((self.keyword(each), self.code(each)))
            elif self.name in _NAMES_ARE_DATA and any(x.name for x in self.dots(position)):
                by_keyword.append((f"_{position + 1}", self.code(each)))
            else:
                by_position.append(self.code(each))
        return by_position, self.without_repeats(by_keyword)

    def dots(self, before: int) -> list["Matched"]:
        return [each for each in self.matched[:before] if each.is_in_dots]

    def leading(self) -> dict[str, Code]:
        """The parameters ahead of the dots that Python must be given by position, or that R was."""
        declared = signature(self.function_called).parameters.values()
        ahead = [p for p in declared if p.kind <= p.POSITIONAL_OR_KEYWORD]
        given = {each.parameter.name: each for each in self.matched}
        has_dots = any(each.is_in_dots and not each.name for each in self.matched)
        codes = {}
        for parameter in ahead:
            each = given.get(parameter.name)
            is_forced = has_dots or parameter.kind is parameter.POSITIONAL_ONLY
            if each is not None and (is_forced or not each.name):
                codes[parameter.name] = self.code(each)
            elif is_forced and isinstance(parameter.default, str):
                codes[parameter.name] = Code(string(parameter.default))
            else:
                break
        return codes

    def named_in_text(self) -> int:
        """How many arguments, if named, must be written "name = code" to keep their place."""
        last, seen = 0, set()
        for position, each in enumerate(self.matched, start=1):
            if each.is_in_dots and each.is_quoted:
                name = each.name or ""
                if not is_identifier(name) or name[0] == "_" or name in seen or name == "func":
                    last = position
                seen.add(name)
        return last

    def keyword(self, each: "Matched") -> str:
        name = str(each.name)
        return name if each.is_quoted or self.name in _NAMES_ARE_DATA else identifier(name)

    def without_repeats(self, pairs: list[tuple[str, Code]]) -> list[tuple[str, Code]]:
        """`fct_recode(f, a = "x", a = "y")` is `a=["x", "y"]`."""
        grouped: dict[str, list[Code]] = {}
        for name, code in pairs:
            grouped.setdefault(name, []).append(code)
        if len(grouped) < len(pairs) and self.name != "fct_recode":
            raise Unportable("Python cannot give two arguments one name")
        return [
            (name, codes[0] if len(codes) == 1 else Code(f"[{', '.join(map(str, codes))}]"))
            for name, codes in grouped.items()
        ]

    def code(self, each: "Matched") -> Code:
        value, scope = each.value, self.scope
        if self.name in ("glue", "str_glue") and isinstance(value, n.String):
            reach_fields(value.value, scope)
        if self.name == "ddply" and value in (n.Name("summarise"), n.Name("summarize")):
            return Code(scope.ours("plyr_summarise", "rstyle.tidyverse"))
        if each.is_quoted:
            return expression(value, scope) if _is_literal(value) else as_text(each, scope)
        takes_function = each.parameter.name in _FUNCTIONS or (
            each.parameter.name == "_name_repair" and is_formula(value)
        )
        if takes_function and not isinstance(value, n.String | n.Number):
            return self.function(value)
        match value:
            case n.Binary("~", left, right) if self.name in _TAKE_CASES:
                sides = (expression(simplified(side), scope).text for side in (left, right))
                return Code(f"({', '.join(sides)})")
            case n.Unary("~", n.Name(heading)) if self.name == "tribble":
                return Code(string(f"~{heading}"))
            case n.Call(n.Name("I"), [n.Argument(None, n.Node() as text)]):
                return expression(text, scope)
        if self.name == "tibble" and (earlier := self.earlier_columns(each)):
            parameters = tuple(n.Argument(name, None) for name in earlier)
            return anonymous(n.Function(parameters, value, start=value.start, end=value.end), scope)
        if self.name in _MAKE_COLUMNS and each.name and self.may_count(value):
            return call(scope.ours("counted", "rstyle.tidyverse"), expression(value, scope))
        return expression(value if each.is_in_dots or not each.name else without_type(value), scope)

    def may_count(self, value: n.Node) -> bool:
        """Whether R's integer may reach Python as an `int`, which a tibble would take for <dbl>."""
        facts = infer(value, self.scope)
        owner = self.scope.owner(value.name) if isinstance(value, n.Name) else None
        is_parameter = owner is not None and getattr(value, "name", "") in owner.parameters
        is_count = isinstance(value, n.Call) and value.name in ("sum", "n_distinct")
        return Form.SCALAR in facts.form and (facts.is_integer or is_parameter or is_count)

    def earlier_columns(self, each: "Matched") -> list[str]:
        made = {other.name for other in takewhile(lambda other: other is not each, self.matched)}
        return [name for name in dict.fromkeys(names_in(each.value)) if name in made]

    def function(self, value: n.Node) -> Code:
        from rstyle.tidyverse.core.expressions import as_function

        if isinstance(value, n.Unary) and is_formula(value):
            plain = replace(value, operand=simplified(value.operand))
            value = as_function(plain, self.name)
        provided = self.scope.provided(n.Qualified("base", "lapply"))
        assert provided is not None
        return Arguments(provided, [], self.scope).function(value, "FUN")


def _is_literal(node: n.Node) -> bool:
    is_number = isinstance(node, n.Number) and node.kind == "double"
    return is_number or node in (n.Constant("TRUE"), n.Constant("FALSE"), n.Constant("NULL"))
