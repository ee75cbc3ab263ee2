# %% [markdown]
# P0

# %%
from rstyle import *                         # R: library(MASS); library(leaps); library(glmnet); library(pls)

crime = data("UScrime")                      # R: crime <- UScrime
full = lm("y ~ .", data=crime)               # R: full <- lm(y ~ ., data = crime)
# R: round(coef(summary(full))[c("Po1", "Po2"), ], 2)
print_(round(coef(summary(full)).r[c("Po1", "Po2"), :], 2))
print_(round(cor(crime.Po1, crime.Po2), 3))  # R: round(cor(crime$Po1, crime$Po2), 3)

# %% [markdown]
# P1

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
# P2

# %%
def chosen():                                              # R: chosen <- function() {
    again = crime.r[sample(47, replace=True), :]           # R:   again <- crime[sample(47, replace = TRUE), ]
    found = summary(regsubsets("y ~ .", again, nvmax=15))  # R:   found <- summary(regsubsets(y ~ ., again, nvmax = 15))
    return found.which.r[which_min(found.bic), -1]         # R:   found$which[which.min(found$bic), -1] }


set_seed(1)                                                # R: set.seed(1)
print_(sort(rowSums(replicate(25, chosen))))               # R: sort(rowSums(replicate(25, chosen())))

# %% [markdown]
# P3

# %%
x = scale(crime.r[:, -16])            # R: x <- scale(crime[, -16])
y = crime.y                           # R: y <- crime$y
ridge = glmnet(x, y, alpha=0)         # R: ridge <- glmnet(x, y, alpha = 0)
lasso = glmnet(x, y)                  # R: lasso <- glmnet(x, y)

# R: police <- ifelse(colnames(x) %in% c("Po1", "Po2"), "red", "grey60")
police = ifelse(is_element(colnames(x), c("Po1", "Po2")), "red", "grey60")
par(mfrow=c(1, 2))                    # R: par(mfrow = c(1, 2))
plot(ridge, col=police, sub="ridge")  # R: plot(ridge, col = police, sub = "ridge")
plot(lasso, col=police, sub="lasso")  # R: plot(lasso, col = police, sub = "lasso")

# %% [markdown]
# P4

# %%
set_seed(2)                                       # R: set.seed(2)
fold = sample(rep(seq(1, 10), length_out=47))     # R: fold <- sample(rep(1:10, length.out = 47))
cv_ridge = cv_glmnet(x, y, alpha=0, foldid=fold)  # R: cv_ridge <- cv.glmnet(x, y, alpha = 0, foldid = fold)
cv_lasso = cv_glmnet(x, y, foldid=fold)           # R: cv_lasso <- cv.glmnet(x, y, foldid = fold)
print_(cv_ridge)                                  # R: cv_ridge
print_(cv_lasso)                                  # R: cv_lasso
par(mfrow=c(1, 1))                                # R: par(mfrow = c(1, 1))
plot(cv_lasso)                                    # R: plot(cv_lasso)

# %% [markdown]
# P5

# %%
# R: both <- cbind(ridge = coef(cv_ridge)[, 1], lasso = coef(cv_lasso)[, 1])
both = cbind(ridge=coef(cv_ridge).r[:, 1], lasso=coef(cv_lasso).r[:, 1])
print_(round(both))  # R: round(both)

# %% [markdown]
# P6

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
# P7

# %%
# R: at_20 <- cbind(lasso = coef(lasso, s = 20)[, 1], ridge = coef(ridge, s = 100)[, 1])
at_20 = cbind(lasso=coef(lasso, s=20).r[:, 1], ridge=coef(ridge, s=100).r[:, 1])
print_(round(at_20.r[c("Po1", "Po2"), :]))  # R: round(at_20[c("Po1", "Po2"), ])

# %% [markdown]
# P8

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
# P9
