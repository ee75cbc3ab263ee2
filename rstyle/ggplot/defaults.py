"""Where ggplot2 and plotnine decide differently from the data, ggplot2's decision."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import plotnine as p9
from plotnine.layer import layer as Layer

from rstyle.distributions import sample_int
from rstyle.ggplot.mappings import column_of
from rstyle.ggplot.smoother import smoother
from rstyle.objects import as_vector
from rstyle.smoothing import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv

_LARGEST_SEED = 2**31 - 1
_LOESS_LIMIT = 1000
_SMOOTH_COLOUR = "#3366FF"
_GRADIENTS = {"color": p9.scale_color_gradient, "fill": p9.scale_fill_gradient}
# plotnine has only the first, with 1.349 for R's 1.34.
_BANDWIDTHS: dict[str, Callable[..., float]] = {
    "nrd0": bw_nrd0,
    "nrd": bw_nrd,
    "sj": bw_SJ,
    "ucv": bw_ucv,
    "bcv": bw_bcv,
}
_COUNTING = (p9.stat_bin, p9.stat_count, p9.stat_density)
_RANGES = (p9.geom_crossbar, p9.geom_errorbar, p9.geom_linerange, p9.geom_pointrange)
_BY_CATEGORY = (p9.geom_bar, p9.geom_col, p9.geom_boxplot, p9.geom_violin)


def follow_ggplot2(plot: p9.ggplot) -> None:
    """Change a plot whose mappings have been evaluated."""
    is_horizontal = plot.coordinates.is_linear and any(map(_is_horizontal, plot.layers))
    if is_horizontal and isinstance(plot.coordinates, p9.coord_cartesian):
        _transpose(plot, plot.coordinates)
    plot.layers[:] = map(_bars_if_discrete, plot.layers)
    for layer in plot.layers:
        _set_statistic(layer, plot)
        _set_scales(layer, plot)
        if isinstance(layer.geom, p9.geom_point) and plot.scales.get_scales("shape") is None:
            _keep_points_solid(layer)
        if isinstance(layer.position, p9.position_jitter | p9.position_jitterdodge):
            _seed_jitter(layer)


def _bars_if_discrete(layer: Layer) -> Layer:
    """For `qplot(x)`, whose port cannot know beforehand whether to count or to bin."""
    if isinstance(layer.stat, p9.stat_bin) and _is_discrete(layer, "x"):
        return p9.geom_bar(layer.mapping, layer.geom.data, **layer.geom.aes_params).to_layer()
    return layer


def _set_statistic(layer: Layer, plot: p9.ggplot) -> None:
    params = layer.stat.params
    if isinstance(layer.stat, p9.stat_bin):
        _centre_bins(layer, plot)
    elif isinstance(layer.stat, p9.stat_smooth):
        _choose_smoother(layer)
    elif isinstance(layer.stat, p9.stat_function) and plot.labels.y is None:
        plot.labels.y = "y"
    elif params.get("fun_data") == "mean_se":
        params["fun_data"] = _mean_se
    elif (rule := _BANDWIDTHS.get(str(params.get("bw")).lower())) is not None:
        params["bw"] = lambda x, kernel: rule(x)


def _set_scales(layer: Layer, plot: p9.ggplot) -> None:
    is_counted = "fill" in layer.stat.DEFAULT_AES and "fill" not in layer.mapping
    if is_counted and plot.scales.get_scales("fill") is None:
        plot += p9.scale_fill_gradient()
    for name in layer.mapping:
        values, scale = _values(layer, name), plot.scales.get_scales(name)
        if values is None:
            continue
        if not _is_discrete(layer, name):
            if scale is None and name in _GRADIENTS:
                plot += _GRADIENTS[name]()
        elif values.hasnans and scale is not None and isinstance(scale.labels, list):
            scale.labels = functools.partial(_labels_with_na, scale.labels)


def _labels_with_na(labels: list[str], breaks: Sequence[object]) -> list[str]:
    """NA comes last, and need not have a label of its own."""
    return [*labels, "NA"][: len(breaks)]


def _values(layer: Layer, aesthetic: str) -> pd.Series | None:
    return layer.geom.data.get(column_of(aesthetic))


def _is_discrete(layer: Layer, aesthetic: str) -> bool:
    values = _values(layer, aesthetic)
    return values is not None and isinstance(values.dtype, pd.CategoricalDtype)


def _is_horizontal(layer: Layer) -> bool:
    has_x, has_y = (_values(layer, name) is not None for name in "xy")
    if isinstance(layer.stat, _COUNTING):
        return has_y and not has_x
    if isinstance(layer.geom, _RANGES):
        return _values(layer, "xmin") is not None and _values(layer, "ymin") is None
    is_across = has_x and not _is_discrete(layer, "x") and (_is_discrete(layer, "y") or not has_y)
    return isinstance(layer.geom, _BY_CATEGORY) and is_across


def _crossed(name: str) -> Any:
    """The same aesthetic on the other axis."""
    return {"x": "y", "y": "x"}.get(name[0], name[0]) + name[1:]


def _transpose(plot: p9.ggplot, coordinates: p9.coord_cartesian) -> None:
    """plotnine's bars and boxes stand upright, so swap x and y, and then flip the picture."""
    for place, layer in enumerate(plot.layers):
        part = layer.geom
        columns = {column_of(name): column_of(_crossed(name)) for name in part.mapping}
        part.data = part.data.rename(columns=columns)
        part.mapping = p9.aes(
            **{
                _crossed(name): columns[x] if isinstance(x, str) else x
                for name, x in part.mapping.items()
            }
        )
        if isinstance(part, p9.geom_hline | p9.geom_vline):
            line = p9.geom_vline if isinstance(part, p9.geom_hline) else p9.geom_hline
            part = line(part.mapping, part.data, **part.aes_params)
        plot.layers[place] = part.to_layer()
    for scale in plot.scales:
        scale.aesthetics = [_crossed(name) for name in scale.aesthetics]
    plot.labels.x, plot.labels.y = plot.labels.y, plot.labels.x
    flip = p9.coord_cartesian if isinstance(coordinates, p9.coord_flip) else p9.coord_flip
    plot += flip(xlim=coordinates.limits.y, ylim=coordinates.limits.x)


