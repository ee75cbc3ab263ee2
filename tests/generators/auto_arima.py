"""The model that auto.arima chooses for a random series."""

from tests.generators.forecast import LOADING
from tests.generators.series_data import some_of, with_twins


def generate(rng):
    size, period = int(rng.integers(20, 200)), int(rng.choice([1, 1, 4, 12]))
    terms = rng.choice(["ar=0.6", "ma=0.5", "ar=c(0.6, -0.3)", "ar=0.5, ma=0.4", ""])
    values = f"{rng.choice(['c', 'cumsum'])}(arima.sim(list({terms}), {size}))"
    season = f"rep_len(rnorm({period}, {rng.choice([0, 20])}, {rng.choice([0.3, 4])}), {size})"
    arguments = some_of(
        rng,
        ["", "", 'ic="bic"', 'ic="aic"'],
        ["", "", "", "d=1", "seasonal=FALSE", "stationary=TRUE", "allowdrift=FALSE", "xreg=z"],
        ["", "", "", "approximation=TRUE", "max.p=1", "stepwise=FALSE, max.order=2"],
    )
    statements = [
        f"set.seed({rng.integers(1e6)})",
        f"x <- ts({values} + {season}, start=2001, frequency={period})",
        f"z <- rnorm({size})",
        f"fit <- auto.arima(x{arguments})",
        "fit",
        f"ahead <- forecast(fit, {'xreg=c(1, 2)' if 'xreg' in arguments else 2})",
        "round(as.data.frame(ahead), 2)",
    ]
    return [LOADING, *with_twins(statements)]
