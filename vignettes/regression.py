# %% [markdown]
# P0

# %%
from rstyle import *                 # R: library(car)

homes = data("Sacramento")           # R: data(Sacramento, package = "caret"); homes <- Sacramento
homes["price"] = homes.price / 1000  # R: homes$price <- homes$price / 1000
# R: summary(homes[, c("price", "sqft", "beds", "type")])
print_(summary(homes.r[:, c("price", "sqft", "beds", "type")]))

# %% [markdown]
# P1

# %%
by_beds = lm("price ~ beds", data=homes)  # R: by_beds <- lm(price ~ beds, data = homes)
print_(summary(by_beds))                  # R: summary(by_beds)

# %% [markdown]
# P2

# %%
by_both = lm("price ~ beds + sqft", data=homes)           # R: by_both <- lm(price ~ beds + sqft, data = homes)
print_(round(cbind(coef(by_both), confint(by_both)), 3))  # R: round(cbind(coef(by_both), confint(by_both)), 3)
print_(round(cor(homes.beds, homes.sqft), 2))             # R: round(cor(homes$beds, homes$sqft), 2)

# %% [markdown]
# P3

# %%
extra_beds = residuals(lm("beds ~ sqft", data=homes))    # R: extra_beds <- residuals(lm(beds ~ sqft, data = homes))
extra_price = residuals(lm("price ~ sqft", data=homes))  # R: extra_price <- residuals(lm(price ~ sqft, data = homes))
added = lm("extra_price ~ extra_beds")                   # R: added <- lm(extra_price ~ extra_beds)
print_(coef(added).r[2])                                 # R: coef(added)[2]

par(mfrow=c(1, 2))                                       # R: par(mfrow = c(1, 2))
plot("price ~ beds", data=homes, col="grey50")           # R: plot(price ~ beds, data = homes, col = "grey50")
abline(by_beds, col=2, lwd=2)                            # R: abline(by_beds, col = 2, lwd = 2)
plot(extra_beds, extra_price, col="grey50")              # R: plot(extra_beds, extra_price, col = "grey50")
abline(added, col=2, lwd=2)                              # R: abline(added, col = 2, lwd = 2)

# %% [markdown]
# P4

# %%
logged = lm("log(price) ~ beds + log(sqft)", data=homes)  # R: logged <- lm(log(price) ~ beds + log(sqft), data = homes)
print_(round(coef(logged), 3))                            # R: round(coef(logged), 3)

par(mfrow=c(1, 2))                                        # R: par(mfrow = c(1, 2))
plot(by_both, which=1, col="grey50")                      # R: plot(by_both, which = 1, col = "grey50")
plot(logged, which=1, col="grey50")                       # R: plot(logged, which = 1, col = "grey50")

# %% [markdown]
# P5

# %%
typed = update(logged, ". ~ . + type")  # R: typed <- update(logged, . ~ . + type)
print_(round(coef(typed), 3))           # R: round(coef(typed), 3)

# %% [markdown]
# P6

# %%
crossed = update(typed, ". ~ . + type:log(sqft)")  # R: crossed <- update(typed, . ~ . + type:log(sqft))
print_(anova(logged, typed, crossed))              # R: anova(logged, typed, crossed)

# %% [markdown]
# P7

# %%
located = update(typed, ". ~ . + zip")         # R: located <- update(typed, . ~ . + zip)
print_(round(AIC(logged, typed, located), 1))  # R: round(AIC(logged, typed, located), 1)
print_(round(confint(located, "beds"), 3))     # R: round(confint(located, "beds"), 3)

# %% [markdown]
# P8

# %%
# R: home <- data.frame(beds = 3, sqft = 1500, type = "Residential", zip = "z95823")
home = data_frame(beds=3, sqft=1500, type="Residential", zip="z95823")
# R: round(exp(predict(located, home, interval = "confidence")))
print_(round(exp(predict(located, home, interval="confidence"))))
# R: round(exp(predict(located, home, interval = "prediction")))
print_(round(exp(predict(located, home, interval="prediction"))))

# %% [markdown]
# P9

# %%
import numpy as np
import statsmodels.formula.api as smf

plain = homes.to_pandas()
ols = smf.ols("np.log(price) ~ beds + np.log(sqft) + type", data=plain).fit()
for term, estimate in ols.params.items():
    print(f"{term:22}{estimate:7.3f}")
print(f"AIC {ols.aic:.1f}")

# %% [markdown]
# P10