def _centre_bins(layer: Layer, plot: p9.ggplot) -> None:
    """Given only their number, the first bin is centred on the least value."""
    params, scale = layer.stat.params, plot.scales.x
    if callable(params["binwidth"]):
        params["binwidth"] = float(params["binwidth"](as_vector(_values(layer, "x"))))
    if all(params[name] is None for name in ("binwidth", "breaks", "center", "boundary")):
        columns = (_values(each, "x") for each in plot.layers)
        values = pd.concat([column for column in columns if column is not None])
        least = (values if scale is None else pd.Series(scale.transform(values))).min()
        if scale is None or scale.limits is None:
            params["center"] = least


def _choose_smoother(layer: Layer) -> None:
    params, frame = layer.stat.params, layer.geom.data
    if "color" not in layer.mapping and isinstance(layer.geom, p9.geom_smooth):
        layer.geom.aes_params.setdefault("color", _SMOOTH_COLOUR)
    groups = list(frame.select_dtypes("category"))
    largest = frame.value_counts(groups).max() if groups else len(frame)
    if params["method"] == "auto" and largest >= _LOESS_LIMIT:
        params["method"] = smoother("gam")
    elif params["method"] in ("auto", "loess"):
        params["method"] = smoother("loess")


def _mean_se(y: pd.Series, mult: float = 1) -> pd.DataFrame:
    """plotnine's divides the variance by n, and R's by n - 1."""
    centre, reach = y.mean(), mult * y.sem()
    return pd.DataFrame({"y": [centre], "ymin": centre - reach, "ymax": centre + reach})


def _keep_points_solid(layer: Layer) -> None:
    """R's usual point has no fill apart from its colour, though a fill still makes groups."""
    if isinstance(fill := layer.mapping.get("fill"), str) and "shape" not in layer.geom.aes_params:
        own = layer.geom.aes_params.get("color")
        colour = repr(own) if isinstance(own, str) else "color"
        layer.mapping["fill"] = p9.stage(start=fill, after_scale=colour)


def _seed_jitter(layer: Layer) -> None:
    """ggplot2 takes one seed from R's stream, which later draws must find gone."""
    if layer.position.params["random_state"] is None:
        layer.position.params["random_state"] = int(sample_int(_LARGEST_SEED, 1).item())
