# %% [markdown]
# # What is a bedroom worth?
#
# We have the prices of 932 homes sold around Sacramento, and one question for them. Linear
# regression will answer it three times, with three different answers, and each will be right. Along
# the way come logs, factors, interactions and two kinds of interval.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`. Prices are in
# thousands of dollars.

# %%
from rstyle import *

homes = data("Sacramento")           # R: data(Sacramento, package = "caret"); homes <- Sacramento
homes["price"] = homes.price / 1000  # R: homes$price <- homes$price / 1000
# R: summary(homes[, c("price", "sqft", "beds", "type")])
print_(summary(homes.r[:, c("price", "sqft", "beds", "type")]))

# %% [markdown]
# ## One predictor
#
# A formula is R's, in quotes. Read the `~` as "depends on".

# %%
by_beds = lm("price ~ beds", data=homes)  # R: by_beds <- lm(price ~ beds, data = homes)
print_(summary(by_beds))                  # R: summary(by_beds)

# %% [markdown]
# The first answer is 68,000 dollars a bedroom, with a standard error of about 4,000. The line
# accounts for only 21% of the variance in price, and typically misses by 116,000 dollars.
#
# ## Holding size fixed
#
# Homes with more bedrooms are also bigger. So put the floor area in too.

# %%
by_both = lm("price ~ beds + sqft", data=homes)           # R: by_both <- lm(price ~ beds + sqft, data = homes)
print_(round(cbind(coef(by_both), confint(by_both)), 3))  # R: round(cbind(coef(by_both), confint(by_both)), 3)
print_(round(cor(homes.beds, homes.sqft), 2))             # R: round(cor(homes$beds, homes$sqft), 2)

# %% [markdown]
# Now a bedroom *costs* 26,000 dollars, and the whole interval is below zero. Nothing has gone
# wrong. The first model compared homes with more and fewer bedrooms. This one compares homes *of
# the same size*, where another bedroom means smaller rooms.
#
# You can see what "holding fixed" does. Take out of both bedrooms and price whatever floor area can
# explain, and regress one remainder on the other.

# %%
extra_beds = residuals(lm("beds ~ sqft", data=homes))    # R: extra_beds <- residuals(lm(beds ~ sqft, data = homes))
extra_price = residuals(lm("price ~ sqft", data=homes))  # R: extra_price <- residuals(lm(price ~ sqft, data = homes))
added = lm("extra_price ~ extra_beds")                   # R: added <- lm(extra_price ~ extra_beds)
print_(coef(added).r[2])                                 # R: coef(added)[2]

par(mfrow=c(2, 1), mar=c(4, 4, 2, 1))                    # R: par(mfrow = c(2, 1), mar = c(4, 4, 2, 1))
plot("price ~ beds", data=homes, col="grey50")           # R: plot(price ~ beds, data = homes, col = "grey50")
abline(by_beds, col=2, lwd=2)                            # R: abline(by_beds, col = 2, lwd = 2)
plot(extra_beds, extra_price, col="grey50")              # R: plot(extra_beds, extra_price, col = "grey50")
abline(added, col=2, lwd=2)                              # R: abline(added, col = 2, lwd = 2)

# %% [markdown]
# The slope of the lower line is exactly the coefficient that we had. Every coefficient of a
# multiple regression can be read this way.
#
# ## Check the residuals
#
# The intervals assume the same scatter for cheap homes as for dear ones. In the upper plot the
# residuals fan out to the right. Prices tend to vary by percentages, which suggests logs.

# %%
logged = lm("log(price) ~ beds + log(sqft)", data=homes)  # R: logged <- lm(log(price) ~ beds + log(sqft), data = homes)
print_(round(coef(logged), 3))                            # R: round(coef(logged), 3)

par(mfrow=c(2, 1), mar=c(4, 4, 2, 1))                     # R: par(mfrow = c(2, 1), mar = c(4, 4, 2, 1))
plot(by_both, which=1, col="grey50")                      # R: plot(by_both, which = 1, col = "grey50")
plot(logged, which=1, col="grey50")                       # R: plot(logged, which = 1, col = "grey50")

