# %% [markdown]
# P0

# %%
from rstyle import *                                    # R: library(MASS); library(splines); library(gam)

crash = data("mcycle")                                  # R: crash <- mcycle
grid = data_frame(times=seq(2.4, 57.6, by=0.2))         # R: grid <- data.frame(times = seq(2.4, 57.6, by = 0.2))


def draw(curve, title):                                 # R: draw <- function(curve, title) {
    # R:   plot(accel ~ times, crash, col = "grey50", main = title)
    plot("accel ~ times", crash, col="grey50", main=title)
    lines(grid.times, curve, col=2, lwd=2)              # R:   lines(grid$times, curve, col = 2, lwd = 2) }


polynomial = lm("accel ~ poly(times, 9)", crash)        # R: polynomial <- lm(accel ~ poly(times, 9), crash)
natural = lm("accel ~ ns(times, df = 9)", crash)        # R: natural <- lm(accel ~ ns(times, df = 9), crash)
print_(round(c(sigma(polynomial), sigma(natural)), 1))  # R: round(c(sigma(polynomial), sigma(natural)), 1)

par(mfrow=c(1, 2))                                      # R: par(mfrow = c(1, 2))
draw(predict(polynomial, grid), "Polynomial")           # R: draw(predict(polynomial, grid), "Polynomial")
draw(predict(natural, grid), "Natural spline")          # R: draw(predict(natural, grid), "Natural spline")
abline(v=attr(ns(crash.times, df=9), "knots"), lty=3)   # R: abline(v = attr(ns(crash$times, df = 9), "knots"), lty = 3)

# %% [markdown]
# P1

# %%
later = data_frame(times=c(60, 65, 70))    # R: later <- data.frame(times = c(60, 65, 70))
print_(round(predict(polynomial, later)))  # R: round(predict(polynomial, later))
print_(round(predict(natural, later)))     # R: round(predict(natural, later))

# %% [markdown]
# P2

# %%
stiff = smooth_spline(crash.times, crash.accel, df=4)   # R: stiff <- smooth.spline(crash$times, crash$accel, df = 4)
chosen = smooth_spline(crash.times, crash.accel)        # R: chosen <- smooth.spline(crash$times, crash$accel)
loose = smooth_spline(crash.times, crash.accel, df=40)  # R: loose <- smooth.spline(crash$times, crash$accel, df = 40)
print_(round(chosen.df, 1))                             # R: round(chosen$df, 1)

par(mfrow=c(1, 3))                                      # R: par(mfrow = c(1, 3))
draw(predict(stiff, grid.times).y, "df = 4")            # R: draw(predict(stiff, grid$times)$y, "df = 4")
draw(predict(chosen, grid.times).y, "By GCV")           # R: draw(predict(chosen, grid$times)$y, "By GCV")
draw(predict(loose, grid.times).y, "df = 40")           # R: draw(predict(loose, grid$times)$y, "df = 40")

# %% [markdown]
# P3

# %%
wide = loess("accel ~ times", crash)                         # R: wide <- loess(accel ~ times, crash)
narrow = loess("accel ~ times", crash, span=0.3)             # R: narrow <- loess(accel ~ times, crash, span = 0.3)
print_(round(c(min(fitted(wide)), min(fitted(narrow))), 1))  # R: round(c(min(fitted(wide)), min(fitted(narrow))), 1)

# %% [markdown]
# P4

# %%
air = na_omit(data("airquality"))  # R: air <- na.omit(airquality)
# R: straight <- gam(log(Ozone) ~ Solar.R + Wind + Temp, data = air)
straight = gam("log(Ozone) ~ Solar.R + Wind + Temp", data=air)
# R: curved <- gam(log(Ozone) ~ s(Solar.R) + s(Wind) + s(Temp), data = air)
curved = gam("log(Ozone) ~ s(Solar.R) + s(Wind) + s(Temp)", data=air)
par(mfrow=c(1, 3))                 # R: par(mfrow = c(1, 3))
plot(curved, se=True, scale=2.5)   # R: plot(curved, se = TRUE, scale = 2.5)

# %% [markdown]
# P5

# %%
print_(anova(curved))                            # R: anova(curved)
print_(round(c(AIC(straight), AIC(curved)), 1))  # R: round(c(AIC(straight), AIC(curved)), 1)

# %% [markdown]
# P6

# %%
# R: days <- data.frame(Solar.R = 250, Wind = c(5, 15), Temp = 85)
days = data_frame({"Solar.R": 250, "Wind": c(5, 15), "Temp": 85})
print_(round(exp(predict(curved, days))))  # R: round(exp(predict(curved, days)))

# %% [markdown]
# P7

# %%
cubic = lm("accel ~ bs(times, df = 9)", crash)  # R: cubic <- lm(accel ~ bs(times, df = 9), crash)
print_(round(summary(cubic).r_squared, 4))      # R: round(summary(cubic)$r.squared, 4)

# %% [markdown]
# P8

# %%
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer
from statsmodels.nonparametric.smoothers_lowess import lowess as sm_lowess

plain = crash.to_pandas()
X, y = plain[["times"]], plain["accel"]
print(f"statsmodels, bs        R² {smf.ols('accel ~ bs(times, df=9)', plain).fit().rsquared:.4f}")
for knots in ["uniform", "quantile"]:
    model = make_pipeline(SplineTransformer(n_knots=8, knots=knots), LinearRegression())
    print(f"scikit-learn, {knots:8} R² {model.fit(X, y).score(X, y):.4f}")
print(f"lowest point of lowess {sm_lowess(y, plain['times'], frac=0.3)[:, 1].min():.1f}")

# %% [markdown]
# P9
