# %% [markdown]
# # How good is a model?
#
# Fitting a model takes one line. Knowing whether to trust it takes a few more, and those are the
# subject here. We score a classifier, a regression and a clustering, and then meet the trap that
# waits behind every score: a model flatters itself on the data it was fitted to.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.

# %%
import sys

from rstyle import *  # R: library(rpart)

# %% [markdown]
# ## Who survived? The confusion matrix
#
# Here are 714 passengers of the Titanic. `Survived` is a factor whose *first* level is `"1"`,
# which will put the survivors in the first row of our tables.

# %%
titanic = data("titanic")  # R: data(titanic)
set_seed(1)                # R: set.seed(1)
str_(titanic)              # R: str(titanic)

# %% [markdown]
# A decision tree sorts the passengers by asking questions. The formula is R's, in quotes, and its
# dot stands for every other column.

# %%
# R: tree <- rpart(Survived ~ ., data = titanic, method = "class")
tree = rpart("Survived ~ .", data=titanic, method="class")
rpart_plot(tree)    # R: rpart.plot::rpart.plot(tree)

# %% [markdown]
# Each box shows its verdict, the shares who lived and died, and how many of the passengers reach
# it. Most end up at the far right: males older than six.
#
# Now set what the tree says against what happened. Rows are the truth, columns are the
# prediction, and everything off the diagonal is a mistake.

# %%
pred = predict(tree, titanic, type="class")  # R: pred <- predict(tree, titanic, type = "class")
conf = table(titanic.Survived, pred)         # R: conf <- table(titanic$Survived, pred)
print_(conf)                                 # R: conf

# %% [markdown]
# The four cells have names. Call survival the positive outcome:
#
# | | predicted to live | predicted to die |
# |---|---|---|
# | **lived** | true positive, `TP` | false negative, `FN` |
# | **died** | false positive, `FP` | true negative, `TN` |
#
# `.r[]` is R's square bracket, so it counts from 1.

# %%
TP = conf.r[1, 1]   # R: TP <- conf[1, 1]
FN = conf.r[1, 2]   # R: FN <- conf[1, 2]
FP = conf.r[2, 1]   # R: FP <- conf[2, 1]
TN = conf.r[2, 2]   # R: TN <- conf[2, 2]

# %% [markdown]
# Three ratios answer three different questions.
#
# - **Accuracy**: how often is the tree right?
# - **Precision**: when it promises survival, how often does it keep the promise?
# - **Recall**: how many of the survivors does it find?

# %%
acc = (TP + TN) / (TP + FN + FP + TN)  # R: acc <- (TP + TN) / (TP + FN + FP + TN)
prec = TP / (TP + FP)                  # R: prec <- TP / (TP + FP)
rec = TP / (TP + FN)                   # R: rec <- TP / (TP + FN)
print_(acc)                            # R: acc
print_(prec)                           # R: prec
print_(rec)                            # R: rec

# %% [markdown]
# The tree is right four times in five, yet it overlooks more than a quarter of the survivors. One
# number would have hidden that.
#
# ## How loud is a wing? The root mean squared error
#
# A prediction of a number is hardly ever exactly right, so we ask how far off it tends to be.
# These are NASA's wind-tunnel runs, in which `dec` is the noise in decibels.

# %%
air = data("airfoil")  # R: data(airfoil); air <- airfoil
str_(air)              # R: str(air)

# %% [markdown]
# Square each miss, average the squares, and take the root to get back to decibels. Python writes
# a power as `**`.

# %%
fit = lm("dec ~ freq + angle + ch_length", data=air)  # R: fit <- lm(dec ~ freq + angle + ch_length, data = air)
pred = predict(fit)                                   # R: pred <- predict(fit)
rmse = sqrt(mean((air.dec - pred) ** 2))              # R: rmse <- sqrt(mean((air$dec - pred)^2))
print_(rmse)                                          # R: rmse

# %% [markdown]
# Is five decibels good? It is hard to say until there is a rival. Give one the two remaining
# columns.

