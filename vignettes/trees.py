# %% [markdown]
# # From one tree to hundreds
#
# How many bicycles will Washington hire in the next hour? It depends on the hour, but differently
# on a working day, and differently again in the cold. Trees find such interactions without being
# told. One tree is easy to read, and hundreds together predict better.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`. The random numbers
# are R's too, so both languages grow the same trees.
#
# We learn from 1,000 hours of 2011, and test on the other 7,645. `temp` and `hum` are temperature
# and humidity on a scale from 0 to 1. First, two scores to beat.

# %%
# R: library(rpart); library(rpart.plot); library(randomForest); library(gbm)
from rstyle import *

hours = data("Bikeshare")                           # R: data(Bikeshare, package = "ISLR2"); hours <- Bikeshare
# R: hours <- hours[, c("bikers", "hr", "workingday", "day", "temp", "hum")]
hours = hours.r[:, c("bikers", "hr", "workingday", "day", "temp", "hum")]
hours["hr"] = as_numeric(hours.hr) - 1              # R: hours$hr <- as.numeric(hours$hr) - 1

set_seed(1)                                         # R: set.seed(1)
rows = sample(nrow(hours), 1000)                    # R: rows <- sample(nrow(hours), 1000)
train, test = hours.r[rows, :], hours.r[-rows, :]   # R: train <- hours[rows, ]; test <- hours[-rows, ]


def rmse(predicted):                                # R: rmse <- function(predicted)
    # R:   round(sqrt(mean((test$bikers - predicted)^2)), 1)
    return round(sqrt(mean((test.bikers - predicted) ** 2)), 1)


linear = lm("bikers ~ . - hr + factor(hr)", train)  # R: linear <- lm(bikers ~ . - hr + factor(hr), train)
print_(c(mean=rmse(mean(train.bikers)),             # R: c(mean = rmse(mean(train$bikers)),
         linear=rmse(predict(linear, test))))       # R:   linear = rmse(predict(linear, test)))

# %% [markdown]
# Always guessing the mean typically misses by 135 riders. A linear model, with a coefficient for
# each hour of the day, misses by 80.
#
# ## One tree
#
# A tree asks the yes-or-no question that most reduces the squared error, and does the same in each
# half. Each leaf predicts its mean. `cp` is the share of the total error that a split must remove
# to be kept.

# %%
small = rpart("bikers ~ .", train, cp=0.02)  # R: small <- rpart(bikers ~ ., train, cp = 0.02)
print_(small, digits=3)                      # R: print(small, digits = 3)
print_(rmse(predict(small, test)))           # R: rmse(predict(small, test))
rpart_plot(small)                            # R: rpart.plot(small)

# %% [markdown]
# Ten leaves already beat the linear model. Night is quiet, and so is cold weather. Further down,
# the tree has found the commuters: a mild morning brings 342 riders an hour before nine on a
# working day, but only 100 before ten on a day off.
#
# ## How big a tree?
#
# Grow one that is far too big, and *prune* it. `rpart` has already cross-validated every size, in
# the column `xerror`.

# %%
set_seed(2)                                          # R: set.seed(2)
big = rpart("bikers ~ .", train, cp=0, minsplit=5)   # R: big <- rpart(bikers ~ ., train, cp = 0, minsplit = 5)
sizes = big.cptable                                  # R: sizes <- big$cptable
best = which_min(sizes.r[:, "xerror"])               # R: best <- which.min(sizes[, "xerror"])
pruned = prune(big, cp=sizes.r[best, "CP"])          # R: pruned <- prune(big, cp = sizes[best, "CP"])
print_(round(sizes.r[c(best, nrow(sizes)), -1], 3))  # R: round(sizes[c(best, nrow(sizes)), -1], 3)
print_(c(big=rmse(predict(big, test)),               # R: c(big = rmse(predict(big, test)),
         pruned=rmse(predict(pruned, test))))        # R:   pruned = rmse(predict(pruned, test)))

# R: matplot(sizes[, "nsplit"], sizes[, 3:4], type = "l", lty = 1,
# R:         xlab = "splits", ylab = "relative error")
matplot(sizes.r[:, "nsplit"], sizes.r[:, 3:4], type="l", lty=1,
        xlab="splits", ylab="relative error")
# R: legend("topright", c("training", "cross-validated"), lty = 1, col = c(1, 2))
legend("topright", c("training", "cross-validated"), lty=1, col=c(1, 2))

# %% [markdown]
# The training error keeps falling, but the cross-validated error is flat after about 60 splits.
# Pruning removes half of the splits and loses nothing. It gains next to nothing either: one tree
# stops at an error of about 64.
#
# ## Bagging and forests
#
# A big tree changes a lot with its sample, and averaging cures that. *Bagging* grows each tree on a
# bootstrap sample. A *random forest* also offers each split only `mtry` predictors, drawn at
# random, so that the trees differ more.

