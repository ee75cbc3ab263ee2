"""Chooses the rule for each of ggplot2's functions, and marks what plotnine lacks."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import rstyle.ggplot as support
from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.job import Problem
from rstyle.porter.analysis.laziness import draws
from rstyle.porter.analysis.matching import Formals, match
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of, with_children
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.ggplot import aesthetics, ggpubr, layers, layout, scales, themes
from rstyle.porter.ggplot.arguments import (
    given_to,
    ours,
    settings,
    without,
    without_finishes,
    written,
)
from rstyle.porter.ggplot.names import EXTENSIONS, GGPUBR, INNER, OURS, SYNONYMS, TABLES
from rstyle.porter.ggplot.qplot import spelled_out
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Rank, Unportable, call, comment, identifier, string
from rstyle.syntax import nodes as n

_OF_LINES = ("barcolor", "barfill", "linecolor", "print.summary")


def ported_call(node: n.Call, scope: Scope) -> Code:
    """A part that cannot be ported is left out of its plot, with a warning."""
    name = str(node.name)
    scope.job.modules.add(support.__name__)  # It teaches `print_` to show a plot.
    rule = _RULES.get(name) or _RULES.get(name.partition("_")[0] + "_", layout.by_keyword)
    try:
        return rule(node, scope)
    except Unportable as refusal:
        if (
            INNER.fullmatch(name)
            or name in EXTENSIONS | TABLES
            or reaches_out(node)
            or draws(node, scope)
        ):
            raise
        return _left_out(node, str(refusal), scope)


def _left_out(node: n.Call, reason: str, scope: Scope) -> Code:
    job = scope.job
    source = job.source[node.start : node.end]
    problem = Problem(job.comments.line_of(node.start), reason, source, is_plot=True)
    job.problems.append(problem)
    scope.hoisted += [comment(f"NOT PORTED: {line}") for line in source.split("\n")]
    return call(ours("not_ported", scope), string(f"line {problem.line} was not ported: {reason}"))


def _ggplot(node: n.Call, scope: Scope) -> Code:
    given = given_to(node, "data mapping")
    if "data" in given and "mapping" not in given and infer(given["data"], scope).is_(Form.RESULT):
        result = expression(given.pop("data"), scope)
        return written("ggplot_of", scope, result, named=settings(given, scope))
    data = [layers.data_of(given.pop("data"), scope)] if "data" in given else []
    mapping = {"mapping": expression(given["mapping"], scope)} if "mapping" in given else {}
    if data:
        return written("ggplot", scope, *data, *mapping.values())
    return written("ggplot", scope, named=mapping)


def _ggroc(node: n.Call, scope: Scope) -> Code:
    given = given_to(node, "data")
    if "data" not in given or "aes" in given:
        raise Unportable("ggroc() needs a curve, and tells several apart only by colour")
    curves = expression(given.pop("data"), scope)
    accepted = {"legacy_axes", *layers.parameters_of("geom_path")}
    return written("ggroc", scope, curves, named=settings(given, scope), accepted=accepted)


def _qplot(node: n.Call, scope: Scope) -> Code:
    return _sum_of(spelled_out(node), scope)


def _ggpubr(node: n.Call, scope: Scope) -> Code:
    return _sum_of(ggpubr.spelled_out(node, scope), scope)


def _sum_of(parts: list[n.Call], scope: Scope) -> Code:
    total = Code(" + ".join(str(expression(part, scope)) for part in parts), Rank.SUM)
    return call(ours("as_last_plot", scope), total) if scope.job.asks_for_last_plot else total


def _theme_set(node: n.Call, scope: Scope) -> Code:
    problems = len(scope.job.problems)
    themes = [expression(value, scope) for value in values_of(node)]
    is_whole = len(scope.job.problems) == problems
    return written("theme_set", scope, *themes) if is_whole else themes[0]  # That only warns.


def _supported(node: n.Call, scope: Scope) -> Code:
    """The functions that are rstyle's own, and so have R's arguments."""
    name = str(node.name)
    spelling = identifier(SYNONYMS.get(name, name))
    function = support.arrangeGrob if name == "grid.arrange" else getattr(support, spelling)
    provided = library.described(name, function, spelling, support.__name__)
    assert provided is not None
    kept = without_finishes(node, {arg.name or "": node for arg in node.args}, scope)
    if name in EXTENSIONS:
        kept = without(node, kept, _points_of_style(kept, provided.formals), "drawn without", scope)
    args = [_as_plain_title(arg) for arg in node.args if (arg.name or "") in kept]
    args = [replace(arg, value=arg.value and _plain_panels(arg.value)) for arg in args]
    passed = match(name, args, provided.formals, keeps_names=False)
    codes = (
        f"{each.keyword}=" * bool(each.keyword) + expression(each.value, scope).text
        for each in passed
    )
    return call(scope.name_of(provided), *codes)


def _points_of_style(names: Iterable[str], formals: Formals) -> list[str]:
    """The arguments that rstyle's function lacks, apart from any that it passes on."""
    own = formals.spellings.values()
    unknown = (x for x in names if x and not any(each.startswith(identifier(x)) for each in own))
    return [name for name in unknown if not formals.takes_named or name in _OF_LINES]


def _plain_panels(node: n.Node) -> n.Node:
    """GGally's `wrap("smooth", alpha = 0.3)` as just the panel's name."""
    match node:
        case n.Call(args=[n.Argument(_, n.Name(name) | n.String(name)), *_]) if node.name == "wrap":
            return n.String(name.removeprefix("ggally_"))
        case n.Call(n.Name("list")) | n.Argument():
            return with_children(node, _plain_panels)
    return node


def _as_plain_title(arg: n.Argument) -> n.Argument:
    """A title that is given as `textGrob("text", ...)` is drawn in the usual style."""
    match arg:
        case n.Argument(str(), n.Call(args=[first, *_]) as grob) if grob.name == "textGrob":
            return n.Argument(arg.name, first.value)
    return arg


_RULES: dict[str, Callable[[n.Call, Scope], Code]] = {
    **dict.fromkeys(("aes", "aes_string"), aesthetics.aes),
    **dict.fromkeys(("expand_limits", "lims"), scales.named_limits),
    **dict.fromkeys(("facet_grid", "facet_wrap"), layout.facets),
    **dict.fromkeys(("geom_", "stat_"), layers.layer),
    **dict.fromkeys(OURS | EXTENSIONS | TABLES, _supported),
    **dict.fromkeys(("as_labeller", "labeller"), layout.labeller),
    **dict.fromkeys(GGPUBR, _ggpubr),
    **dict.fromkeys(("ggtitle", "labs", "xlab", "ylab"), layout.titles),
    **dict.fromkeys(("qplot", "quickplot"), _qplot),
    **dict.fromkeys(("theme", "theme_update"), themes.theme),
    "element_": themes.element,
    "theme_": themes.whole_theme,
    "theme_get": layout.by_keyword,
    **dict.fromkeys(("xlim", "ylim"), scales.limits),
    "annotate": layers.annotate,
    "ggplot": _ggplot,
    "ggroc": _ggroc,
    "guide_": scales.guide,
    "guides": scales.guides,
    "scale_": scales.scale,
    "theme_set": _theme_set,
}
