"""Labels that R would draw as mathematics. rstyle draws none, so they become their own text."""

from rstyle.porter.analysis.simplify import call_of, values_of
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_JOINS = {"*": "", "~": " ", "==": " = ", "^": "^", "/": "/"}


def as_label(node: n.Node) -> n.Node:
    """`expression(...)` or `bquote(...)` as strings. Anything else is given back."""
    if not (isinstance(node, n.Call) and node.name in ("expression", "bquote")):
        return node
    labels = [_label(value) for value in values_of(node)]
    return labels[0] if len(labels) == 1 else call_of("c", *labels)


def _label(node: n.Node) -> n.Node:
    pieces: list[n.Node] = []
    for piece in _pieces(node):
        if isinstance(piece, str) and pieces and isinstance(last := pieces[-1], n.String):
            pieces[-1] = n.String(last.value + piece)
        else:
            pieces.append(n.String(piece) if isinstance(piece, str) else piece)
    return pieces[0] if len(pieces) == 1 else call_of("paste0", *pieces)


def _pieces(node: n.Node) -> list[str | n.Node]:
    """Text, and the expressions whose values `bquote` puts in for `.()`."""
    match node:
        case n.String(text):
            return [text]
        case n.Call(n.Name("."), [n.Argument(_, n.Node() as value)]):
            return [value]
        case n.Call(n.Name("paste" | "italic" | "bold" | "plain")):
            return [piece for value in values_of(node) for piece in _pieces(value)]
        case n.Binary():
            first, links = node.chain()
            return _pieces(first) + [
                piece
                for link in links
                for piece in (_JOINS.get(link.op, f" {link.op} "), *_pieces(link.right))
            ]
    return [deparse(node)]
