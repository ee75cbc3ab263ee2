# %% [markdown]
# # Too many predictors
#
# Why did some American states have more crime than others in 1960? We have 47 states and 15
# possible reasons, which is about three rows for each coefficient. There are three ways out: keep a
# few predictors, shrink them all, or combine them into a few new ones.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## The trouble
#
# `Po1` and `Po2` are the spending on police in 1960 and in 1959. See what least squares makes of
# them.

# %%
from rstyle import *                         # R: library(MASS); library(leaps); library(glmnet); library(pls)

crime = data("UScrime")                      # R: crime <- UScrime
full = lm("y ~ .", data=crime)               # R: full <- lm(y ~ ., data = crime)
# R: round(coef(summary(full))[c("Po1", "Po2"), ], 2)
print_(round(coef(summary(full)).r[c("Po1", "Po2"), :], 2))
print_(round(cor(crime.Po1, crime.Po2), 3))  # R: round(cor(crime$Po1, crime$Po2), 3)

# %% [markdown]
# The two columns are almost the same, so the fit cannot tell which deserves the credit. It gives
# them opposite signs and huge standard errors.
#
# ## Best subsets
#
# `regsubsets` finds the best model of each size. A bigger one always fits better, so we choose the
# size by a score that charges for each predictor.

# %%
subsets = regsubsets("y ~ .", data=crime, nvmax=15)  # R: subsets <- regsubsets(y ~ ., data = crime, nvmax = 15)
scores = summary(subsets)                            # R: scores <- summary(subsets)
# R: c(bic = which.min(scores$bic), cp = which.min(scores$cp),
# R:   adjr2 = which.max(scores$adjr2))
print_(c(bic=which_min(scores.bic), cp=which_min(scores.cp),
         adjr2=which_max(scores.adjr2)))
print_(round(coef(subsets, 6), 1))                   # R: round(coef(subsets, 6), 1)
plot(subsets, scale="bic")                           # R: plot(subsets, scale = "bic")

# %% [markdown]
# BIC and Cp choose six predictors, and adjusted R², which charges least, eight. Each row of the
# plot is a model, with the best at the top. Only one year of police spending survives. Its sign is
# positive, which need not mean that police cause crime: states with more crime may spend more.
#
# How firm is that list? Resample the states 25 times, and count how often BIC chooses each
# predictor.

# %%
def chosen():                                              # R: chosen <- function() {
    again = crime.r[sample(47, replace=True), :]           # R:   again <- crime[sample(47, replace = TRUE), ]
    found = summary(regsubsets("y ~ .", again, nvmax=15))  # R:   found <- summary(regsubsets(y ~ ., again, nvmax = 15))
    return found.which.r[which_min(found.bic), -1]         # R:   found$which[which.min(found$bic), -1] }


set_seed(1)                                                # R: set.seed(1)
print_(sort(rowSums(replicate(25, chosen))))               # R: sort(rowSums(replicate(25, chosen())))

# %% [markdown]
# `Po1` and `Ineq`, the inequality of incomes, are nearly always in. But every predictor gets in at
# least six times. The chosen model is one of many that fit about as well, and its p-values would
# know nothing of the search.
#
# ## Ridge and the lasso
#
# Instead of in or out, charge for the *size* of the coefficients: for their squares in ridge
# regression, and for their absolute values in the lasso. `glmnet` fits a whole path of penalties,
# λ. It standardises the columns for itself; we scale them only to make the coefficients comparable.

# %%
x = scale(crime.r[:, -16])             # R: x <- scale(crime[, -16])
y = crime.y                            # R: y <- crime$y
ridge = glmnet(x, y, alpha=0)          # R: ridge <- glmnet(x, y, alpha = 0)
lasso = glmnet(x, y)                   # R: lasso <- glmnet(x, y)

# R: police <- ifelse(colnames(x) %in% c("Po1", "Po2"), "red", "grey60")
police = ifelse(is_element(colnames(x), c("Po1", "Po2")), "red", "grey60")
par(mfrow=c(2, 1), mar=c(4, 4, 2, 1))  # R: par(mfrow = c(2, 1), mar = c(4, 4, 2, 1))
plot(ridge, col=police, ylab="ridge")  # R: plot(ridge, col = police, ylab = "ridge")
plot(lasso, col=police, ylab="lasso")  # R: plot(lasso, col = police, ylab = "lasso")

# %% [markdown]
# The penalty weakens from left to right, and the two police columns are red. Ridge shares the
# credit between them. The lasso gives it all to one and holds the other at exactly zero, until the
# penalty is so weak that they fly apart as in least squares.
#
# Cross-validation chooses λ. With the same folds for both, we can compare them.

