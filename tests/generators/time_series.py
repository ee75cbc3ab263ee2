"""Random series at random frequencies: their printouts, windows, lags and statistics."""


def generate(rng):
    size, frequency = int(rng.integers(6, 40)), rng.choice([0.5, 1, 2, 4, 7, 12, 52, 365.25])
    year, period = int(rng.integers(1, 2030)), int(rng.integers(1, 6))
    seed, k = int(rng.integers(1e6)), int(rng.integers(1, 4))
    first = year + (period - 1 + rng.choice([1, 1.5, 2])) / frequency
    model = rng.choice(["ar=0.6", "ma=c(0.4, -0.3)", "ar=c(0.5, -0.2), ma=0.3"])
    made = f"start=c({year}, {period}), frequency={frequency})"
    yield f"set.seed({seed})", f"set_seed({seed})"
    yield (
        f"x <- ts(round(c(arima.sim(list({model}), {size})), {k}), {made}",
        f"x = ts(round(c(arima_sim(list_({model}), {size})), {k}), {made}",
    )
    yield "m <- cbind(a=x, b=stats::lag(x, -1))", "m = cbind(a=x, b=lag(x, -1))"
    same = ["x", "m", "start(x)", "end(x)", "cycle(x)", f"diff(x, {k})", f"tail(m, {k + 1})"]
    for code in [*same, f"window(x, {first})", f"window(m, end={first})"]:
        yield code, code
    yield "time(x)", "time_(x)"
    yield "str(x)", "str_(x)"
    yield f"x - stats::lag(x, {k})", f"x - lag(x, {k})"
    yield "acf(x, 4, plot=FALSE)", "acf(x, 4, plot=False)"
    yield f'Box.test(x, {k}, "Ljung")', f'Box_test(x, {k}, "Ljung")'
