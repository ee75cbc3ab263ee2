# %% [markdown]
# P0

# %%
from rstyle import *                                # R: library(MASS); library(e1071)

crabs = data("crabs").r[:, c("sex", "CL", "RW")]    # R: crabs <- MASS::crabs[, c("sex", "CL", "RW")]
# R: soft <- svm(sex ~ ., crabs, kernel = "linear", cost = 0.1, scale = FALSE)
soft = svm("sex ~ .", crabs, kernel="linear", cost=0.1, scale=False)
print_(round(coef(soft), 2))                        # R: round(coef(soft), 2)
print_(table(fitted=fitted(soft), true=crabs.sex))  # R: table(fitted = fitted(soft), true = crabs$sex)

# %% [markdown]
# P1

# %%
def draw(fit):                                          # R: draw <- function(fit) {
    # R:   plot(crabs$CL, crabs$RW, col = c(2, 4)[crabs$sex],
    # R:        xlab = "CL", ylab = "RW", main = paste("cost", fit$cost))
    plot(crabs.CL, crabs.RW, col=c(2, 4).r[crabs.sex],
         xlab="CL", ylab="RW", main=paste("cost", fit.cost))
    held = crabs.r[fit.index, :]                        # R:   held <- crabs[fit$index, ]
    # R:   points(held$CL, held$RW, col = c(2, 4)[held$sex], pch = 16)
    points(held.CL, held.RW, col=c(2, 4).r[held.sex], pch=16)
    w = coef(fit)                                       # R:   w <- coef(fit)
    for side in c(-1, 0, 1):                            # R:   for (side in c(-1, 0, 1))
        # R:     abline((side - w[1]) / w[3], -w[2] / w[3], lty = 1 + abs(side)) }
        abline((side - w.r[1]) / w.r[3], -w.r[2] / w.r[3], lty=1 + abs(side))


hard = update(soft, cost=10)                            # R: hard <- update(soft, cost = 10)
print_(c(soft=soft.tot_nSV, hard=hard.tot_nSV))         # R: c(soft = soft$tot.nSV, hard = hard$tot.nSV)
par(mfrow=c(1, 2))                                      # R: par(mfrow = c(1, 2))
draw(soft)                                              # R: draw(soft)
draw(hard)                                              # R: draw(hard)

# %% [markdown]
# P2

# %%
few = update(hard, data=crabs.r[hard.index, :])         # R: few <- update(hard, data = crabs[hard$index, ])
print_(round(rbind(all=coef(hard), few=coef(few)), 2))  # R: round(rbind(all = coef(hard), few = coef(few)), 2)

# %% [markdown]
# P3

# %%
train = transform(data("synth.tr"), yc="factor(yc)")    # R: train <- transform(synth.tr, yc = factor(yc))
test = transform(data("synth.te"), yc="factor(yc)")     # R: test <- transform(synth.te, yc = factor(yc))


def errors(fit):                                        # R: errors <- function(fit)
    return c(train=mean(fitted(fit) != train.yc),       # R:   c(train = mean(fitted(fit) != train$yc),
             test=mean(predict(fit, test) != test.yc))  # R:     test = mean(predict(fit, test) != test$yc))


line = svm("yc ~ .", train, kernel="linear")            # R: line <- svm(yc ~ ., train, kernel = "linear")
wild = svm("yc ~ .", train, gamma=30, cost=100)         # R: wild <- svm(yc ~ ., train, gamma = 30, cost = 100)
print_(rbind(line=errors(line), wild=errors(wild)))     # R: rbind(line = errors(line), wild = errors(wild))
par(mfrow=c(1, 1))                                      # R: par(mfrow = c(1, 1))
# R: plot(wild, train, ys ~ xs, grid = 100, col = c("grey92", "lightblue"))
plot(wild, train, "ys ~ xs", grid=100, col=c("grey92", "lightblue"))

# %% [markdown]
# P4

# %%
set_seed(1)                                             # R: set.seed(1)
ranges = {"gamma": c(0.1, 1, 30), "cost": c(1, 100)}    # R: ranges <- list(gamma = c(0.1, 1, 30), cost = c(1, 100))
tuned = tune(svm, "yc ~ .", data=train, ranges=ranges)  # R: tuned <- tune(svm, yc ~ ., data = train, ranges = ranges)
print_(summary(tuned))                                  # R: summary(tuned)
print_(errors(tuned.best_model))                        # R: errors(tuned$best.model)
# R: plot(tuned$best.model, train, ys ~ xs, grid = 100, col = c("grey92", "lightblue"))
plot(tuned.best_model, train, "ys ~ xs", grid=100, col=c("grey92", "lightblue"))

# %% [markdown]
# P5

# %%
glass = data("fgl")                                      # R: glass <- fgl
set_seed(2)                                              # R: set.seed(2)
rows = sample(214, 140)                                  # R: rows <- sample(214, 140)
known, found = glass.r[rows, :], glass.r[-rows, :]       # R: known <- glass[rows, ]; found <- glass[-rows, ]
guess = predict(svm("type ~ .", known, cost=10), found)  # R: guess <- predict(svm(type ~ ., known, cost = 10), found)
print_(table(guess=guess, true=found.type))              # R: table(guess = guess, true = found$type)
print_(sum(guess == found.type))                         # R: sum(guess == found$type)

# %% [markdown]
# P6

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

X, X_found = known.to_pandas(), found.to_pandas()
y, y_found = X.pop("type"), X_found.pop("type")
models = {
    "as measured": SVC(C=10),
    "standardised": make_pipeline(StandardScaler(), SVC(C=10, gamma="auto")),
}
for name, model in models.items():
    print(f"{name:13}{(model.fit(X, y).predict(X_found) == y_found).sum()} right")

# %% [markdown]
# P7