# %%
set_seed(2)                                       # R: set.seed(2)
fold = sample(rep(seq(1, 10), length_out=47))     # R: fold <- sample(rep(1:10, length.out = 47))
cv_ridge = cv_glmnet(x, y, alpha=0, foldid=fold)  # R: cv_ridge <- cv.glmnet(x, y, alpha = 0, foldid = fold)
cv_lasso = cv_glmnet(x, y, foldid=fold)           # R: cv_lasso <- cv.glmnet(x, y, foldid = fold)
print_(cv_ridge)                                  # R: cv_ridge
print_(cv_lasso)                                  # R: cv_lasso
par(mfrow=c(1, 1), mar=c(5, 4, 4, 2))             # R: par(mfrow = c(1, 1), mar = c(5, 4, 4, 2))
plot(cv_lasso)                                    # R: plot(cv_lasso)

# %% [markdown]
# The lasso's least error is a little below ridge's, by much less than a standard error. Both are
# under half the error of predicting the mean, at the left edge of the plot. The dotted lines mark
# the best λ, and the strongest one within a standard error of it. `coef` and `predict` take the
# latter unless you give `s`.

# %%
# R: both <- cbind(ridge = coef(cv_ridge)[, 1], lasso = coef(cv_lasso)[, 1])
both = cbind(ridge=coef(cv_ridge).r[:, 1], lasso=coef(cv_lasso).r[:, 1])
print_(round(both))  # R: round(both)

# %% [markdown]
# Ridge keeps all 15, and the lasso five. They predict about equally well, but the lasso's is easier
# to tell.
#
# ## More columns than rows
#
# Can a spectrum give the octane number of petrol? There are 60 samples and 401 wavelengths, so
# least squares has no single answer. Principal components regression uses the few directions in
# which the spectra vary most. Partial least squares also looks at the response when it chooses
# them.

# %%
gasoline = data("gasoline")  # R: data(gasoline)
set_seed(3)                  # R: set.seed(3)
# R: by_pcr <- pcr(octane ~ NIR, 6, data = gasoline, validation = "CV")
by_pcr = pcr("octane ~ NIR", 6, data=gasoline, validation="CV")
set_seed(3)                  # R: set.seed(3)
# R: by_pls <- plsr(octane ~ NIR, 6, data = gasoline, validation = "CV")
by_pls = plsr("octane ~ NIR", 6, data=gasoline, validation="CV")
print_(RMSEP(by_pcr, "CV"))  # R: RMSEP(by_pcr, "CV")
print_(RMSEP(by_pls, "CV"))  # R: RMSEP(by_pls, "CV")

# %% [markdown]
# Both cut the cross-validated error from 1.54 to about a quarter of an octane. Principal components
# need four directions, and the first three hardly help: what varies most need not be what matters.
# Partial least squares is most of the way there with two.
#
# ## The same in scikit-learn
#
# Fix the penalties, at 20 for the lasso and 100 for ridge, and look at the police columns once
# more.

# %%
# R: fixed <- cbind(lasso = coef(lasso, s = 20)[, 1], ridge = coef(ridge, s = 100)[, 1])
fixed = cbind(lasso=coef(lasso, s=20).r[:, 1], ridge=coef(ridge, s=100).r[:, 1])
print_(round(fixed.r[c("Po1", "Po2"), :]))  # R: round(fixed[c("Po1", "Po2"), ])

# %% [markdown]
# scikit-learn calls the penalty `alpha`, which in `glmnet` is the mix of ridge and lasso. It does
# not standardise, so we must.

# %%
from sklearn.linear_model import Lasso, Ridge

plain = crime.to_pandas()
X, rate = plain.drop(columns="y"), plain["y"]
Z = (X - X.mean()) / X.std()
models = {
    "Lasso(20)": Lasso(alpha=20),
    "Ridge(100)": Ridge(alpha=100),
    "Ridge(100 n / sd)": Ridge(alpha=100 * len(rate) / rate.std(ddof=0)),
}
for name, model in models.items():
    po1, po2 = model.fit(Z, rate).coef_[3:5]
    print(f"{name:18} Po1 {po1:3.0f}   Po2 {po2:3.0f}")

# %% [markdown]
# The lasso agrees, but ridge with the same number shrinks twice as far. `Ridge` adds its penalty to
# the *sum* of the squared errors, and `glmnet` to their *mean*, after scaling the response by its
# standard deviation. Convert the penalty, and they agree. Further digits would still differ, since
# `glmnet` standardises with n where pandas has n − 1, and stops iterating early.
#
# The manual has more on [best subsets](../../docs/regsubsets.md), [`glmnet`](../../docs/glmnet.md)
# and [`pcr` and `plsr`](../../docs/pls.md). Next: [splines and GAMs](splines.md).
