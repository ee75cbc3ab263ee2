"""The tests, transformations and forecasts of forecast and tseries, on random series."""

from tests.generators.series_data import seasonal_series, some_of, with_twins

LOADING = ("library(forecast); library(tseries)", "from rstyle.forecast import *")


def generate(rng):
    power = rng.choice(["0", "0.5", "-0.4", '"auto"'])
    order = f"c({rng.integers(2)}, 1, {rng.integers(2)})"
    model = some_of(
        rng,
        ["", "seasonal=c(1, 0, 0)"],
        ["", "include.drift=TRUE", "include.constant=TRUE"],
        ["", "", f"lambda={power}"],
        ["", "", 'method="CSS"'],
    )
    horizon = some_of(rng, ["h=3", "h=7"], ["", "level=90", "level=c(0.99, 0.5)"])
    statements = [
        *seasonal_series(rng),
        "adf.test(x" + some_of(rng, ["", "k=0", "k=2"], ["", 'alternative="e"']) + ")",
        "kpss.test(diff(x)" + some_of(rng, ["", 'null="Trend"'], ["", "lshort=FALSE"]) + ")",
        "jarque.bera.test(x)",
        "runs.test(factor(c(diff(x)) > 0)" + some_of(rng, ["", '"less"', '"greater"']) + ")",
        "ndiffs(x" + some_of(rng, ["", "alpha=0.02", "alpha=0.07"], ["", 'type="trend"']) + ")",
        "nsdiffs(x)",
        "round(BoxCox.lambda(x), 5)",
        f"round(mean(BoxCox(x, {power})), 3)",
        f"head(ma(x, {rng.integers(1, 7)}{some_of(rng, ['', 'centre=FALSE'])}), 6)",
        f"{rng.choice(['Acf', 'Pacf'])}(x, plot=FALSE)",
        "past <- head(x, -3)",
        f"fit <- Arima(past, {order}{model})",
        "fit",
        f"ahead <- forecast(fit{horizon})",
        "round(as.data.frame(ahead), 2)",
        f"round(accuracy(ahead, {rng.choice(['x', 'tail(x, 3)', 'c(tail(x, 3))'])}), 3)",
        f"smooth <- forecast(HoltWinters(past){horizon})",
        "round(as.data.frame(smooth), 2)",
        "round(accuracy(smooth, x), 3)",
    ]
    yield LOADING
    for code, twin in with_twins(statements):
        yield code, twin.replace("lambda=", "lambda_=")