# %%
set_seed(3)                                            # R: set.seed(3)
# R: bagged <- randomForest(bikers ~ ., train, mtry = 5, ntree = 100)
bagged = randomForest("bikers ~ .", train, mtry=5, ntree=100)
forest = randomForest("bikers ~ .", train, ntree=100)  # R: forest <- randomForest(bikers ~ ., train, ntree = 100)
print_(c(bagged=rmse(predict(bagged, test)),           # R: c(bagged = rmse(predict(bagged, test)),
         forest=rmse(predict(forest, test))))          # R:   forest = rmse(predict(forest, test)))
# R: round(sqrt(c(bagged$mse[100], forest$mse[100])), 1)
print_(round(sqrt(c(bagged.mse.r[100], forest.mse.r[100])), 1))
# R: round(c(mean(treesize(bagged)), mean(treesize(forest))))
print_(round(c(mean(treesize(bagged)), mean(treesize(forest)))))

# %% [markdown]
# Bagging brings the error down to 52. The forest is no better than the linear model! By default
# `mtry` is a third of the predictors, which here is one, so a split has no choice of variable, and
# its trees end up with fewer leaves, as the last line shows. With few predictors, of which one
# matters most, tune `mtry`.
#
# You need no test set for that. The middle line is the *out-of-bag* error, which predicts each
# training row from the trees that did not draw it. It is lower than the test error here, but ranks
# the two alike.
#
# ## Boosting
#
# Boosting grows small trees in turn, each fitted to what the earlier ones still get wrong, and adds
# a tenth of each. `interaction_depth` is the number of splits in a tree.

# %%
set_seed(4)                                           # R: set.seed(4)
# R: stumps <- gbm(bikers ~ ., "gaussian", train, n.trees = 300)
stumps = gbm("bikers ~ .", "gaussian", train, n_trees=300)
boosted = gbm("bikers ~ .", "gaussian", train,        # R: boosted <- gbm(bikers ~ ., "gaussian", train,
              n_trees=300, interaction_depth=6)       # R:                n.trees = 300, interaction.depth = 6)
print_(c(stumps=rmse(predict(stumps, test, 300)),     # R: c(stumps = rmse(predict(stumps, test, 300)),
         boosted=rmse(predict(boosted, test, 300))))  # R:   boosted = rmse(predict(boosted, test, 300)))
print_(summary(boosted, plotit=False), digits=2)      # R: print(summary(boosted, plotit = FALSE), digits = 2)

# %% [markdown]
# Trees of one split, *stumps*, cannot express an interaction, and do no better than the linear
# model. With six splits, boosting is our best at 46.5. The hour accounts for over half of its
# improvement. Boosting can overfit as trees are added, so in earnest choose their number with
# `cv_folds` and `gbm_perf`.
#
# Nobody can read 300 trees, but we can question them. What do they expect of a warm day in June?

# %%
# R: june <- expand.grid(hr = 0:23, workingday = c(0, 1), day = 165, temp = 0.7, hum = 0.5)
june = expand_grid(hr=seq(0, 23), workingday=c(0, 1), day=165, temp=0.7, hum=0.5)
riders = matrix(predict(boosted, june, 300), 24)  # R: riders <- matrix(predict(boosted, june, 300), 24)
# R: matplot(0:23, riders, type = "l", lty = 1, lwd = 2, xlab = "hour")
matplot(seq(0, 23), riders, type="l", lty=1, lwd=2, xlab="hour")
# R: legend("topleft", c("day off", "working day"), lwd = 2, col = c(1, 2))
legend("topleft", c("day off", "working day"), lwd=2, col=c(1, 2))

# %% [markdown]
# A working day has two rush hours and a lull between them, while a day off stays busy all
# afternoon. That is why `workingday` matters, though it came last in the table.
#
# ## The same in scikit-learn
#
# Its random numbers are not R's, so no seed gives the same trees, and we round the errors to the
# nearest five.

# %%
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import mean_squared_error

X, X_test = train.to_pandas(), test.to_pandas()
y, y_test = X.pop("bikers"), X_test.pop("bikers")
models = {
    "forest, its defaults": RandomForestRegressor(random_state=0),
    "forest, one predictor a split": RandomForestRegressor(max_features=1, min_samples_split=6, random_state=0),
    "boosting, its defaults": GradientBoostingRegressor(random_state=0),
}
for name, model in models.items():
    error = mean_squared_error(y_test, model.fit(X, y).predict(X_test)) ** 0.5
    print(f"{name:30} about {5 * round(error / 5)}")

# %% [markdown]
# The defaults differ more than the seeds do. Its regression "forest" offers every predictor at each
# split, so it is our bagging. Given one predictor a split it suffers too, though less, since it
# draws another when the first cannot split a node. Its boosting has 100 trees, three levels deep,
# and uses every row for each, where `gbm` draws half. And these estimators take only numbers, so a
# factor must be coded first, while R's trees split its levels directly.
#
# The manual has more on [`rpart`](../../docs/rpart.md), [`tree`](../../docs/tree.md),
# [forests](../../docs/random-forest.md) and [boosting](../../docs/gbm.md). Next: [support
# vectors](support_vectors.md).