# %% [markdown]
# The lower plot is more even, though now the cheap homes scatter somewhat more, and a few sales are
# still far from the rest. The coefficients are now relative: 1% more floor area goes with 1.2% more
# price, and one more bedroom with about 10% less.
#
# ## Factors and interactions
#
# `update` refits with a changed formula, in which a dot means "as before". A factor gets a
# coefficient for each level but its first, here `Condo`, with which the others are compared.

# %%
typed = update(logged, ". ~ . + type")  # R: typed <- update(logged, . ~ . + type)
print_(round(coef(typed), 3))           # R: round(coef(typed), 3)

# %% [markdown]
# An ordinary house sells for about 10% more than a condominium with the same area and bedrooms.
# Does floor area also count differently for each type? That is an *interaction*. `anova` tests each
# model against the one before it.

# %%
crossed = update(typed, ". ~ . + type:log(sqft)")  # R: crossed <- update(typed, . ~ . + type:log(sqft))
print_(anova(logged, typed, crossed))              # R: anova(logged, typed, crossed)

# %% [markdown]
# There is some evidence for both steps, but together they remove under 2% of the residual sum of
# squares. We have left out something larger.
#
# ## Location
#
# There are 68 postal codes, so they cost 67 coefficients. AIC charges for each one, and lower is
# better.

# %%
located = update(typed, ". ~ . + zip")         # R: located <- update(typed, . ~ . + zip)
print_(round(AIC(logged, typed, located), 1))  # R: round(AIC(logged, typed, located), 1)
print_(round(confint(located, "beds"), 3))     # R: round(confint(located, "beds"), 3)

# %% [markdown]
# They are well worth it. And here is the third answer: within a neighbourhood, a bedroom goes with
# anything from 7% off the price to no change. Much of its apparent cost came from *where* homes
# with many small rooms are found. A coefficient has no meaning apart from the other terms in its
# model, and none of the three says what would happen if you put up a wall.
#
# ## Two intervals
#
# What would a given house fetch? We predict the log, and undo it with `exp`.

# %%
# R: home <- data.frame(beds = 3, sqft = 1500, type = "Residential", zip = "z95823")
home = data_frame(beds=3, sqft=1500, type="Residential", zip="z95823")
# R: round(exp(predict(located, home, interval = "confidence")))
print_(round(exp(predict(located, home, interval="confidence"))))
# R: round(exp(predict(located, home, interval = "prediction")))
print_(round(exp(predict(located, home, interval="prediction"))))

# %% [markdown]
# The first interval is for the *typical* price of such houses, and more data would narrow it. The
# second is for *one sale*, so it includes the scatter of single prices, which more data would not
# remove. A seller needs the second.
#
# ## The same in statsmodels
#
# Here is the model `typed` on a plain DataFrame. The formula is now Python's, hence `np.log`.

# %%
import numpy as np  # noqa: F401 (the formula uses it)
import statsmodels.formula.api as smf

plain = homes.to_pandas()
ols = smf.ols("np.log(price) ~ beds + np.log(sqft) + type", data=plain).fit()
for term, estimate in ols.params.items():
    print(f"{term:22}{estimate:7.3f}")
print(f"AIC {ols.aic:.1f}")

# %% [markdown]
# Least squares has one answer, so the coefficients are R's, under other names and with the factor
# first. The AIC is 603.9 where R gave 605.9, because R counts the residual variance as a parameter
# and statsmodels does not. Differences between models are the same, but never compare an AIC from
# one with an AIC from the other. Mind the formulas too: statsmodels needs `I(x**2)` for R's
# `I(x^2)`, and has no dot for "all other columns".
#
# The manual has more on [`lm`](../../docs/lm.md) and [formulas](../../docs/formulas.md). Next:
# [resampling](resampling.md).
