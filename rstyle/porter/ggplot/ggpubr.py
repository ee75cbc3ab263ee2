"""ggpubr's plots, as the `ggplot() + ...` that each abbreviates."""

from collections.abc import Callable, Mapping
from functools import partial

from rstyle.graphics.colours.col2rgb import bundled_table, colors
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import call_of
from rstyle.porter.ggplot.arguments import (
    NULL,
    Given,
    constant,
    ggplot2_call,
    given_to,
    is_constant,
    without,
)
from rstyle.porter.writing.code import Unportable, comment
from rstyle.syntax import nodes as n
from rstyle.syntax.names import r_name, words

_TRUE, _FALSE, _NA = map(n.Constant, ("TRUE", "FALSE", "NA"))
_STYLE = words("""
    add_params bxp_errorbar bxp_errorbar_width cor_coef cor_coef_coord cor_coef_size cor_coeff_args
    cor_method font_label font_legend font_main font_tickslab font_x font_y palette panel_labs repel
    short_panel_labs
""")
_TITLES = {"main": "title", "title": "title", "subtitle": "subtitle", "xlab": "x", "ylab": "y"}


class _Plot:
    """A call that is being spelled out. Each argument leaves `given` as it is used."""

    def __init__(self, node: n.Call, scope: Scope) -> None:
        self.node, self.scope = node, scope
        self.call = partial(ggplot2_call, node)
        self.given = given_to(node, "data x" if node.name == "ggqqplot" else "data x y")
        if "data" not in self.given:
            raise Unportable(f"{node.name}() needs data")
        self.data = self.given.pop("data")
        if not self.given.keys() & {"x", "y"}:  # The data are a vector.
            name = "y" if node.name == "ggboxplot" else "x"
            self.data = n.Call(n.Qualified("base", "data.frame"), (n.Argument(name, self.data),))
            self.given[name] = n.String(name)
        self.mapped: Given = {
            name: self.column(name)
            for name in ("color", "fill", "shape", "linetype", "size")
            if name in self.given and _names_column(name, self.given[name])
        }
        self.groups = [self.mapped[name] for name in ("color", "fill") if name in self.mapped]
        self.facets = _listed(constant(self.given.pop("facet_by", NULL), "facet.by"))
        self.titles: Given = {}

    def column(self, argument: str) -> n.Node:
        """The column that an argument names."""
        value = self.given.pop(argument, NULL)
        if isinstance(value, n.String):
            return n.Name(value.value)
        if is_constant(value):
            raise Unportable(f"{self.node.name}() needs the name of one column as '{argument}'")
        return n.Index(n.Name(".data"), (n.Argument(None, value),), True)

    def option(self, argument: str, default: n.Node = _FALSE) -> object:
        return constant(self.given.pop(argument, default), argument)

    def settings(self, names: str, **defaults: n.Node) -> Given:
        """The arguments that a layer takes as they are, with ggpubr's defaults."""
        unmapped = {name: value for name, value in defaults.items() if name not in self.mapped}
        return unmapped | {
            name: self.given.pop(name) for name in names.split() if name in self.given
        }

    def added(
        self, layers: Mapping[str, Callable[[], n.Call]], default: str = "none"
    ) -> list[n.Call]:
        """The layers that `add` asks for."""
        wanted = [name for name in _listed(self.option("add", n.String(default))) if name != "none"]
        if unknown := [name for name in wanted if name not in layers]:
            raise Unportable(f'{self.node.name}() is not ported with add = "{unknown[0]}"')
        return [layers[name]() for name in wanted]

    def rug(self) -> list[n.Call]:
        return [self.call("geom_rug")] if self.option("rug") else []


def spelled_out(node: n.Call, scope: Scope) -> list[n.Call]:
    """The plot, and then each part that is added to it."""
    plot = _Plot(node, scope)
    parts = [*_LAYERS[str(node.name)](plot), *_palette(plot), *_layout(plot), *_theme(plot)]
    if unused := without(node, plot.given, _STYLE, "drawn without", scope):
        raise Unportable(f"{node.name}() is not ported with '{r_name(next(iter(unused)))}'")
    return [plot.call("ggplot", plot.data, mapping=plot.call("aes", **plot.mapped)), *parts]


