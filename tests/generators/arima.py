"""ARIMA models of random series: seasons, regressors, gaps and each method."""

from tests.generators.series_data import some_of, with_twins


def generate(rng):
    p, d, q = rng.integers(3), rng.choice([0, 0, 1]), rng.integers(2)
    size, steps = int(rng.integers(60, 200)), int(rng.integers(1, 7))
    parts = ["ar=c(0.6, -0.3)"] * int(p > 0) + ["ma=0.5"] * int(q)
    values = f"c(arima.sim(list({', '.join(parts)}), {size}))"
    values = f"10 + {'cumsum' if d else 'c'}({values})"
    method = rng.choice(["", "", 'method="ML"', 'method="CSS"', "transform.pars=FALSE"])
    if rng.random() < 0.2 and "CSS" not in method:
        values = f"replace({values}, c(9, 10, 31), NA)"
    seasonal = rng.choice(["", "", "c(1, 0, 0)", "c(0, 1, 1)", "list(order=c(1, 1, 0), period=3)"])
    regressors = rng.choice(["", "", "z", "cbind(z, w)"])
    arguments = some_of(
        rng,
        [seasonal and f"seasonal={seasonal}"],
        [regressors and f"xreg={regressors}"],
        [method],
    )
    newxreg = regressors and f", newxreg=tail({regressors}, {steps})"
    statements = [
        f"set.seed({rng.integers(1e6)})",
        f"x <- ts({values}, start=2001, frequency={rng.choice([4, 12])})",
        f"z <- rnorm({size})",
        f"w <- runif({size})",
        f"fit <- arima(x, c({p}, {d}, {q}){arguments})",
        "fit",
        # The diffuse prior magnifies rounding, which shows from about the sixth digit.
        "round(coef(fit), 4)",
        "round(confint(fit), 3)" if p else "nobs(fit)",
        "round(fit$loglik, 3)" if "CSS" in method else "round(BIC(fit), 3)",
        "round(tail(residuals(fit), 3), 3)",
        f"ahead <- predict(fit, {steps}{newxreg})",
        "round(ahead$pred, 3)",
        "round(ahead$se, 3)",
    ]
    return with_twins(statements)
