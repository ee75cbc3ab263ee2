# %% [markdown]
# # When the line bends
#
# In a test of crash helmets, a head is still, is thrown one way, rebounds and settles, all in 60
# milliseconds. No straight line describes that. We try four kinds of curve on it, and then add
# curves together to explain New York's ozone.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## Polynomials and splines
#
# A polynomial is one formula for the whole range. A *spline* is a chain of cubics, joined smoothly
# at *knots*. Both are only columns for `lm`, so give each nine and compare them.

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

par(mfrow=c(2, 1), mar=c(4, 4, 2, 1))                   # R: par(mfrow = c(2, 1), mar = c(4, 4, 2, 1))
draw(predict(polynomial, grid), "Polynomial")           # R: draw(predict(polynomial, grid), "Polynomial")
draw(predict(natural, grid), "Natural spline")          # R: draw(predict(natural, grid), "Natural spline")
abline(v=attr(ns(crash.times, df=9), "knots"), lty=3)   # R: abline(v = attr(ns(crash$times, df = 9), "knots"), lty = 3)

# %% [markdown]
# For the same number of coefficients, the spline's typical error is 22 g and the polynomial's 27.
# To make the dip, the polynomial must also wave about in the first 14 milliseconds, when nothing is
# happening. The spline bends locally. Its knots, the dotted lines, are at quantiles, so they crowd
# where the data do.
#
# The difference is far greater just past the last reading, at 57.6.

# %%
later = data_frame(times=c(60, 65, 70))    # R: later <- data.frame(times = c(60, 65, 70))
print_(round(predict(polynomial, later)))  # R: round(predict(polynomial, later))
print_(round(predict(natural, later)))     # R: round(predict(natural, later))

# %% [markdown]
# A *natural* spline goes on as a straight line. The polynomial predicts 23,000 g.
#
# ## Smoothing splines
#
# To avoid choosing knots, use many, and penalise bending. The strength of the penalty is given as
# *degrees of freedom*, where 2 is a straight line. If you give none, generalised cross-validation
# (GCV) chooses.

# %%
stiff = smooth_spline(crash.times, crash.accel, df=4)   # R: stiff <- smooth.spline(crash$times, crash$accel, df = 4)
chosen = smooth_spline(crash.times, crash.accel)        # R: chosen <- smooth.spline(crash$times, crash$accel)
loose = smooth_spline(crash.times, crash.accel, df=40)  # R: loose <- smooth.spline(crash$times, crash$accel, df = 40)
print_(round(chosen.df, 1))                             # R: round(chosen$df, 1)

par(mfrow=c(3, 1), mar=c(4, 4, 2, 1))                   # R: par(mfrow = c(3, 1), mar = c(4, 4, 2, 1))
draw(predict(stiff, grid.times).y, "df = 4")            # R: draw(predict(stiff, grid$times)$y, "df = 4")
draw(predict(chosen, grid.times).y, "By GCV")           # R: draw(predict(chosen, grid$times)$y, "By GCV")
draw(predict(loose, grid.times).y, "df = 40")           # R: draw(predict(loose, grid$times)$y, "df = 40")

# %% [markdown]
# With 4 the curve cannot reach the dip, which is bias. With 40 it chases single points, which is
# variance. GCV settles on about 12.
#
# ## Local regression
#
# `loess` fits a small quadratic around each point, to the nearest share of the data, the `span`.
# How deep does it find the dip?

# %%
wide = loess("accel ~ times", crash)                         # R: wide <- loess(accel ~ times, crash)
narrow = loess("accel ~ times", crash, span=0.3)             # R: narrow <- loess(accel ~ times, crash, span = 0.3)
print_(round(c(min(fitted(wide)), min(fitted(narrow))), 1))  # R: round(c(min(fitted(wide)), min(fitted(narrow))), 1)

# %% [markdown]
# The default span, 0.75, finds only −83 g, and a span of 0.3 finds −120, which the plots bear out.
# A smoother's default suits a gentle curve, so always draw it over the points.
#
# ## Additive models
#
# With several predictors, a *generalised additive model* gives each a curve of its own and adds
# them up. Here are 111 days of 1973. `s` is a smoothing spline, with 4 degrees of freedom by
# default.

# %%
air = na_omit(data("airquality"))  # R: air <- na.omit(airquality)
# R: straight <- gam(log(Ozone) ~ Solar.R + Wind + Temp, data = air)
straight = gam("log(Ozone) ~ Solar.R + Wind + Temp", data=air)
# R: curved <- gam(log(Ozone) ~ s(Solar.R) + s(Wind) + s(Temp), data = air)
curved = gam("log(Ozone) ~ s(Solar.R) + s(Wind) + s(Temp)", data=air)
par(mfrow=c(2, 2))                 # R: par(mfrow = c(2, 2))
plot(curved, se=True, scale=2.5)   # R: plot(curved, se = TRUE, scale = 2.5)

# %% [markdown]
# Each panel shows one predictor's effect with the others held fixed, between bands of two standard
# errors. Ozone rises with sunshine and then levels off, falls with wind up to about 15 miles an
# hour, and climbs with the heat. The upturn in strong wind rests on very few days, as the wide band
# and the ticks along the axis show.
#
# Are the bends real? `anova` tests each curve against a straight line.

# %%
print_(anova(curved))                            # R: anova(curved)
print_(round(c(AIC(straight), AIC(curved)), 1))  # R: round(c(AIC(straight), AIC(curved)), 1)

# %% [markdown]
# There is modest evidence for each, and AIC prefers the curves, at 163 to 171. So what does a
# breeze do on a hot, sunny day?

# %%
# R: days <- data.frame(Solar.R = 250, Wind = c(5, 15), Temp = 85)
days = data_frame({"Solar.R": 250, "Wind": c(5, 15), "Temp": 85})
print_(round(exp(predict(curved, days))))  # R: round(exp(predict(curved, days)))

# %% [markdown]
# It halves the ozone, from 87 parts per billion to 42. The effects add on the log scale, so the
# model would give the same ratio on a cold, dull day. That is what additivity assumes.
#
# ## The same in statsmodels and scikit-learn
#
# All three libraries have cubic B-splines, which are splines without the straight ends. First R's.

# %%
cubic = lm("accel ~ bs(times, df = 9)", crash)  # R: cubic <- lm(accel ~ bs(times, df = 9), crash)
print_(round(summary(cubic).r_squared, 4))      # R: round(summary(cubic)$r.squared, 4)

# %% [markdown]
# Then the others, with as many coefficients, and statsmodels' local regression at a span of 0.3.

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
# statsmodels' `bs` follows R's. scikit-learn spaces its knots evenly unless told otherwise, which
# leaves too few in the dip; with quantiles it agrees. Its `n_knots` counts the two ends. `lowess`
# stops at −109 where `loess` reached −120, since it fits local *lines*, which cut corners, and
# gives less weight to outlying points. statsmodels also has additive models, in `GLMGam`, but they
# use penalised B-splines and take a penalty in place of `df`, so their curves are not those of
# `gam`.
#
# The manual has more on [smoothers and GAMs](../../docs/smoothers.md). Next: [trees and
# ensembles](trees.md).
