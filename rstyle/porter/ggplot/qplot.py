"""`qplot`, as the `ggplot() + ...` that it abbreviates."""

from functools import partial

from rstyle.porter.analysis.tree import values_of
from rstyle.porter.ggplot.arguments import Given, constant, ggplot2_call, given_to
from rstyle.porter.ggplot.layers import parameters_of
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_AESTHETICS = words("""
    alpha color fill group label linetype sample shape size weight x xend xmax xmin y yend ymax ymin
""")
_PARTS = {"main": "ggtitle", "xlab": "xlab", "ylab": "ylab", "xlim": "xlim", "ylim": "ylim"}


def spelled_out(node: n.Call) -> list[n.Call]:
    """The plot, and then each part that is added to it."""
    call = partial(ggplot2_call, node)
    given = given_to(node, "x y")
    data = [given.pop("data")] if "data" in given else []
    parts = [call(part, given.pop(name)) for name, part in _PARTS.items() if name in given]
    if "facets" in given:
        formula = given.pop("facets")
        parts.append(call("facet_grid" if isinstance(formula, n.Binary) else "facet_wrap", formula))
    parts += [
        call(f"scale_{axis}_log10") for axis in constant(given.pop("log", n.String("")), "log")
    ]
    if "asp" in given:
        parts.append(call("theme", aspect_ratio=given.pop("asp")))
    geoms = _geoms(given)
    mapped = {name: x for name, x in given.items() if name in _AESTHETICS and not _is_as_is(x)}
    fixed = {
        name: values_of(x)[0] if isinstance(x, n.Call) and _is_as_is(x) else x
        for name, x in given.items()
        if name not in mapped
    }
    if "y" in mapped and "x" not in mapped:
        mapped["x"] = n.Call(n.Name("seq_along"), (n.Argument(None, mapped["y"]),))
    accepted = {geom: parameters_of(geom) for geom in geoms}
    others = fixed.keys() - set().union(*accepted.values())  # Each layer's rule judges these.
    layers = [
        call(geom, **{k: x for k, x in fixed.items() if k in accepted[geom] | others})
        for geom in geoms
    ]
    return [call("ggplot", *data, mapping=call("aes", **mapped)), *layers, *parts]


def _geoms(given: Given) -> list[str]:
    chosen = constant(given.pop("geom", n.String("auto")), "geom")
    usual = "qq" if "sample" in given else "point" if "y" in given else "histogram"
    names = chosen if isinstance(chosen, list) else [chosen]
    return [f"geom_{usual if name == 'auto' else name}" for name in names]


def _is_as_is(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name == "I" and len(node.args) == 1
