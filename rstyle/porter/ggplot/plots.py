"""Chooses the rule for each of ggplot2's functions, and marks what plotnine lacks."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import rstyle.ggplot as support
from rstyle.porter.analysis import library
from rstyle.porter.analysis.laziness import draws
from rstyle.porter.analysis.matching import match
from rstyle.porter.analysis.scope import Problem, Scope
from rstyle.porter.analysis.simplify import values_of
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.ggplot import aesthetics, layers, layout, scales
from rstyle.porter.ggplot.arguments import given_to, ours, written
from rstyle.porter.ggplot.names import INNER, is_ggplot_function, is_part
from rstyle.porter.ggplot.qplot import spelled_out
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Rank, Unportable, call, comment, identifier, string
from rstyle.syntax import nodes as n


def ported_call(node: n.Call, scope: Scope) -> Code:
    """A part that cannot be ported is left out of its plot, with a warning."""
    name = str(node.name)
    scope.job.modules.add(support.__name__)  # It teaches `print_` to show a plot.
    rule = _RULES.get(name) or _RULES.get(name.partition("_")[0] + "_", layout.by_keyword)
    try:
        code = rule(node, scope)
    except Unportable as refusal:
        if INNER.fullmatch(name) or reaches_out(node) or draws(node, scope):
            raise
        code = _left_out(node, str(refusal), scope)
    is_ending = is_part(name) and any(node is last for last in _endings_to_remember(scope))
    return call(ours("as_last_plot", scope), code) if is_ending else code


def _left_out(node: n.Call, reason: str, scope: Scope) -> Code:
    job = scope.job
    source = job.source[node.start : node.end]
    problem = Problem(job.comments.line_of(node.start), reason, source, is_plot=True)
    job.problems.append(problem)
    scope.hoisted += [comment(f"NOT PORTED: {line}") for line in source.split("\n")]
    return call(ours("not_ported", scope), string(f"line {problem.line} was not ported: {reason}"))


def _nodes(scope: Scope) -> Iterator[n.Node]:
    return (node for statement in scope.job.statements for node in n.walk(statement))


def _asks_for_last_plot(scope: Scope) -> bool:
    calls = (node for node in _nodes(scope) if isinstance(node, n.Call))
    return ("ggsave" in scope.job.source or "last_plot" in scope.job.source) and any(
        node.name == "last_plot" or (node.name == "ggsave" and not _names_its_plot(node))
        for node in calls
    )


def _names_its_plot(ggsave: n.Call) -> bool:
    names = [arg.name for arg in ggsave.args]
    has_filename = any(name and "filename".startswith(name) for name in names)
    return "plot" in names or names.count(None) + has_filename > 1


def _endings_to_remember(scope: Scope) -> list[n.Node]:
    """The last term of each sum, if the script saves whichever plot it made last."""
    if not _asks_for_last_plot(scope):
        return []
    sums = [node for node in _nodes(scope) if isinstance(node, n.Binary) and node.op == "+"]
    continued = {id(node.left) for node in sums}
    return [node.right for node in sums if id(node) not in continued and not _is_theme(node, scope)]


def _just_assigned(ggsave: n.Call, scope: Scope) -> n.Name | None:
    """The variable that the statement before `ggsave` gave a plot.

    A sum that ends in a variable, or in the script's own function, has no `as_last_plot`.
    """
    blocks = [node.statements for node in _nodes(scope) if isinstance(node, n.Block)]
    pairs = (pair for block in (scope.job.statements, *blocks) for pair in pairwise(block))
    match next((before for before, statement in pairs if statement is ggsave), None):
        case n.Binary("<-" | "=", n.Name() as variable, n.Binary("+") as total):
            first, links = total.chain()
            terms = [first, *(link.right for link in links)]
            names = (str(term.name) for term in terms if isinstance(term, n.Call))
            if any(map(is_ggplot_function, names)) and not _is_theme(total, scope):
                return variable
    return None


def _is_theme(node: n.Binary, scope: Scope) -> bool:
    """Whether a sum starts from a theme, or from a variable that is assigned one."""
    first = node.chain()[0]
    starts = [first]
    if isinstance(first, n.Name):
        owner = scope.owner(first.name) or scope.top
        values = (event.value for event in owner.usage.events.get(first.name, ()) if event.value)
        starts = [x.chain()[0] if isinstance(x, n.Binary) else x for x in values]
    return any(isinstance(x, n.Call) and str(x.name).startswith("theme") for x in starts)


def _ggplot(node: n.Call, scope: Scope) -> Code:
    given = given_to(node, "data mapping")
    data = [layers.data_of(given.pop("data"), scope)] if "data" in given else []
    mapping = {"mapping": expression(given["mapping"], scope)} if "mapping" in given else {}
    if data:
        return written("ggplot", scope, *data, *mapping.values())
    return written("ggplot", scope, named=mapping)


def _qplot(node: n.Call, scope: Scope) -> Code:
    *terms, last = (expression(term, scope) for term in spelled_out(node))
    last = call(ours("as_last_plot", scope), last) if _asks_for_last_plot(scope) else last
    return Code(" + ".join(map(str, [*terms, last])), Rank.SUM)


def _theme_set(node: n.Call, scope: Scope) -> Code:
    problems = len(scope.job.problems)
    themes = [expression(value, scope) for value in values_of(node)]
    is_whole = len(scope.job.problems) == problems
    return written("theme_set", scope, *themes) if is_whole else themes[0]  # That only warns.


def _supported(node: n.Call, scope: Scope) -> Code:
    """The functions that are rstyle's own, and so have R's arguments."""
    name, spelling = str(node.name), identifier(str(node.name))
    provided = library.described(name, getattr(support, spelling), spelling, support.__name__)
    assert provided is not None
    args = node.args
    if name == "ggsave" and not _names_its_plot(node) and (plot := _just_assigned(node, scope)):
        args += (n.Argument("plot", plot),)
    passed = match(name, args, provided.formals, keeps_names=False)
    codes = (
        f"{each.keyword}=" * bool(each.keyword) + expression(each.value, scope).text
        for each in passed
    )
    return call(scope.name_of(provided), *codes)


_RULES: dict[str, Callable[[n.Call, Scope], Code]] = {
    **dict.fromkeys(("aes", "aes_string"), aesthetics.aes),
    **dict.fromkeys(("expand_limits", "lims"), scales.named_limits),
    **dict.fromkeys(("facet_grid", "facet_wrap"), layout.facets),
    **dict.fromkeys(("geom_", "stat_"), layers.layer),
    **dict.fromkeys(("ggsave", "grid.arrange", "last_plot"), _supported),
    **dict.fromkeys(("ggtitle", "labs", "xlab", "ylab"), layout.titles),
    **dict.fromkeys(("qplot", "quickplot"), _qplot),
    **dict.fromkeys(("theme", "theme_update"), layout.theme),
    **dict.fromkeys(("xlim", "ylim"), scales.limits),
    "annotate": layers.annotate,
    "ggplot": _ggplot,
    "guide_": scales.guide,
    "guides": scales.guides,
    "scale_": scales.scale,
    "theme_set": _theme_set,
}
