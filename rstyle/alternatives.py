"""What to use in place of a well-known R function that rstyle lacks."""

from collections.abc import Collection

from rstyle.errors import did_you_mean
from rstyle.syntax.names import python_name

_ALTERNATIVES = {
    "accuracy adf.test Arima auto.arima forecast kpss.test": "import it from rstyle.forecast",
    "ets ses holt hw tbats stlf": "use HoltWinters, or auto_arima from rstyle.forecast",
    "keras_model_sequential nn_module": "use keras or torch",
    "gbart lbart bart": "use pymc-bart",
    "xgboost xgb.train": "use the xgboost package",
    "ranger": "use randomForest",
    "Rtsne": "use scikit-learn's TSNE",
    "dbscan": "use scikit-learn's DBSCAN",
    "Mclust": "use scikit-learn's GaussianMixture",
    "melt dcast": "import it from rstyle.tidyverse",
    "emmeans": "import it from rstyle.emmeans",
    "kbl kable_styling": "import it from rstyle.kableExtra",
    "corr.test principal KMO summaryBy recode fractions heatmap.2 viridis lme lmList monthplot": (
        "import it from rstyle.extras"
    ),
    "fread": "use read_csv",
    "ggplot aes qplot": "import it from plotnine",
    "filter select mutate summarise summarize group_by arrange tibble glimpse left_join": (
        "import it from rstyle.tidyverse"
    ),
    "library require install.packages": "`from rstyle import *` brings every package",
    "View fix edit": "show the value, or head() of it",
}
_BY_NAME = {
    python_name(name): advice for names, advice in _ALTERNATIVES.items() for name in names.split()
}


def alternative_to(name: str) -> str | None:
    """Advice for an R function, in R's spelling or in ours; None if there is none.

    >>> from rstyle.alternatives import alternative_to
    >>> alternative_to("ranger")
    'use randomForest'
    """
    return _BY_NAME.get(python_name(name))


def missing_name(name: str, known: Collection[str]) -> AttributeError:
    """The error for `rstyle.NAME`, with its spelling here, an alternative or the nearest name."""
    if (spelled := python_name(name)) in known:
        advice = f"; it is spelled {spelled}"
    elif alternative := alternative_to(name):
        advice = f"; {alternative}"
    else:
        advice = "" if name.startswith("_") else did_you_mean(name, known)
    return AttributeError(f"rstyle has no {name!r}{advice}")
