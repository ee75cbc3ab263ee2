"""R source text to a tree, by precedence climbing."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rstyle.syntax import nodes as n
from rstyle.syntax.lexer import RSyntaxError, Token, tokenize
from rstyle.syntax.operators import COMPARISONS, PREFIX, RIGHT_TO_LEFT, infix_rank

MAX_NESTING = 64
"""How deep brackets, calls and branches may nest. A chain such as `a + b + ...` is one level."""

_ABOVE_EQUALS = infix_rank("=")
_POSTFIX = frozenset({"(", "[", "[[", "$", "@"})
_DESCRIPTIONS = {"end": "end of input", "\n": "end of line", "string": "string"}


class Script(NamedTuple):
    """A parsed file: its top-level expressions and its comments."""

    source: str
    statements: tuple[n.Node, ...]
    comments: tuple[Token, ...]


@lru_cache(maxsize=512)
def parse(source: str) -> n.Node:
    """The one expression in `source`, in which line ends count as spaces.

    As in R, `a -> b` comes back as `b <- a`, `**` as `^`, and `x |> f()` as `f(x)`.

    >>> parse("y ~ x")
    Binary(op='~', left=Name(name='y'), right=Name(name='x'))
    """
    parser = _Parser(source, in_brackets=True)
    node = parser.expression()
    parser.expect("end")
    return node


def parse_script(source: str) -> Script:
    """Every expression and comment in `source`.

    >>> len(parse_script("x <- 1; x  # one").statements)
    2
    """
    parser = _Parser(source, in_brackets=False)
    return Script(source, parser.statements("end"), parser.comments)


class _Parser:
    def __init__(self, source: str, in_brackets: bool) -> None:
        tokens = tokenize(source)
        self.source = source
        self.comments = tuple(token for token in tokens if token.kind == "comment")
        self.tokens = [token for token in tokens if token.kind != "comment"]
        self.position = 0
        self.last_end = 0
        self.depth = 0
        self.deepest = 0
        self.open_brackets = ["("] if in_brackets else [""]

    # Tokens

    def peek(self) -> Token:
        """The next token. A line end is one only where it can finish a statement."""
        if self.open_brackets[-1] == "(":
            self.skip_line_ends()
        return self.tokens[self.position]

    def skip_line_ends(self) -> None:
        while self.tokens[self.position].kind == "\n":
            self.position += 1

    def take(self) -> Token:
        self.skip_line_ends()
        token = self.tokens[self.position]
        self.position += token.kind != "end"
        self.last_end = token.end
        return token

    def expect(self, *kinds: str) -> Token:
        token = self.take()
        if token.kind not in kinds:
            raise self.unexpected(token)
        return token

    def unexpected(self, token: Token) -> RSyntaxError:
        what = _DESCRIPTIONS.get(token.kind, f"'{token.value}'")
        return RSyntaxError(f"unexpected {what}", self.source, token.start)

    def reach(self, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            problem = f"the code is nested more than {MAX_NESTING} levels deep"
            raise RSyntaxError(problem, self.source, self.tokens[self.position].start)

    # Expressions

    def statements(self, closer: str) -> tuple[n.Node, ...]:
        found: list[n.Node] = []
        while (token := self.peek()).kind != closer:
            if token.kind == "\n" or (token.kind == ";" and (found or closer == "}")):
                self.position += 1
                continue
            found.append(self.expression())
            if self.peek().kind not in ("\n", ";", closer):
                raise self.unexpected(self.peek())
        return tuple(found)

    def expression(self, above: int = 0) -> n.Node:
        """An expression whose infix operators all bind more tightly than rank `above`."""
        deepest_outside, self.deepest = self.deepest, 0
        self.depth += 1
        self.reach(self.depth)
        node = self.operand()
        while True:
            op = self.peek().kind
            if op in _POSTFIX:
                self.reach(self.deepest + 1)
                node = self.postfix(node)
            elif infix_rank(op) > above:
                node = self.infix(node)
            else:
                break
        self.depth -= 1
        self.deepest = max(self.deepest, deepest_outside)
        return node

    def infix(self, left: n.Node) -> n.Node:
        token = self.take()
        op = token.kind
        if op == "|>":
            self.reach(self.deepest + 1)
            return self.pipe(left, token)
        if op in ("->", "->>"):
            self.reach(self.deepest + 1)
        right = self.expression(infix_rank(op) - (op in RIGHT_TO_LEFT))
        if op in COMPARISONS and self.peek().kind in COMPARISONS:
            raise self.unexpected(self.peek())
        start = left.start
        if op in ("->", "->>"):
            op, left, right = "<-" if op == "->" else "<<-", right, left
        return n.Binary(op, left, right, start=start, end=self.last_end)

    def pipe(self, value: n.Node, token: Token) -> n.Node:
        target = self.expression(infix_rank("|>"))
        filled = _fill_placeholder(target, value)
        if filled is None:
            if not isinstance(target, n.Call):
                raise RSyntaxError("'|>' needs a call on its right", self.source, token.start)
            first = n.Argument(None, value, start=value.start, end=value.end)
            filled = replace(target, args=(first, *target.args))
        return replace(filled, start=value.start)

    def postfix(self, target: n.Node) -> n.Node:
        op, start = self.take().kind, target.start
        if op in "$@":
            name = self.expect("name", "string").value
            return n.Member(target, name, op, start=start, end=self.last_end)
        if op == "(":
            if isinstance(target, n.String):
                target = n.Name(target.value, start=start, end=target.end)
            return n.Call(target, self.arguments(")"), start=start, end=self.last_end)
        args = self.arguments("]") or (n.Argument(None, None),)
        if op == "[[":
            self.expect("]")
        return n.Index(target, args, op == "[[", start=start, end=self.last_end)

    def arguments(self, closer: str) -> tuple[n.Argument, ...]:
        self.open_brackets.append("(")
        found = [self.argument(closer)]
        while self.expect(",", closer).kind == ",":
            found.append(self.argument(closer))
        self.open_brackets.pop()
        return () if found == [n.Argument(None, None)] else tuple(found)

    def argument(self, closer: str) -> n.Argument:
        first, mark, name = self.peek(), self.position, None
        if first.kind in ("name", "string") or first.value == "NULL":
            self.take()
            if self.peek().kind == "=":
                name = first.value
                self.take()
            else:
                self.position = mark
        value = None if self.peek().kind in (",", closer) else self.expression(_ABOVE_EQUALS)
        while value and self.peek().kind == "?":  # It binds less tightly even than `=`.
            self.take()
            topic = self.expression(_ABOVE_EQUALS)
            value = n.Binary("?", value, topic, start=value.start, end=topic.end)
        return n.Argument(name, value, start=first.start, end=max(first.start, self.last_end))

    def operand(self) -> n.Node:
        token = self.take()
        kind, value, start, end = token
        if kind in ("name", "string") and self.peek().kind in ("::", ":::"):
            op, name = self.take().kind, self.expect("name", "string").value
            return n.Qualified(value, name, op, start=start, end=self.last_end)
        if kind in ("name", "_"):
            return n.Name(value, start=start, end=end)
        if kind == "number":
            return _number(token)
        if kind == "string":
            return n.String(value, start=start, end=end)
        if kind == "constant":
            return n.Constant(value, start=start, end=end)
        return replace(self.compound(token), start=start, end=self.last_end)

    def compound(self, token: Token) -> n.Node:
        match token.kind:
            case op if op in PREFIX:
                return n.Unary(op, self.expression(PREFIX[op]))
            case "(":
                return n.Paren(self.until_parenthesis(0))
            case "{":
                self.open_brackets.append("{")
                block = n.Block(self.statements("}"))
                self.take()
                self.open_brackets.pop()
                return block
            case "function":
                return n.Function(self.parameters(), self.body())
            case "if":
                return n.If(self.condition(), self.body(), self.otherwise())
            case "for":
                self.expect("(")
                variable = self.expect("name").value
                self.expect("in")
                return n.For(variable, self.until_parenthesis(_ABOVE_EQUALS), self.body())
            case "while":
                return n.While(self.condition(), self.body())
            case "repeat":
                return n.Repeat(self.body())
            case "break" | "next":
                return n.Jump(token.kind)
        raise self.unexpected(token)

    def until_parenthesis(self, above: int) -> n.Node:
        self.open_brackets.append("(")
        node = self.expression(above)
        self.expect(")")
        self.open_brackets.pop()
        return node

    def condition(self) -> n.Node:
        self.expect("(")
        return self.until_parenthesis(_ABOVE_EQUALS)

    def body(self) -> n.Node:
        return self.expression(infix_rank("?"))

    def otherwise(self) -> n.Node | None:
        mark = self.position
        if self.open_brackets[-1]:  # at top level, a line end has already finished the `if`
            self.skip_line_ends()
        if self.peek().kind != "else":
            self.position = mark
            return None
        self.take()
        return self.body()

    def parameters(self) -> tuple[n.Argument, ...]:
        self.expect("(")
        params: dict[str, n.Argument] = {}
        for arg in self.arguments(")"):
            if arg.name is None and isinstance(arg.value, n.Name):
                arg = replace(arg, name=arg.value.name, value=None)
            elif arg.value is None:
                raise RSyntaxError("a parameter is incomplete", self.source, arg.start)
            if arg.name is None or arg.name in params:
                raise RSyntaxError("each parameter needs a name of its own", self.source, arg.start)
            params[arg.name] = arg
        return tuple(params.values())


def _number(token: Token) -> n.Number:
    digits = token.value.rstrip("Li")
    try:
        value = float.fromhex(digits) if digits[:2] in ("0x", "0X") else float(digits)
    except OverflowError:
        value = float("inf")
    number = n.Number(value, start=token.start, end=token.end)
    if token.value[-1] == "L" and value.is_integer() and value < 2**31:
        return replace(number, kind="integer")
    return replace(number, kind="imaginary") if token.value[-1] == "i" else number


def _fill_placeholder(node: n.Node, value: n.Node) -> n.Node | None:
    """The right side of a pipe with `value` for its `_`, or None if it has none."""
    placeholder = n.Name("_")
    if isinstance(node, n.Member | n.Index):
        target = value if node.target == placeholder else _fill_placeholder(node.target, value)
        return None if target is None else replace(node, target=target)
    if isinstance(node, n.Call):
        for position, arg in enumerate(node.args):
            if arg.value == placeholder:
                args = (
                    *node.args[:position],
                    replace(arg, value=value),
                    *node.args[position + 1 :],
                )
                return replace(node, args=args)
    return None
