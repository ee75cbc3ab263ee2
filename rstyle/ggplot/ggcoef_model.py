"""GGally's picture of a model's coefficients."""

import pandas as pd
import plotnine as p9

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.format.p_values import significance_stars
from rstyle.generics import tidy
from rstyle.results import Result


def ggcoef_model(
    model: Result,
    *,
    conf_int: bool = True,
    conf_level: float = 0.95,
    exponentiate: bool = False,
    intercept: bool = False,
    show_p_values: bool = True,
    signif_stars: bool = True,
) -> p9.ggplot:
    """Each coefficient as a point, which is filled if it is significant, with its interval.

    Parameters
    ----------
    model : fit
        Any whose `tidy` gives intervals.
    conf_int, conf_level, exponentiate
        As for `tidy`.
    intercept, show_p_values, signif_stars : bool
        Whether to draw the intercept, and what to write beside each name.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(ggcoef_model(lm("mpg ~ wt + factor(cyl)", data("mtcars"))))
    """
    ratios = {"exponentiate": True} if flag(exponentiate, "exponentiate") else {}
    table = tidy(model, conf_int=True, conf_level=conf_level, **ratios).dropna(subset="estimate")
    if not flag(intercept, "intercept"):
        table = table[table.term != "(Intercept)"]
    if table.empty:
        raise RError("the model has no coefficient to draw; try intercept=True")
    stars, figures = flag(signif_stars, "signif_stars"), flag(show_p_values, "show_p_values")
    names = [
        term
        + figures * (" (p<0.001)" if p < 0.001 else f" (p={p:.3f})")
        + stars * f" {significance_stars(p).strip(' .')}"
        for term, p in zip(table.term, table.p_value)
    ]
    fills = {f"p ≤ {1 - conf_level:g}": "black", f"p > {1 - conf_level:g}": "white"}
    table = table.assign(
        term=pd.Categorical(names, names[::-1]),
        verdict=[list(fills)[p > 1 - conf_level] for p in table.p_value],
    )
    drawn = p9.ggplot(table, p9.aes("estimate", "term"))
    drawn += p9.geom_vline(xintercept=int(exponentiate), colour="grey", linetype="dotted")
    if flag(conf_int, "conf_int"):
        drawn += p9.geom_errorbarh(p9.aes(xmin="conf_low", xmax="conf_high"), height=0.1)
    drawn += p9.geom_point(p9.aes(fill="verdict"), size=3, shape="o")
    drawn += p9.scale_fill_manual(fills)
    drawn += p9.labs(x="Ratio" if exponentiate else "Beta", y="", fill="")
    return drawn + (p9.scale_x_log10() if exponentiate else None) + p9.theme_light()
