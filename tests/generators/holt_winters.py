"""Exponential smoothing of random seasonal series, in each of its forms."""

from tests.generators.series_data import seasonal_series, some_of, with_twins


def generate(rng):
    arguments = some_of(
        rng,
        ["", "", "", "alpha=0.4"],
        ["", "", "beta=FALSE", "beta=0.2", "beta=0"],
        ["", "", "gamma=FALSE", "gamma=0.3", 'seasonal="mult"', "start.periods=3"],
        ["", "", "", "l.start=101", "b.start=0.5"],
    )
    statements = [
        f"fit <- HoltWinters(x{arguments})",
        "fit",
        "fit$alpha",
        "fit$SSE",
        "tail(fitted(fit), 3)",
        "head(residuals(fit), 3)",
        f"predict(fit, {rng.integers(1, 6)})",
    ]
    if "mult" not in arguments:  # Its intervals may come with a warning that R does not give.
        statements.append(f"predict(fit, {rng.integers(1, 15)}, TRUE, 0.9)")
    return with_twins(seasonal_series(rng) + statements)
