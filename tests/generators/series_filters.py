"""Autoregressions, decompositions by loess, linear filters and correlations of random series."""

from tests.generators.series_data import seasonal_series, some_of, with_twins


def generate(rng):
    of_ar = some_of(rng, ["", "order.max=5", "aic=FALSE, order.max=3"], ["", 'method="ols"'])
    of_stl = some_of(
        rng,
        ['"periodic"', "7", "12", "35, s.degree=1"],
        ["", "", "t.window=5", "t.window=50, t.degree=0", "t.jump=9"],
        ["", "", "robust=TRUE", "inner=3, outer=2"],
    )
    # The median in R's robustness weights is reliable only for an odd length.
    is_robust = "outer" in of_stl or "robust" in of_stl
    series = "head(x, 2 * ceiling(length(x) / 2) - 1)" if is_robust else "x"
    of_filter = some_of(
        rng, ["", "sides=1", "circular=TRUE", "sides=1, circular=TRUE", 'method="recursive"']
    )
    is_partial = rng.choice(["TRUE", "FALSE"])
    statements = [
        f"fit <- ar(x{of_ar})",
        "fit",
        "round(fit$aic, 3)",
        "predict(fit, n.ahead=3)",
        f"parts <- stl({series}{of_stl})",
        "round(head(parts$time.series, 3), 5)",
        "round(tail(parts$time.series, 3), 5)",
        "round(sum(parts$weights), 4)",
        f"y <- stats::filter(x, runif({rng.integers(1, 6)}) / 3{of_filter})",
        "head(y)",
        "tail(y)",
        "ccf(diff(x), sin(x), 4, plot=FALSE)",
        f"round(ARMAacf(runif(2) / 2, rnorm({rng.integers(3)}), 6, {is_partial}), 6)",
    ]
    return with_twins(seasonal_series(rng) + statements)
