"""`switch` as a chain of `if`s."""

from rstyle.porter.analysis.tree import MAX_DEPTH, SWITCH_KEY, SWITCH_VALUE, call_of
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n


def branches_for(subject: n.Node, alternatives: tuple[n.Argument, ...]) -> n.Node:
    if len(alternatives) > MAX_DEPTH // 2:
        raise Unportable(f"switch() has more than {MAX_DEPTH // 2} alternatives")
    by_name = any(arg.name for arg in alternatives) and not isinstance(subject, n.Number)
    current = again = subject
    if not isinstance(subject, n.String if by_name else n.Number):
        # The first test keeps the key for the others.
        labels = [n.String(arg.name or "") for arg in alternatives if by_name]
        again = SWITCH_VALUE
        current = n.Paren(n.Binary("<-", again, call_of(SWITCH_KEY, subject, *labels)))
    keys: list[n.Node] = []
    branches, result = [], None
    for number, arg in enumerate(alternatives, 1):
        if by_name and not arg.name:
            result, keys = arg.value, []
            continue
        keys.append(n.String(str(arg.name)) if by_name else n.Number(float(number)))
        if arg.value is not None:
            branches.append((_is_among(current, keys), arg.value))
            current, keys = again, []
    for test, value in reversed(branches):
        result = n.If(test, value, result, start=value.start, end=value.end)
    return result or n.Constant("NULL")


def _is_among(value: n.Node, keys: list[n.Node]) -> n.Node:
    if len(keys) == 1:
        return n.Binary("==", value, keys[0])
    return call_of("is.element", value, call_of("c", *keys))
