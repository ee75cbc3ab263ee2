# %% [markdown]
# P0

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
# P1

# %%
small = rpart("bikers ~ .", train, cp=0.02)  # R: small <- rpart(bikers ~ ., train, cp = 0.02)
print_(small, digits=3)                      # R: print(small, digits = 3)
print_(rmse(predict(small, test)))           # R: rmse(predict(small, test))
rpart_plot(small)                            # R: rpart.plot(small)

# %% [markdown]
# P2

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
# P3

# %%
set_seed(3)                                            # R: set.seed(3)
# R: bagged <- randomForest(bikers ~ ., train, mtry = 5, ntree = 100)
bagged = randomForest("bikers ~ .", train, mtry=5, ntree=100)
forest = randomForest("bikers ~ .", train, ntree=100)  # R: forest <- randomForest(bikers ~ ., train, ntree = 100)
print_(c(bagged=rmse(predict(bagged, test)),           # R: c(bagged = rmse(predict(bagged, test)),
         forest=rmse(predict(forest, test))))          # R:   forest = rmse(predict(forest, test)))
# R: round(sqrt(c(bagged$mse[100], forest$mse[100])), 1)
print_(round(sqrt(c(bagged.mse.r[100], forest.mse.r[100])), 1))

# %% [markdown]
# P4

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
# P5

# %%
# R: june <- expand.grid(hr = 0:23, workingday = c(0, 1), day = 165, temp = 0.7, hum = 0.5)
june = expand_grid(hr=seq(0, 23), workingday=c(0, 1), day=165, temp=0.7, hum=0.5)
riders = matrix(predict(boosted, june, 300), 24)  # R: riders <- matrix(predict(boosted, june, 300), 24)
# R: matplot(0:23, riders, type = "l", lty = 1, lwd = 2, xlab = "hour")
matplot(seq(0, 23), riders, type="l", lty=1, lwd=2, xlab="hour")
# R: legend("topleft", c("day off", "working day"), lwd = 2, col = c(1, 2))
legend("topleft", c("day off", "working day"), lwd=2, col=c(1, 2))

# %% [markdown]
# P6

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
# P7
