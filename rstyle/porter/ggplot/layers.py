"""Geoms, statistics and annotations."""

import re
from dataclasses import replace

import rstyle.ggplot as support
from rstyle.ggplot.values import is_open
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.ggplot import units
from rstyle.porter.ggplot.arguments import (
    NULL,
    Given,
    constant,
    converted,
    given_to,
    in_plotnines_words,
    is_constant,
    ours,
    settings,
    text_style,
    twin,
    without,
    without_finishes,
    written,
)
from rstyle.porter.ggplot.statistics import (
    function_arguments,
    smoothing_arguments,
    with_lambda_spelled_out,
)
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.plotmath import is_mathematics
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_RENAMED = {
    "stat_binhex": "stat_bin_hex",
    "geom_label_repel": "geom_label",
    "geom_text_repel": "geom_text",
    "geom_function": "stat_function",
    "geom_density2d": "geom_density_2d",
    "stat_density2d": "stat_density_2d",
}
_OF_EVERY_LAYER = words("data inherit_aes mapping show_legend")
# ggplot2 too ignores these where a geom has no use for them.
_LOOKS = words("alpha color fill linetype shape size stroke")
# ggplot2 has these, and they change what is drawn. It warns of any other that plotnine lacks.
_LACKING = re.compile(
    r"arrow|bounds|contour_var|h|lambda|orientation|outside|quantiles|weight|xseq"
    r"|[xy](min|max|lower|middle|upper)"
    r"|(border|box|median|middle|quantile|staple|text|whisker)_\w+"
)
_LENGTHS = {
    "label_padding": units.LINE_POINTS, "label_r": units.LINE_POINTS, "length": units.PAGE_POINTS,
}  # fmt: skip


def layer(node: n.Call, scope: Scope) -> Code:
    name = _RENAMED.get(str(node.name), str(node.name))
    given = without_finishes(node, given_to(node, "mapping data"), scope)
    if name == "geom_histogram" and given.get("stat") in (n.String("count"), n.String("identity")):
        name = "geom_bar"
    geom, stat = _geom_and_stat(name, given)
    named: dict[str, Code] = {}
    mapping = given.pop("mapping", None)
    unnamed = [] if mapping is None else [expression(_less_set(mapping, given), scope)]
    if "data" in given:
        named["data"] = data_of(given.pop("data"), scope)
    if stat == "smooth":
        named |= smoothing_arguments(given, scope)
    elif stat in ("function", "summary", "summary_bin"):
        named |= function_arguments(given, stat, scope)
        if geom == "pointrange" and named.keys() - {"data"} == {"fun_y"}:
            given["geom"] = n.String("point")  # plotnine draws no range without its ends.
    _respell(given, geom, stat)
    accepted = accepted_by(geom, stat)
    named |= _looks(_without_unknown(node, given, accepted, scope), geom, scope)
    return written(name, scope, *unnamed, named=named, accepted=accepted)


def _respell(given: Given, geom: str, stat: str) -> None:
    """Change the defaults and the options that plotnine has in another form."""
    if stat == "bin" and not given.keys() & {"bins", "binwidth", "breaks"}:
        given["bins"] = n.Number(30.0)
    if geom == "jitter" and given.get("position") == n.String("jitter"):
        del given["position"]
    if geom == "freqpoly":
        given.setdefault("pad", n.Constant("TRUE"))
    if constant(given.pop("outliers", n.Constant("TRUE")), "outliers") is False:
        given["outlier_shape"] = n.Constant("NA")
    if constant(given.pop("interpolate", NULL), "interpolate"):
        given["interpolation"] = n.String("bilinear")
    if stat == "density_2d" and "bins" in given:
        given["levels"] = given.pop("bins")


def _less_set(mapping: n.Node, given: Given) -> n.Node:
    """An aesthetic that a layer both maps and sets is set. plotnine would refuse the layer."""
    if not (isinstance(mapping, n.Call) and mapping.name == "aes"):
        return mapping
    kept = (arg for arg in mapping.args if in_plotnines_words(arg.name or "") not in given)
    return replace(mapping, args=tuple(kept))


def _without_unknown(node: n.Call, given: Given, accepted: set[str], scope: Scope) -> Given:
    respelled = {"fontface", "hjust", "vjust"} if "ha" in accepted else set()
    unknown = given.keys() - accepted - respelled - _LOOKS
    ignored = [name for name in unknown if not _LACKING.fullmatch(name)]
    return without(node, given, ignored, "drawn without", scope)


def annotate(node: n.Call, scope: Scope) -> Code:
    given = given_to(node, "geom x y")
    geom = constant(given.pop("geom", NULL), "geom")
    accepted = accepted_by(geom, "identity")
    named = _looks(_without_unknown(node, given, accepted, scope), geom, scope)
    return written("annotate", scope, Code(string(geom)), named=named, accepted=accepted)


def data_of(node: n.Node, scope: Scope) -> Code:
    """A fit's rows, or a frame as it is now, whatever the script does to it later."""
    code = expression(with_lambda_spelled_out(node), scope)
    if infer(node, scope).is_(Form.RESULT):
        return call(ours("fortify", scope), code)
    is_changed = isinstance(node, n.Name) and scope.usage.next_change(node.name, node.end)
    return call(scope.helper("copy_of"), code) if is_changed else code


def parameters_of(name: str) -> set[str]:
    """What a layer accepts, given its default geom and statistic."""
    return accepted_by(*_geom_and_stat(name, {}))


def accepted_by(geom: str, stat: str) -> set[str]:
    parts = twin(f"geom_{geom}"), twin(f"stat_{stat}")
    return {
        x for part in parts for x in (*part.aesthetics(), *part.DEFAULT_PARAMS)
    } | _OF_EVERY_LAYER


def _geom_and_stat(name: str, given: Given) -> tuple[str, str]:
    kind, _, own = name.partition("_")
    other = "stat" if kind == "geom" else "geom"
    chosen = constant(given[other], other) if other in given else twin(name).DEFAULT_PARAMS[other]
    return (own, chosen) if kind == "geom" else (chosen, own)


def _looks(given: Given, geom: str, scope: Scope) -> dict[str, Code]:
    """The aesthetics that are set rather than mapped, and the remaining parameters."""
    unused = _LOOKS - twin(f"geom_{geom}").aesthetics()
    given = {name: value for name, value in given.items() if name not in unused and value != NULL}
    given |= {
        name: units.as_number(given[name], _LENGTHS[name]) for name in given.keys() & _LENGTHS
    }
    special = {}
    if geom in ("text", "label"):
        given = text_style(given, prefix="font")
        if "size" in given:
            special["size"] = converted(support.as_points, given.pop("size"), scope)
        if constant(given.pop("parse", NULL), "parse"):
            if "label" not in given:
                raise Unportable("plotnine does not read R's mathematical notation in a column")
            formula = call(scope.ours("expression"), expression(given.pop("label"), scope))
            special["label"] = call(ours("as_text", scope), formula)
        elif "label" in given and is_mathematics(given["label"]):
            special["label"] = converted(support.as_text, given.pop("label"), scope)
    shape = given.get("shape")
    if shape and is_constant(shape) and is_open(constant(shape, "shape")) and geom != "boxplot":
        given["fill"] = n.Constant("NA")
    return settings(given, scope) | special
