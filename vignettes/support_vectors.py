# %% [markdown]
# # The widest margin
#
# Many lines may separate two classes. A support vector machine takes the one with the widest empty
# strip around it, and pays a price for each point that strays into the strip. We use it to tell the
# sex of crabs, to draw a curved boundary, and to trace splinters of glass.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## A straight boundary
#
# For 200 rock crabs we have the length of the shell, `CL`, and its width at the rear, `RW`. Both
# are in millimetres, so we turn off the usual scaling, and can read the coefficients in those
# units.

# %%
from rstyle import *                                # R: library(MASS); library(e1071)

crabs = data("crabs").r[:, c("sex", "CL", "RW")]    # R: crabs <- MASS::crabs[, c("sex", "CL", "RW")]
# R: soft <- svm(sex ~ ., crabs, kernel = "linear", cost = 0.1, scale = FALSE)
soft = svm("sex ~ .", crabs, kernel="linear", cost=0.1, scale=False)
print_(round(coef(soft), 2))                        # R: round(coef(soft), 2)
print_(table(fitted=fitted(soft), true=crabs.sex))  # R: table(fitted = fitted(soft), true = crabs$sex)

# %% [markdown]
# A crab that is wide for its length scores below zero, and is called female. That is right for 193
# of the 200.
#
# The strip, or *margin*, is where the score lies between −1 and 1. The points on its edge, inside
# it or on the wrong side are the *support vectors*, and `cost` is the price of straying. Let us
# fill them in, at two costs.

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
par(mfrow=c(2, 1), mar=c(4, 4, 2, 1))                   # R: par(mfrow = c(2, 1), mar = c(4, 4, 2, 1))
draw(soft)                                              # R: draw(soft)
draw(hard)                                              # R: draw(hard)

# %% [markdown]
# Females are red and males blue. A low cost buys a wide margin that rests on 58 crabs, and a high
# cost a narrow one that rests on 18. Most are small crabs, whose sexes look alike. The other crabs
# have no say at all: throw them away, and the line stays where it was.

# %%
few = update(hard, data=crabs.r[hard.index, :])         # R: few <- update(hard, data = crabs[hard$index, ])
print_(round(rbind(all=coef(hard), few=coef(few)), 2))  # R: round(rbind(all = coef(hard), few = coef(few)), 2)

# %% [markdown]
# ## A curved boundary
#
# The default, *radial*, kernel scores a point by its nearness to each support vector, and `gamma`
# sets how fast nearness fades. To see what can go wrong, take Ripley's two simulated classes, with
# 250 points to learn from and 1,000 to test on. The response must be a factor, or `svm` fits a
# regression.

# %%
train = transform(data("synth.tr"), yc="factor(yc)")    # R: train <- transform(synth.tr, yc = factor(yc))
test = transform(data("synth.te"), yc="factor(yc)")     # R: test <- transform(synth.te, yc = factor(yc))


def errors(fit):                                        # R: errors <- function(fit)
    return c(train=mean(fitted(fit) != train.yc),       # R:   c(train = mean(fitted(fit) != train$yc),
             test=mean(predict(fit, test) != test.yc))  # R:     test = mean(predict(fit, test) != test$yc))


line = svm("yc ~ .", train, kernel="linear")            # R: line <- svm(yc ~ ., train, kernel = "linear")
wild = svm("yc ~ .", train, gamma=30, cost=100)         # R: wild <- svm(yc ~ ., train, gamma = 30, cost = 100)
print_(rbind(line=errors(line), wild=errors(wild)))     # R: rbind(line = errors(line), wild = errors(wild))
par(mfrow=c(1, 1), mar=c(5, 4, 4, 2))                   # R: par(mfrow = c(1, 1), mar = c(5, 4, 4, 2))
# R: plot(wild, train, ys ~ xs, grid = 100, col = c("grey92", "lightblue"))
plot(wild, train, "ys ~ xs", grid=100, col=c("grey92", "lightblue"))

# %% [markdown]
# Crosses are support vectors. With a large `gamma` and a high cost, the machine draws an island
# around each stray point. It gets all but one of the training points right, and does worse than a
# straight line on new ones.
#
# `tune` cross-validates every pair of settings, from the training points alone.

# %%
set_seed(1)                                             # R: set.seed(1)
ranges = {"gamma": c(0.1, 1, 30), "cost": c(1, 100)}    # R: ranges <- list(gamma = c(0.1, 1, 30), cost = c(1, 100))
tuned = tune(svm, "yc ~ .", data=train, ranges=ranges)  # R: tuned <- tune(svm, yc ~ ., data = train, ranges = ranges)
print_(summary(tuned))                                  # R: summary(tuned)
print_(errors(tuned.best_model))                        # R: errors(tuned$best.model)
# R: plot(tuned$best.model, train, ys ~ xs, grid = 100, col = c("grey92", "lightblue"))
plot(tuned.best_model, train, "ys ~ xs", grid=100, col=c("grey92", "lightblue"))

# %% [markdown]
# The winner is a gentle curve. It makes many more mistakes on the training points, and fewer on the
# test: 9%, against the line's 10.7%. `dispersion` is the standard deviation over the folds, and
# says that the runners-up are not far behind.
#
# ## Six classes
#
# Did this splinter come from a window, a car, a jar, a dish or a headlamp? We have the refractive
# index and the chemistry of 214 fragments. With more than two classes, `svm` fits a machine for
# each pair, and lets them vote.

# %%
glass = data("fgl")                                      # R: glass <- fgl
set_seed(2)                                              # R: set.seed(2)
rows = sample(214, 140)                                  # R: rows <- sample(214, 140)
known, found = glass.r[rows, :], glass.r[-rows, :]       # R: known <- glass[rows, ]; found <- glass[-rows, ]
guess = predict(svm("type ~ .", known, cost=10), found)  # R: guess <- predict(svm(type ~ ., known, cost = 10), found)
print_(table(guess=guess, true=found.type))              # R: table(guess = guess, true = found$type)
print_(sum(guess == found.type))                         # R: sum(guess == found$type)

# %% [markdown]
# It gets 55 of the 74 right. Most mistakes are between the two kinds of window glass, float
# (`WinF`) and other (`WinNF`). It finds none of the four pieces of vehicle glass, a rare class that
# it takes for windows; `class_weights` would make such errors cost more.
#
# ## The same in scikit-learn
#
# Both use the same solver, libsvm, yet the obvious translation does far worse.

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
# `svm` standardises each column, and `SVC` does not. A kernel works on distances, so unscaled
# columns count according to their units. The default `gamma` differs too: R's is one over the
# number of columns, which scikit-learn calls `"auto"`. With those changes we have our 55 again.
# Decision values still differ slightly, since `StandardScaler` divides by n and R by n − 1, and
# they may differ in sign, since R takes the classes in their order of appearance.
#
# The manual has more on [`svm` and `tune`](../../docs/svm.md). Next: [survival](survival.md).