def _boxplot(plot: _Plot) -> list[n.Call]:
    call, group = plot.call, plot.column("x") if "x" in plot.given else None
    plot.mapped |= {"x": group or n.String("1"), "y": plot.column("y")}
    # Whatever groups the boxes is a factor, even if its column holds numbers.
    for name, column in plot.mapped.items():
        if name != "y" and isinstance(column, n.Name):
            plot.mapped[name] = call_of("factor", column)
            plot.titles[name] = n.String(column.name)
    if group is None:
        plot.titles["x"] = n.String("x")
    elif not isinstance(group, n.Name):
        raise Unportable("ggboxplot() is given an 'x' that is computed")
    has_subgroups = any(column != group for column in plot.groups)
    dodge = {"position": call("position_dodge", width=n.Number(0.8))} if has_subgroups else {}
    seed = n.Number(123.0)  # ggpubr's jitter leaves the random stream alone.
    jitter = call("position_jitter", width=n.Number(0.2), seed=seed)
    if has_subgroups:
        widths = {"jitter_width": n.Number(0.2), "dodge_width": n.Number(0.8)}
        jitter = call("position_jitterdodge", **widths, seed=seed)
    boxes = plot.settings(
        "color fill linetype size width notch alpha outliers outlier_shape", width=n.Number(0.7)
    )
    extras = plot.added(
        {
            "jitter": lambda: call("geom_point", position=jitter),
            "point": lambda: call("geom_point", **dodge),
            "mean": lambda: call(
                "stat_summary",
                fun=n.Name("mean"),
                geom=n.String("point"),
                size=n.Number(3.0),
                **dodge,
            ),
        }
    )
    if any(layer.name == "geom_point" for layer in extras):
        boxes["outlier_shape"] = _NA  # Those points would be drawn twice.
    if "order" in plot.given:
        extras.append(
            call("scale_x_discrete", limits=call_of("as.character", plot.given.pop("order")))
        )
    return [call("geom_boxplot", **boxes, **dodge), *extras]


def _scatter(plot: _Plot) -> list[n.Call]:
    plot.mapped |= {"x": plot.column("x"), "y": plot.column("y")}
    points = plot.settings("color fill shape size alpha", size=n.Number(2.0))
    line = plot.settings("fullrange", color=points.get("color", n.String("black")))
    line["se"] = plot.given.pop("conf_int", _FALSE)
    if "conf_int_level" in plot.given:
        line["level"] = plot.given.pop("conf_int_level")
    smoothers = {
        name: partial(plot.call, "geom_smooth", method=n.String(method), **line)
        for name, method in {"reg.line": "lm", "loess": "loess"}.items()
    }
    layers = [plot.call("geom_point", **points), *plot.added(smoothers), *plot.rug()]
    if "label" in plot.given:
        labels = plot.call("aes", label=plot.column("label"))
        layers.append(plot.call("geom_text", labels, vjust=n.Number(0.0), show_legend=_FALSE))
    return layers


def _qqplot(plot: _Plot) -> list[n.Call]:
    plot.mapped["sample"] = plot.column("x")
    plot.titles |= {"x": n.String("Theoretical"), "y": n.String("Sample")}
    colour, has_band = plot.settings("color"), plot.option("conf_int", _TRUE)
    line = plot.added({"qqline": partial(plot.call, "stat_qq_line", **colour)}, default="qqline")
    if line and has_band:
        plot.scope.hoisted.append(comment("ggqqplot(): drawn without its confidence band"))
    return [plot.call("stat_qq", **colour, **plot.settings("size shape")), *line]


def _histogram(plot: _Plot) -> list[n.Call]:
    looks = _outline(plot, "count") | plot.settings(
        "bins binwidth position", position=n.String("identity")
    )
    return [plot.call("geom_histogram", **looks), *_centres(plot), *plot.rug()]


def _density(plot: _Plot) -> list[n.Call]:
    return [plot.call("geom_density", **_outline(plot, "density")), *_centres(plot), *plot.rug()]


