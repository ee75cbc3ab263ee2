# %% [markdown]
# # What if we had other data?
#
# Every estimate would have come out differently with another sample. We cannot collect one, but we
# can imitate it from the sample that we have. Drawing rows again gives an interval, shuffling
# labels gives a test, and holding rows out gives the error of a prediction.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`. The random numbers
# are R's too, so both languages print the same figures.
#
# ## The bootstrap
#
# Here are the lengths, in miles, of 141 North American rivers. A few giants pull the mean far above
# the median.

# %%
from rstyle import *     # R: library(boot); library(MASS)

rivers = data("rivers")  # R: data(rivers)
print_(summary(rivers))  # R: summary(rivers)

# %% [markdown]
# Treat them as a sample. How precise is that median of 425? Draw 141 rivers from our 141, *with
# replacement*, take the median, and repeat. R's `replicate` evaluates its expression afresh each
# time; in Python, `lambda:` asks for that.

# %%
set_seed(1)                                 # R: set.seed(1)
# R: medians <- replicate(999, median(sample(rivers, replace = TRUE)))
medians = replicate(999, lambda: median(sample(rivers, replace=True)))
print_(round(sd(medians), 1))               # R: round(sd(medians), 1)
print_(quantile(medians, c(0.025, 0.975)))  # R: quantile(medians, c(0.025, 0.975))

# %% [markdown]
# The standard error is about 25 miles. The middle 95% of the medians make a *percentile interval*,
# which reaches further above 425 than below it.
#
# `boot` does the bookkeeping, and offers better intervals. It calls your function with the data and
# the rows that it drew. Let us try it on the mean.

# %%
def average(x, rows):                                  # R: average <- function(x, rows)
    return mean(x.r[rows])                             # R:   mean(x[rows])


set_seed(2)                                            # R: set.seed(2)
means = boot(rivers, average, R=1999)                  # R: means <- boot(rivers, average, R = 1999)
print_(boot_ci(means, type=c("norm", "perc", "bca")))  # R: boot.ci(means, type = c("norm", "perc", "bca"))
plot(means)                                            # R: plot(means)

# %% [markdown]
# The resampled means lean a little to the right. The normal interval is symmetric, and ignores
# that. The percentile interval follows the lean, and BCa, which corrects for bias and skew, moves
# further the same way. When they disagree, prefer BCa.
#
# ## A permutation test
#
# Chicks fed on soybean grew heavier than chicks fed on linseed. If the feed made no difference, the
# labels would be arbitrary, and shuffling them would often give as large a gap. Does it?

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
# It does, nearly one time in five. A gap of 28 grams between so few chicks is weak evidence. The
# added 1 counts the real labelling as one of the thousand, so that the p-value is never zero.
#
# ## Cross-validation
#
# Which of 200 Pima women have diabetes? We try three logistic regressions: on glucose alone, on all
# seven measurements, and on those with all their products in pairs. First we score each on the rows
# that it was fitted to.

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
# The biggest model looks best, as it usually will when it has seen the answers. So deal the rows
# into ten *folds*, and predict each fold from the other nine. All three models get the same folds,
# which makes the comparison fairer.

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
# Now the biggest model is the worst. The standard errors are about as large as the gaps, though, so
# the ranking is only a hint. As it happens, there are 332 more women to check it on.

# %%
others = data("Pima.te")                                  # R: others <- Pima.te
print_(round(sapply(formulas, error, women, others), 3))  # R: round(sapply(formulas, error, women, others), 3)

# %% [markdown]
# The order holds. Now that you have written the loop, `cv_glm` will do it for a `glm`, and rstyle's
# own `cross_validate(fit)` for the other models too.
#
# ## How to fool it
#
# Make a response that is pure noise, and a thousand predictors that are noise as well. Keep the ten
# that correlate best with the response, and cross-validate the model of those ten.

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
# We seem to have explained 30% of the variance of something that cannot be predicted. The ten were
# chosen with *all* the rows, so no fold was really held out. Every step that looks at the response
# belongs inside the loop.
#
# ## The same in scikit-learn
#
# Here is the model with all seven measurements again, on a plain DataFrame.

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
# Only the last line is our 0.245, and it took two changes. For a classifier, `cv=10` makes folds
# that keep the classes in proportion, and does not shuffle; nor would a shuffle help, since numpy's
# random numbers are not R's. And `LogisticRegression` shrinks its coefficients unless `C` is huge,
# where `glm` never does.
#
# The manual has more on [resampling](../../docs/resampling.md) and [random
# numbers](../../docs/random.md). Next: [selection and shrinkage](shrinkage.md).
