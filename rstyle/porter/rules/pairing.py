"""R pairs two frames' columns by position, which rstyle refuses if their rows are reordered."""

import re

from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, call
from rstyle.syntax import nodes as n

_REORDERS_ROWS = re.compile(r"\b(order|rev|sample|sample\.int|arrange|sample_frac)\s*\(")


def by_position(node: n.Node, partner: n.Node, scope: Scope) -> Code:
    """`node`, as a vector without row labels if it may meet another frame's column in `partner`."""
    code, frames = expression(node, scope), _frames_in(node, scope)
    if not (frames and _REORDERS_ROWS.search(scope.job.source)):
        return code
    others = _frames_in(partner, scope)
    return call(scope.ours("c"), code) if others and others != frames else code


def _frames_in(node: n.Node, scope: Scope) -> set[str]:
    """The frames whose columns, and so whose row labels, the value of `node` is made from."""
    match node:
        case n.Member(n.Name(name) as frame) if infer(frame, scope).is_(Form.FRAME):
            return {name}
        case n.Paren(inner) | n.Unary(_, inner):
            return _frames_in(inner, scope)
        case n.Binary(op, left, right) if op != ":":
            return _frames_in(left, scope) or _frames_in(right, scope)
    return set()
