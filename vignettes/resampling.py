# %% [markdown]
# P0

# %%
from rstyle import *     # R: library(boot); library(MASS)

rivers = data("rivers")  # R: data(rivers)
print_(summary(rivers))  # R: summary(rivers)

# %% [markdown]
# P1

# %%
set_seed(1)                                 # R: set.seed(1)
# R: medians <- replicate(999, median(sample(rivers, replace = TRUE)))
medians = replicate(999, lambda: median(sample(rivers, replace=True)))
print_(round(sd(medians), 1))               # R: round(sd(medians), 1)
print_(quantile(medians, c(0.025, 0.975)))  # R: quantile(medians, c(0.025, 0.975))

# %% [markdown]
# P2

# %%
def average(x, rows):                                  # R: average <- function(x, rows)
    return mean(x.r[rows])                             # R:   mean(x[rows])


set_seed(2)                                            # R: set.seed(2)
means = boot(rivers, average, R=1999)                  # R: means <- boot(rivers, average, R = 1999)
print_(boot_ci(means, type=c("norm", "perc", "bca")))  # R: boot.ci(means, type = c("norm", "perc", "bca"))
plot(means)                                            # R: plot(means)

# %% [markdown]
# P3

# %%
chickwts = data("chickwts")                          # R: data(chickwts)
# R: chicks <- subset(chickwts, feed %in% c("linseed", "soybean"))
chicks = subset(chickwts, "feed %in% c('linseed', 'soybean')")
# R: weight <- chicks$weight; soy <- chicks$feed == "soybean"
weight, soy = c(chicks.weight), c(chicks.feed == "soybean")


def gap(group):                                      # R: gap <- function(group)
    # R:   mean(weight[group]) - mean(weight[!group])
    return mean(weight.r[group]) - mean(weight.r[~group])


set_seed(3)                                          # R: set.seed(3)
gaps = replicate(999, lambda: gap(sample(soy)))      # R: gaps <- replicate(999, gap(sample(soy)))
p = (1 + sum(abs(gaps) >= abs(gap(soy)))) / 1000     # R: p <- (1 + sum(abs(gaps) >= abs(gap(soy)))) / 1000
print_(round(c(gap=gap(soy), p=p), 3))               # R: round(c(gap = gap(soy), p = p), 3)
hist(gaps, breaks=30, main="", xlab="gap in grams")  # R: hist(gaps, breaks = 30, main = "", xlab = "gap in grams")
abline(v=c(-1, 1) * gap(soy), col=2, lwd=2)          # R: abline(v = c(-1, 1) * gap(soy), col = 2, lwd = 2)

# %% [markdown]
# P4

# %%
women = data("Pima.tr")                                  # R: women <- Pima.tr
formulas = c(glucose="type ~ glu",                       # R: formulas <- c(glucose = "type ~ glu",
             all="type ~ .", pairs="type ~ .^2")         # R:               all = "type ~ .", pairs = "type ~ .^2")


def error(formula, train, test):                         # R: error <- function(formula, train, test) {
    fit = glm(formula, binomial, train)                  # R:   fit <- glm(as.formula(formula), binomial, train)
    flagged = predict(fit, test, type="response") > 0.5  # R:   flagged <- predict(fit, test, type = "response") > 0.5
    return mean(flagged != (test.type == "Yes"))         # R:   mean(flagged != (test$type == "Yes")) }


print_(sapply(formulas, error, women, women))            # R: sapply(formulas, error, women, women)

# %% [markdown]
# P5

# %%
set_seed(4)                                                 # R: set.seed(4)
fold = sample(rep(seq(1, 10), 20))                          # R: fold <- sample(rep(1:10, 20))


def cv_error(formula):                                      # R: cv_error <- function(formula) {
    errors = numeric(10)                                    # R:   errors <- numeric(10)
    for k in seq(1, 10):                                    # R:   for (k in 1:10) {
        # R:     train <- women[fold != k, ]; test <- women[fold == k, ]
        train, test = women.r[fold != k, :], women.r[fold == k, :]
        errors.r[k] = error(formula, train, test)           # R:     errors[k] <- error(formula, train, test) }
    return c(error=mean(errors), se=sd(errors) / sqrt(10))  # R:   c(error = mean(errors), se = sd(errors) / sqrt(10)) }


print_(round(sapply(formulas, cv_error), 3))                # R: round(sapply(formulas, cv_error), 3)

# %% [markdown]
# P6

# %%
others = data("Pima.te")                                  # R: others <- Pima.te
print_(round(sapply(formulas, error, women, others), 3))  # R: round(sapply(formulas, error, women, others), 3)

# %% [markdown]
# P7

# %%
set_seed(5)                                             # R: set.seed(5)
noise = matrix(rnorm(50 * 1000), 50)                    # R: noise <- matrix(rnorm(50 * 1000), 50)
y = rnorm(50)                                           # R: y <- rnorm(50)
best = order(-abs(cor(noise, y))).r[1:10]               # R: best <- order(-abs(cor(noise, y)))[1:10]
picked = data_frame(noise.r[:, best], y=y)              # R: picked <- data.frame(noise[, best], y = y)
leaky = cv_glm(picked, glm("y ~ .", data=picked), K=5)  # R: leaky <- cv.glm(picked, glm(y ~ ., data = picked), K = 5)
# R: round(c(cv = leaky$delta[1], variance = var(y)), 2)
print_(round(c(cv=leaky.delta.r[1], variance=var(y)), 2))

# %% [markdown]
# P8

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score

plain = women.to_pandas()
X, diabetic = plain.drop(columns="type"), plain["type"] == "Yes"
default = LogisticRegression(solver="newton-cholesky")
unpenalised = LogisticRegression(solver="newton-cholesky", C=1e9)
our_folds = PredefinedSplit(np.asarray(fold))

print(f"its folds, its penalty  {1 - cross_val_score(default, X, diabetic, cv=10).mean():.3f}")
print(f"our folds, its penalty  {1 - cross_val_score(default, X, diabetic, cv=our_folds).mean():.3f}")
print(f"our folds, no penalty   {1 - cross_val_score(unpenalised, X, diabetic, cv=our_folds).mean():.3f}")

# %% [markdown]
# P9