def _outline(plot: _Plot, usual_height: str) -> Given:
    """Map a distribution's variable and its height, and give the looks of its shape."""
    plot.mapped["x"] = plot.column("x")
    height = str(plot.option("y", n.String(usual_height))).strip(".")
    if height not in ("count", "density"):
        raise Unportable(f'{plot.node.name}() takes "count" or "density" as its y')
    looks = plot.settings(
        "color fill alpha linetype size", color=n.String("black"), fill=_NA, alpha=n.Number(0.5)
    )
    if height != usual_height:
        looks["mapping"] = plot.call("aes", y=n.Name(f"..{height}.."))
    return looks


def _centres(plot: _Plot) -> list[n.Call]:
    """A dashed line at the mean or the median of each group."""
    groups = dict.fromkeys([*plot.groups, *map(n.Name, plot.facets)])

    def line(statistic: str) -> n.Call:
        values = [n.Argument(None, column) for column in (plot.mapped["x"], *groups)]
        at = n.Call(n.Name("ave"), (*values, n.Argument("FUN", n.Name(statistic))))
        colour = {"color": plot.mapped["color"]} if "color" in plot.mapped else {}
        mapping = plot.call("aes", xintercept=at, **colour)
        return plot.call("geom_vline", mapping, linetype=n.String("dashed"))

    return plot.added({name: partial(line, name) for name in ("mean", "median")})


def _palette(plot: _Plot) -> list[n.Call]:
    """Colours, or one of ColorBrewer's palettes. Any other stays behind, as a point of style."""
    match palette := plot.given.get("palette", NULL):
        case n.String(name) if name in [row[0] for row in bundled_table("brewer.txt")]:
            kind, argument = "brewer", "palette"
        case n.String() | n.Constant():
            return []
        case _:
            kind, argument = "manual", "values"
    del plot.given["palette"]
    coloured = [name for name in ("color", "fill") if name in plot.mapped]
    return [plot.call(f"scale_{name}_{kind}", **{argument: palette}) for name in coloured]


def _layout(plot: _Plot) -> list[n.Call]:
    call, given, parts = plot.call, plot.given, []
    if len(plot.facets) == 2:
        parts.append(call("facet_grid", n.Binary("~", *map(n.Name, plot.facets))))
    elif plot.facets:
        parts.append(call("facet_wrap", call_of("c", *map(n.String, plot.facets))))
    limits = plot.settings("xlim ylim")
    is_flipped = plot.option("orientation", NULL) == "horizontal"
    if plot.option("rotate") or is_flipped:
        parts.append(call("coord_flip", **limits))
    elif limits:
        parts.append(call("coord_cartesian", **limits))
    for argument, title in _TITLES.items():
        if (text := given.pop(argument, NULL)) != NULL:
            plot.titles[title] = n.String("") if text in (_FALSE, n.Name("F")) else text
    if "legend_title" in given:
        plot.titles |= dict.fromkeys(("color", "fill"), given.pop("legend_title"))
    return parts + ([call("labs", **plot.titles)] if plot.titles else [])


def _theme(plot: _Plot) -> list[n.Call]:
    """ggpubr's own theme is the classic one, with any legend on top."""
    theme = plot.given.pop("ggtheme", NULL)
    if not isinstance(theme, n.Call) or theme.name == "theme_pubr":
        theme = plot.call("theme_classic")
        if plot.mapped.keys() - {"x", "y", "sample"}:
            plot.given.setdefault("legend", n.String("top"))
    if "legend" not in plot.given:
        return [theme]
    return [theme, plot.call("theme", legend_position=plot.given.pop("legend"))]


def _names_column(aesthetic: str, value: n.Node) -> bool:
    """ggpubr looks for the text among the columns; a port must tell from the text alone."""
    if not isinstance(value, n.String):
        return False
    if aesthetic == "linetype":
        return value.value not in words("blank dashed dotdash dotted longdash solid twodash")
    is_colour = value.value.startswith("#") or value.value in ("transparent", *colors().values)
    return not is_colour


def _listed(value: object) -> list[str]:
    return [] if value is None else value if isinstance(value, list) else [str(value)]


_LAYERS = {
    "ggboxplot": _boxplot,
    "ggdensity": _density,
    "gghistogram": _histogram,
    "ggqqplot": _qqplot,
    "ggscatter": _scatter,
}