# %%
# R: fit2 <- lm(dec ~ freq + angle + ch_length + velocity + thickness, data = air)
fit2 = lm("dec ~ freq + angle + ch_length + velocity + thickness", data=air)
pred2 = predict(fit2)                       # R: pred2 <- predict(fit2)
rmse2 = sqrt(mean((air.dec - pred2) ** 2))  # R: rmse2 <- sqrt(mean((air$dec - pred2)^2))
print_(rmse2)                               # R: rmse2

# %% [markdown]
# Better, but stay suspicious. On the rows that it was fitted to, least squares can only gain from
# another column, even a column of noise. We shall come back to this.
#
# ## No answers to check: clustering
#
# Sometimes there is no truth to compare with, only measurements that may fall into groups. Ours
# are of 210 wheat kernels, and come from the UCI repository or from a path given on the command
# line. If the file cannot be had, the irises stand in.

# %%
address = "https://archive.ics.uci.edu/ml/machine-learning-databases/00236/seeds_dataset.txt"
paths = [given for given in sys.argv[1:2] if not given.startswith("-")]  # A notebook's are options.
columns = c("area", "perimeter", "compactness", "length", "width", "asymmetry", "groove_length")
try:
    seeds = read_table(paths[0] if paths else address)  # R: seeds <- read.table(address)
    seeds = set_colnames(seeds, columns)                # R: colnames(seeds) <- columns
    view = "length ~ compactness"                       # R: view <- length ~ compactness
except RError:
    print("The wheat kernels could not be read, so this section clusters iris instead.")
    seeds = data("iris").r[:, 1:4]                      # R: seeds <- iris[, 1:4]
    view = "Petal.Length ~ Sepal.Width"                 # R: view <- Petal.Length ~ Sepal.Width

# %% [markdown]
# k-means starts from rows picked at random. R changed its way of picking in version 3.6, so to
# repeat an older analysis you ask for the older sampler, and R's warning comes with it.

# %%
set_seed(1, sample_kind="Rounding")           # R: set.seed(1, sample.kind = "Rounding")
str_(seeds)                                   # R: str(seeds)
km_seeds = kmeans(seeds, 3)                   # R: km_seeds <- kmeans(seeds, 3)
plot(view, data=seeds, col=km_seeds.cluster)  # R: plot(view, data = seeds, col = km_seeds$cluster)

# %% [markdown]
# Good clusters are tight and far apart. So divide the sum of squares *within* them by the sum of
# squares *between* them, and hope for much less than 1.

# %%
print_(km_seeds.tot_withinss / km_seeds.betweenss)  # R: km_seeds$tot.withinss / km_seeds$betweenss
print_(km_seeds)                                    # R: km_seeds

# %% [markdown]
# With the kernels the ratio is 0.28. Look closely at their printout and you will find an eighth
# column with no name. It is the variety of wheat, so the answer has slipped in among the
# questions! Try again with `seeds.r[:, 1:7]`.
#
# ## An honest score: training and test sets
#
# So far every model has marked its own homework. The remedy is to hide some rows while fitting,
# and to score on those alone. Shuffle first, in case the rows are in some order. The choice of
# sampler outlives `set_seed`, as in R, so we go back to today's by name.

# %%
set_seed(1, sample_kind="Rejection")        # R: set.seed(1, sample.kind = "Rejection")
n = nrow(titanic)                           # R: n <- nrow(titanic)
shuffled = titanic.r[sample(n), :]          # R: shuffled <- titanic[sample(n), ]
train = shuffled.r[1:round(0.7 * n), :]     # R: train <- shuffled[1:round(0.7 * n), ]
test = shuffled.r[round(0.7 * n) + 1:n, :]  # R: test <- shuffled[(round(0.7 * n) + 1):n, ]
str_(train)                                 # R: str(train)
str_(test)                                  # R: str(test)

# %%
tree = rpart("Survived ~ .", train, method="class")  # R: tree <- rpart(Survived ~ ., train, method = "class")
pred = predict(tree, test, type="class")             # R: pred <- predict(tree, test, type = "class")
conf = table(test.Survived, pred)                    # R: conf <- table(test$Survived, pred)
print_(conf)                                         # R: conf
print_(sum(diag(conf)) / sum(conf))                  # R: sum(diag(conf)) / sum(conf)

# %% [markdown]
# On strangers the accuracy falls from 82% to 74%. But was that an unlucky shuffle?
#
# ## Every row takes a turn: cross-validation
#
# Cut the 714 rows into six folds of 119, and hide each fold in turn. A negative index leaves rows
# out, as it does in R.

# %%
set_seed(1)                                      # R: set.seed(1)
accs = rep(0, 6)                                 # R: accs <- rep(0, 6)
size = round(n / 6)                              # R: size <- round(n / 6)
for i in seq(1, 6):                              # R: for (i in 1:6) {
    indices = seq((i - 1) * size + 1, i * size)  # R:   indices <- ((i - 1) * size + 1):(i * size)
    train = shuffled.r[-indices, :]              # R:   train <- shuffled[-indices, ]
    test = shuffled.r[indices, :]                # R:   test <- shuffled[indices, ]
    tree = rpart("Survived ~ .", train, method="class")  # R:   tree <- rpart(Survived ~ ., train, method = "class")
    pred = predict(tree, test, type="class")     # R:   pred <- predict(tree, test, type = "class")
    conf = table(test.Survived, pred)            # R:   conf <- table(test$Survived, pred)
    accs.r[i] = sum(diag(conf)) / sum(conf)      # R:   accs[i] <- sum(diag(conf)) / sum(conf) }
print_(accs)                                     # R: accs
print_(mean(accs))                               # R: mean(accs)

# %% [markdown]
# The folds range from 75% to 82%, which shows how much one split can mislead. Their mean, 78%, is
# the figure to quote. The number of folds is one over the share that you hide: a fifth makes five
# folds. Once you have written this loop yourself, `cross_validate(tree, K=6)` will write it for
# you.
#
# ## Too clever by half: overfitting
#
# A last cautionary tale. For each of 4,601 emails we know whether it is spam, and the average
# length of its runs of CAPITAL LETTERS.

# %%
emails_full = data("emails_full")  # R: data(emails_full)
print_(head(emails_full))          # R: head(emails_full)

# %% [markdown]
# This rule was tuned on a handful of emails, with a new band added for each one that it got
# wrong. Mind the parentheses: in Python `&` binds more tightly than a comparison.

# %%
def spam_classifier(x):                            # R: spam_classifier <- function(x) {
    prediction = rep(NA, length(x))                # R:   prediction <- rep(NA, length(x))
    prediction.r[x > 4] = 1                        # R:   prediction[x > 4] <- 1
    prediction.r[(x >= 3) & (x <= 4)] = 0          # R:   prediction[x >= 3 & x <= 4] <- 0
    prediction.r[(x >= 2.2) & (x < 3)] = 1         # R:   prediction[x >= 2.2 & x < 3] <- 1
    prediction.r[(x >= 1.4) & (x < 2.2)] = 0       # R:   prediction[x >= 1.4 & x < 2.2] <- 0
    prediction.r[(x > 1.25) & (x < 1.4)] = 1       # R:   prediction[x > 1.25 & x < 1.4] <- 1
    prediction.r[x <= 1.25] = 0                    # R:   prediction[x <= 1.25] <- 0
    return factor(prediction, levels=c("1", "0"))  # R:   factor(prediction, levels = c("1", "0")) }

# %%
capitals = emails_full.avg_capital_seq          # R: capitals <- emails_full$avg_capital_seq
pred_full = spam_classifier(capitals)           # R: pred_full <- spam_classifier(capitals)
conf_full = table(emails_full.spam, pred_full)  # R: conf_full <- table(emails_full$spam, pred_full)
print_(conf_full)                               # R: conf_full
print_(sum(diag(conf_full)) / sum(conf_full))   # R: sum(diag(conf_full)) / sum(conf_full)

# %% [markdown]
# Two in three. Now throw away every band but the first.

# %%
simple = ifelse(capitals > 4, 1, 0)       # R: simple <- ifelse(capitals > 4, 1, 0)
print_(mean(emails_full.spam == simple))  # R: mean(emails_full$spam == simple)

# %% [markdown]
# The blunt rule wins by seven points, and you can explain it in a breath. The other bands had
# learnt the accidents of a few emails. A simpler model accepts some *bias* in return for less
# *variance*, and only rows that it has never seen can tell you whether the trade paid.
#
# Next: [five ways to classify](classification.md).
