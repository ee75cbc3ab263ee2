# %% [markdown]
# # Five ways to classify
#
# Will this customer default? Which species is that flower? Who would buy caravan insurance? We
# put such questions to logistic regression, linear and quadratic discriminants, naive Bayes and
# nearest neighbours, and draw the line that each one takes between the classes.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`. The random numbers
# are R's too, so both languages print the same figures.

# %%
from rstyle import *          # R: library(ISLR); library(MASS); library(class); library(mvtnorm)
                              # R: library(RColorBrewer); library(scales); library(ROSE)
cols = brewer_pal(9, "Set1")  # R: cols <- brewer.pal(9, "Set1")

# %% [markdown]
# ## Logistic regression
#
# ### A world whose rules we know
#
# The safest first test of a method is on data that you made yourself. In our little world the log
# odds of a 1 are $2 - 0.3x$, and the function $1 / (1 + e^{-\eta})$ turns log odds $\eta$ into a
# probability. Each outcome is then the toss of a coin with that bias.

# %%
def logit(x):                                             # R: logit <- function(x)
    return 1 / (1 + exp(-x))                              # R:   1 / (1 + exp(-x))


set_seed(1234)                                            # R: set.seed(1234)
n = 500                                                   # R: n <- 500
X = rnorm(n, 3, 5)                                        # R: X <- rnorm(n, 3, 5)
eta = 2 - 0.3 * X                                         # R: eta <- 2 - 0.3 * X
Y = array(NA, dim=n)                                      # R: Y <- array(NA, dim = n)
for i in seq(1, n):                                       # R: for (i in 1:n) {
    p_i = logit(eta.r[i])                                 # R:   p_i <- logit(eta[i])
    Y.r[i] = sample(seq(0, 1), 1, True, c(1 - p_i, p_i))  # R:   Y[i] <- sample(0:1, 1, TRUE, c(1 - p_i, p_i)) }

# %% [markdown]
# We shall draw these points three times, so the drawing goes in a function. `jitter` shakes them
# apart, and `alpha` lets them show through one another.

# %%
def plot_tosses():                          # R: plot_tosses <- function() {
    par(mar=c(4, 4, 2, 2), family="serif")  # R:   par(mar = c(4, 4, 2, 2), family = "serif")
    plot(X, jitter(rep(0, n)), pch=16,      # R:   plot(X, jitter(rep(0, n)), pch = 16,
         col=alpha(cols.r[Y + 1], 0.6),     # R:        col = alpha(cols[Y + 1], 0.6),
         xlab="X", ylab="", ylim=c(0, 1))   # R:        xlab = "X", ylab = "", ylim = c(0, 1)) }


plot_tosses()                               # R: plot_tosses()
legend("topright", legend=c("0", "1"),      # R: legend("topright", legend = c("0", "1"),
       lwd=2, col=cols.r[1:2])              # R:        lwd = 2, col = cols[1:2])

# %% [markdown]
# Blue on the left, red on the right, and a muddle between. Can `glm` recover the 2 and the −0.3
# from that?

# %%
fit_glm = glm("Y ~ X", family="binomial")  # R: fit_glm <- glm(Y ~ X, family = "binomial")
print_(round(coef(fit_glm), 3))            # R: round(coef(fit_glm), 3)

# %% [markdown]
# Very nearly. To see the fitted curve, predict on a fine grid. `type="response"` asks for
# probabilities rather than log odds.

# %%
# R: X_gr <- data.frame(X = seq(min(X), max(X), length.out = 100))
X_gr = data_frame(X=seq(min(X), max(X), length_out=100))
# R: p_gr <- as.numeric(predict(fit_glm, newdata = X_gr, type = "response"))
p_gr = as_numeric(predict(fit_glm, newdata=X_gr, type="response"))

plot_tosses()                                       # R: plot_tosses()
lines(X_gr.X, p_gr, lwd=2)                          # R: lines(X_gr$X, p_gr, lwd = 2)
legend("topright", legend=c("0", "1", "P(Y = 1)"),  # R: legend("topright", legend = c("0", "1", "P(Y = 1)"),
       lwd=2, col=c(cols.r[1:2], "black"))          # R:        lwd = 2, col = c(cols[1:2], "black"))

# %% [markdown]
# A classifier must come down on one side. Ours changes its mind where the curve crosses one half,
# at the *decision boundary*. The true one is at 2 / 0.3, or 6.67.

# %%
boundary = X_gr.X.r[which_min(abs(p_gr - 0.5))]     # R: boundary <- X_gr$X[which.min(abs(p_gr - 0.5))]
print_(boundary)                                    # R: boundary

plot_tosses()                                       # R: plot_tosses()
lines(X_gr.X, p_gr, lwd=2)                          # R: lines(X_gr$X, p_gr, lwd = 2)
abline(h=0.5, lwd=2, lty=3)                         # R: abline(h = 0.5, lwd = 2, lty = 3)
abline(v=boundary, lwd=2, lty=3)                    # R: abline(v = boundary, lwd = 2, lty = 3)
legend("topright", legend=c("0", "1", "P(Y = 1)"),  # R: legend("topright", legend = c("0", "1", "P(Y = 1)"),
       lwd=2, col=c(cols.r[1:2], "black"))          # R:        lwd = 2, col = c(cols[1:2], "black"))

# %% [markdown]
# ### Who defaults on a credit card?
#
# On to ten thousand card holders. Indexing the colours by a factor gives each level its own: red
# for those who paid, and blue for those who did not.

# %%
def plot_customers(d):                       # R: plot_customers <- function(d) {
    par(mar=c(4, 4, 2, 2), family="serif")   # R:   par(mar = c(4, 4, 2, 2), family = "serif")
    plot(d.balance, d.income, pch=16,        # R:   plot(d$balance, d$income, pch = 16,
         col=alpha(cols.r[d.default], 0.6),  # R:        col = alpha(cols[d$default], 0.6),
         xlab="balance", ylab="income")      # R:        xlab = "balance", ylab = "income") }


Default = data("Default")                    # R: data(Default)
print_(head(Default))                        # R: head(Default)
plot_customers(Default)                      # R: plot_customers(Default)

# %% [markdown]
# The defaulters drown in a sea of red. For a clearer picture, keep all of them and an equal
# number of the others, drawn at random. The models will still get every row.

# %%
set_seed(123)                                  # R: set.seed(123)
yes = which(Default.default == "Yes")          # R: yes <- which(Default$default == "Yes")
no = which(Default.default == "No")            # R: no <- which(Default$default == "No")
idx_resampl = c(yes, sample(no, length(yes)))  # R: idx_resampl <- c(yes, sample(no, length(yes)))
Default_pl = Default.r[idx_resampl, :]         # R: Default_pl <- Default[idx_resampl, ]
plot_customers(Default_pl)                     # R: plot_customers(Default_pl)

# %% [markdown]
# The colours part from left to right, and hardly at all from top to bottom. Box plots agree: it
# is the balance that matters.

# %%
# R: par(mar = c(4, 4, 2, 2), mfrow = c(1, 2), family = "serif")
par(mar=c(4, 4, 2, 2), mfrow=c(1, 2), family="serif")
boxplot("balance ~ default", data=Default,  # R: boxplot(balance ~ default, data = Default,
        col=cols.r[1:2], pch=16)            # R:         col = cols[1:2], pch = 16)
boxplot("income ~ default", data=Default,   # R: boxplot(income ~ default, data = Default,
        col=cols.r[1:2], pch=16)            # R:         col = cols[1:2], pch = 16)
par(mfrow=c(1, 1))                          # R: par(mfrow = c(1, 1))

# %% [markdown]
# ### Why not a straight line?
#
# It is tempting to code the outcome as 0 or 1 and hand it to `lm`. Let us give in to the
# temptation.

# %%
Default["numeric_def"] = as_numeric(Default.default) - 1  # R: Default$numeric_def <- as.numeric(Default$default) - 1
# R: fit_lm <- lm(numeric_def ~ balance + income, data = Default)
fit_lm = lm("numeric_def ~ balance + income", data=Default)
print_(summary(fit_lm))  # R: summary(fit_lm)

# %% [markdown]
# Three stars on every row. Predict a default wherever the fitted value passes one half, and count
# how often that is right.

# %%
Y_hat = as_numeric(predict(fit_lm, newdata=Default))  # R: Y_hat <- as.numeric(predict(fit_lm, newdata = Default))
Y_hat = ifelse(Y_hat > 0.5, 1, 0)            # R: Y_hat <- ifelse(Y_hat > 0.5, 1, 0)
# R: conf_mat <- table(pred = Y_hat, true = Default$numeric_def)
conf_mat = table(pred=Y_hat, true=Default.numeric_def)
print_(sum(diag(conf_mat)) / sum(conf_mat))  # R: sum(diag(conf_mat)) / sum(conf_mat)

# %% [markdown]
# Almost 97%! Before celebrating, ask what you would score by saying "no default" with your eyes
# shut.

# %%
outcomes = table(Default.numeric_def)  # R: outcomes <- table(Default$numeric_def)
print_(outcomes)                       # R: outcomes
print_(max(outcomes) / sum(outcomes))  # R: max(outcomes) / sum(outcomes)

# %% [markdown]
# The very same. The line never reaches one half, so it has not flagged a single customer, and at
# low balances its "probabilities" are negative. Always hold an accuracy up against this baseline.
#
# ### The logistic fit
#
# Logistic regression puts the straight line on the log odds, where it can do no such harm.

# %%
# R: fit_glm <- glm(numeric_def ~ balance + income, data = Default, family = "binomial")
fit_glm = glm("numeric_def ~ balance + income", data=Default, family="binomial")
print_(round(coef(fit_glm), 3))  # R: round(coef(fit_glm), 3)

# %% [markdown]
# A coefficient adds to the log odds, so it multiplies the odds: at any income, each further
# hundred dollars owed makes them about 1.8 times as great.
#
# With two predictors the boundary is a line. Predict over a grid, and let `contour` trace the
# places where the probability is one half.

# %%
# R: balance_gr <- seq(min(Default$balance), max(Default$balance), length.out = 100)
balance_gr = seq(min(Default.balance), max(Default.balance), length_out=100)
# R: income_gr <- seq(min(Default$income), max(Default$income), length.out = 100)
income_gr = seq(min(Default.income), max(Default.income), length_out=100)
# R: X_gr <- expand.grid(balance = balance_gr, income = income_gr)
X_gr = expand_grid(balance=balance_gr, income=income_gr)
# R: p_gr <- matrix(predict(fit_glm, newdata = X_gr, type = "response"), 100, 100)
p_gr = matrix(predict(fit_glm, newdata=X_gr, type="response"), 100, 100)

plot_customers(Default_pl)                  # R: plot_customers(Default_pl)
contour(x=balance_gr, y=income_gr, z=p_gr,  # R: contour(x = balance_gr, y = income_gr, z = p_gr,
        levels=0.5, lwd=2, add=True)        # R:         levels = 0.5, lwd = 2, add = TRUE)

# %% [markdown]
# It seems to stand much too far to the right, until you bring back the red points that we hid.

# %%
plot_customers(Default)                     # R: plot_customers(Default)
contour(x=balance_gr, y=income_gr, z=p_gr,  # R: contour(x = balance_gr, y = income_gr, z = p_gr,
        levels=0.5, lwd=2, add=True)        # R:         levels = 0.5, lwd = 2, add = TRUE)

# %%
# R: p_hat <- as.numeric(predict(fit_glm, newdata = Default, type = "response"))
p_hat = as_numeric(predict(fit_glm, newdata=Default, type="response"))
Y_hat = ifelse(p_hat > 0.5, 1, 0)            # R: Y_hat <- ifelse(p_hat > 0.5, 1, 0)
# R: conf_mat <- table(pred = Y_hat, true = Default$numeric_def)
conf_mat = table(pred=Y_hat, true=Default.numeric_def)
print_(conf_mat)                             # R: conf_mat
print_(sum(diag(conf_mat)) / sum(conf_mat))  # R: sum(diag(conf_mat)) / sum(conf_mat)

# %% [markdown]
# The accuracy has barely moved, but now we catch 108 of the 333 defaulters rather than none.
#
# ### Moving the threshold
#
# Nothing obliges us to cut at one half. A bank that dreads a default more than a false alarm
# should cut lower. *Try this before you read on:* for each threshold `s` from 0 to 1, find the
# share of the defaulters who are flagged (the true positive rate) and the share of the others who
# are (the false positive rate).

# %%
s = seq(0, 1, by=0.005)                           # R: s <- seq(0, 1, by = 0.005)
TPR = numeric(length(s))                          # R: TPR <- numeric(length(s))
FPR = numeric(length(s))                          # R: FPR <- numeric(length(s))
for i in seq_along(s):                            # R: for (i in seq_along(s)) {
    TPR.r[i] = mean(p_hat.r[yes] > s.r[i])        # R:   TPR[i] <- mean(p_hat[yes] > s[i])
    FPR.r[i] = mean(p_hat.r[no] > s.r[i])         # R:   FPR[i] <- mean(p_hat[no] > s[i]) }

par(mar=c(4, 4, 2, 2), family="serif")            # R: par(mar = c(4, 4, 2, 2), family = "serif")
matplot(s, cbind(1 - FPR, TPR), type="l", lty=1,  # R: matplot(s, cbind(1 - FPR, TPR), type = "l", lty = 1,
        lwd=2, col=cols, ylab="share right")      # R:         lwd = 2, col = cols, ylab = "share right")
legend("right", c("payers", "defaulters"),        # R: legend("right", c("payers", "defaulters"),
       lwd=2, col=cols, bty="n")                  # R:        lwd = 2, col = cols, bty = "n")

# %% [markdown]
# Whatever one class gains, the other pays for. Plot the two rates against each other and you have
# the *ROC curve*. Guessing would follow the diagonal, and a perfect classifier would touch the
# top left corner. We mark the threshold that stands highest above the diagonal.

# %%
best = which_max(TPR - FPR)                      # R: best <- which.max(TPR - FPR)
print_(cbind(s, TPR, FPR).r[best, :])            # R: cbind(s, TPR, FPR)[best, ]

par(mar=c(4, 4, 2, 2), family="serif")           # R: par(mar = c(4, 4, 2, 2), family = "serif")
plot(FPR, TPR, type="l", lwd=2)                  # R: plot(FPR, TPR, type = "l", lwd = 2)
abline(0, 1, lty=3)                              # R: abline(0, 1, lty = 3)
points(FPR.r[best], TPR.r[best], pch=16, cex=2)  # R: points(FPR[best], TPR[best], pch = 16, cex = 2)

# %% [markdown]
# `roc_curve` does all that in one call, and gives the area under the curve. That is the chance
# that a random defaulter is given a higher risk than a random payer.

# %%
print_(roc_curve(Default.default, p_hat))  # R: roc.curve(Default$default, p_hat)

# %% [markdown]
# ## Discriminant analysis
#
# Now three classes: three species of iris, to be told apart by their sepals alone. A column with
# a dot in its name needs Python's brackets.

# %%
def plot_flowers():                         # R: plot_flowers <- function() {
    par(mar=c(4, 4, 2, 2), family="serif")  # R:   par(mar = c(4, 4, 2, 2), family = "serif")
    plot(jitter(iris["Sepal.Length"]),      # R:   plot(jitter(iris$Sepal.Length),
         jitter(iris["Sepal.Width"]),       # R:        jitter(iris$Sepal.Width),
         col=cols.r[iris.Species], pch=16,  # R:        col = cols[iris$Species], pch = 16,
         xlab="Length", ylab="Width")       # R:        xlab = "Length", ylab = "Width") }


cols = brewer_pal(7, "Set2")                # R: cols <- brewer.pal(7, "Set2")
iris = data("iris").r[:, c(1, 2, 5)]        # R: iris <- iris[, c(1, 2, 5)]
n = nrow(iris)                              # R: n <- nrow(iris)
plot_flowers()                              # R: plot_flowers()

# %% [markdown]
# This time we work backwards. Describe what each species looks like, as a bell-shaped cloud with
# a centre and a covariance. Then give a new flower to the species that explains it best, allowing
# for how common each one is. That is Bayes' rule:
#
# $$P(\text{species} \mid x) \propto P(x \mid \text{species}) P(\text{species})$$
#
# The ingredients are only counts, means and covariances.

# %%
idx1 = which(iris.Species == "setosa")      # R: idx1 <- which(iris$Species == "setosa")
idx2 = which(iris.Species == "versicolor")  # R: idx2 <- which(iris$Species == "versicolor")
idx3 = which(iris.Species == "virginica")   # R: idx3 <- which(iris$Species == "virginica")

n1 = length(idx1)                           # R: n1 <- length(idx1)
n2 = length(idx2)                           # R: n2 <- length(idx2)
n3 = length(idx3)                           # R: n3 <- length(idx3)

mu1 = colMeans(iris.r[idx1, 1:2])           # R: mu1 <- colMeans(iris[idx1, 1:2])
mu2 = colMeans(iris.r[idx2, 1:2])           # R: mu2 <- colMeans(iris[idx2, 1:2])
mu3 = colMeans(iris.r[idx3, 1:2])           # R: mu3 <- colMeans(iris[idx3, 1:2])

Sigma1 = cov(iris.r[idx1, 1:2])             # R: Sigma1 <- cov(iris[idx1, 1:2])
Sigma2 = cov(iris.r[idx2, 1:2])             # R: Sigma2 <- cov(iris[idx2, 1:2])
Sigma3 = cov(iris.r[idx3, 1:2])             # R: Sigma3 <- cov(iris[idx3, 1:2])

# %% [markdown]
# ### Linear: one shape for all
#
# LDA supposes that the three clouds have the same shape, and pools their covariances.

# %%
# R: Sigma <- ((n1 - 1) * Sigma1 + (n2 - 1) * Sigma2 + (n3 - 1) * Sigma3) / (n - 3)
Sigma = ((n1 - 1) * Sigma1 + (n2 - 1) * Sigma2 + (n3 - 1) * Sigma3) / (n - 3)
print_(Sigma)       # R: Sigma

# %% [markdown]
# `lda` does the same sums, and its group means are our `mu1`, `mu2` and `mu3`. In its predictions
# `class` takes an underscore, because Python has claimed the word.

# %%
lda_fit = lda(iris.r[:, 1:2], iris.Species)  # R: lda_fit <- lda(iris[, 1:2], iris$Species)
print_(lda_fit)                              # R: lda_fit

# %%
lda_pred = predict(lda_fit, iris.r[:, 1:2])             # R: lda_pred <- predict(lda_fit, iris[, 1:2])
print_(table(true=iris.Species, pred=lda_pred.class_))  # R: table(true = iris$Species, pred = lda_pred$class)

# %% [markdown]
# Setosa is easy, and the other two overlap. To see why, draw a ring of equal density round each
# cloud, and a dashed line wherever a species' lead over its best rival falls to zero.

# %%
# R: x <- seq(min(iris[, 1]), max(iris[, 1]), length.out = 100)
x = seq(min(iris.r[:, 1]), max(iris.r[:, 1]), length_out=100)
# R: y <- seq(min(iris[, 2]), max(iris[, 2]), length.out = 100)
y = seq(min(iris.r[:, 2]), max(iris.r[:, 2]), length_out=100)
xy = expand_grid(**{"Sepal.Length": x, "Sepal.Width": y})  # R: xy <- expand.grid(Sepal.Length = x, Sepal.Width = y)


def add_boundaries(fit):                          # R: add_boundaries <- function(fit) {
    z = predict(fit, xy).post                     # R:   z <- predict(fit, xy)$post
    z1 = z.r[:, 1] - pmax(z.r[:, 2], z.r[:, 3])   # R:   z1 <- z[, 1] - pmax(z[, 2], z[, 3])
    z2 = z.r[:, 2] - pmax(z.r[:, 1], z.r[:, 3])   # R:   z2 <- z[, 2] - pmax(z[, 1], z[, 3])
    for lead in (z1, z2):                         # R:   for (lead in list(z1, z2))
        contour(x, y, matrix(lead, 100, 100),     # R:     contour(x, y, matrix(lead, 100, 100),
                levels=0, lwd=2, lty=2,           # R:             levels = 0, lwd = 2, lty = 2,
                drawlabels=False, add=True)       # R:             drawlabels = FALSE, add = TRUE) }


def add_ring(mu, sigma, col):                     # R: add_ring <- function(mu, sigma, col) {
    f = matrix(dmvnorm(xy, mu, sigma), 100, 100)  # R:   f <- matrix(dmvnorm(xy, mu, sigma), 100, 100)
    contour(x, y, f, col=col, lwd=2, levels=0.3,  # R:   contour(x, y, f, col = col, lwd = 2, levels = 0.3,
            drawlabels=False, add=True)           # R:           drawlabels = FALSE, add = TRUE) }


plot_flowers()                                    # R: plot_flowers()
add_boundaries(lda_fit)                           # R: add_boundaries(lda_fit)
add_ring(mu1, Sigma, cols.r[1])                   # R: add_ring(mu1, Sigma, cols[1])
add_ring(mu2, Sigma, cols.r[2])                   # R: add_ring(mu2, Sigma, cols[2])
add_ring(mu3, Sigma, cols.r[3])                   # R: add_ring(mu3, Sigma, cols[3])

# %% [markdown]
# Three identical ellipses, with straight lines between them: hence *linear*.
#
# ### Quadratic: a shape for each
#
# QDA lets each species keep its own covariance.

# %%
qda_fit = qda(iris.r[:, 1:2], iris.Species)  # R: qda_fit <- qda(iris[, 1:2], iris$Species)
print_(qda_fit)                              # R: qda_fit

# %%
qda_pred = predict(qda_fit, iris.r[:, 1:2])             # R: qda_pred <- predict(qda_fit, iris[, 1:2])
print_(table(true=iris.Species, pred=qda_pred.class_))  # R: table(true = iris$Species, pred = qda_pred$class)

plot_flowers()                                          # R: plot_flowers()
add_boundaries(qda_fit)                                 # R: add_boundaries(qda_fit)
add_ring(mu1, Sigma1, cols.r[1])                        # R: add_ring(mu1, Sigma1, cols[1])
add_ring(mu2, Sigma2, cols.r[2])                        # R: add_ring(mu2, Sigma2, cols[2])
add_ring(mu3, Sigma3, cols.r[3])                        # R: add_ring(mu3, Sigma3, cols[3])

# %% [markdown]
# The ellipses now differ and the boundaries bend. Yet count the mistakes: thirty, just as before.
# Six more parameters have bought us nothing here.
#
# ## Naive Bayes
#
# With a hundred predictors, each covariance matrix would hold 5,050 numbers to estimate. Naive
# Bayes makes do with a hundred, by pretending that within a class the predictors are independent.
# The matrices become diagonal.

# %%
sigma1 = diag(apply(iris.r[idx1, 1:2], 2, var))  # R: sigma1 <- diag(apply(iris[idx1, 1:2], 2, var))
sigma2 = diag(apply(iris.r[idx2, 1:2], 2, var))  # R: sigma2 <- diag(apply(iris[idx2, 1:2], 2, var))
sigma3 = diag(apply(iris.r[idx3, 1:2], 2, var))  # R: sigma3 <- diag(apply(iris[idx3, 1:2], 2, var))
print_(sigma1)                                   # R: sigma1

# %% [markdown]
# Products of small densities soon underflow, so we add logarithms: the log likelihood, plus the
# log of the species' share.

# %%
sepals = iris.r[:, 1:2]  # R: sepals <- iris[, 1:2]
# R: post1_prop <- dmvnorm(sepals, mu1, sigma1, log = TRUE) + log(n1 / n)
post1_prop = dmvnorm(sepals, mu1, sigma1, log=True) + log(n1 / n)
# R: post2_prop <- dmvnorm(sepals, mu2, sigma2, log = TRUE) + log(n2 / n)
post2_prop = dmvnorm(sepals, mu2, sigma2, log=True) + log(n2 / n)
# R: post3_prop <- dmvnorm(sepals, mu3, sigma3, log = TRUE) + log(n3 / n)
post3_prop = dmvnorm(sepals, mu3, sigma3, log=True) + log(n3 / n)

# %% [markdown]
# To get probabilities, undo the logarithm of *all three* and divide by the total. Here is one
# flower of each species. Every row should add up to 1, which is a cheap check on the algebra.

# %%
# R: total <- exp(post1_prop) + exp(post2_prop) + exp(post3_prop)
total = exp(post1_prop) + exp(post2_prop) + exp(post3_prop)
post1_NB = exp(post1_prop) / total             # R: post1_NB <- exp(post1_prop) / total
post2_NB = exp(post2_prop) / total             # R: post2_NB <- exp(post2_prop) / total
post3_NB = exp(post3_prop) / total             # R: post3_NB <- exp(post3_prop) / total
post_NB = cbind(post1_NB, post2_NB, post3_NB)  # R: post_NB <- cbind(post1_NB, post2_NB, post3_NB)
print_(round(post_NB.r[c(1, 51, 101), :], 4))  # R: round(post_NB[c(1, 51, 101), ], 4)

# %% [markdown]
# `naiveBayes` arrives at the same numbers in one step.

# %%
nb_fit = naiveBayes(sepals, iris.Species)  # R: nb_fit <- e1071::naiveBayes(sepals, iris$Species)
raw = predict(nb_fit, sepals, type="raw")  # R: raw <- predict(nb_fit, sepals, type = "raw")
print_(round(raw.r[c(1, 51, 101), :], 4))  # R: round(raw[c(1, 51, 101), ], 4)

# %% [markdown]
# ## Nearest neighbours
#
# The last method has no model at all. To classify a customer, find the `k` most similar ones and
# let them vote. An insurer has 85 facts about each of 5,822 people, and wants to know who will
# buy a caravan policy.

# %%
Caravan = data("Caravan")  # R: data(Caravan)
print_(dim(Caravan))       # R: dim(Caravan)
print_(head(Caravan))      # R: head(Caravan)

# %% [markdown]
# We have learnt to ask for the baseline first.

# %%
print_(summary(Caravan.Purchase))  # R: summary(Caravan$Purchase)
bought = table(Caravan.Purchase)   # R: bought <- table(Caravan$Purchase)
print_(max(bought) / sum(bought))  # R: max(bought) / sum(bought)

# %% [markdown]
# "Similar" means near, and a column with large units would decide every distance by itself.
# `scale` puts them all on one footing. We hold out the first thousand people as a test.

# %%
outcome = which(names(Caravan) == "Purchase")  # R: outcome <- which(names(Caravan) == "Purchase")
print_(outcome)                                # R: outcome
X = scale(Caravan.r[:, -outcome])              # R: X <- scale(Caravan[, -outcome])

idx_test = seq(1, 1000)                        # R: idx_test <- 1:1000
X_tr = X.r[-idx_test, :]                       # R: X_tr <- X[-idx_test, ]
X_test = X.r[idx_test, :]                      # R: X_test <- X[idx_test, ]
y_tr = Caravan.Purchase.r[-idx_test]           # R: y_tr <- Caravan$Purchase[-idx_test]
y_test = Caravan.Purchase.r[idx_test]          # R: y_test <- Caravan$Purchase[idx_test]

# %%
knn_pred = knn(X_tr, X_test, y_tr, k=1)  # R: knn_pred <- knn(X_tr, X_test, y_tr, k = 1)
print_(mean(y_test != knn_pred))         # R: mean(y_test != knn_pred)
print_(mean(y_test != "No"))             # R: mean(y_test != "No")
print_(table(knn_pred, y_test))          # R: table(knn_pred, y_test)

# %% [markdown]
# Twice as many errors as always saying no! But a salesperson cares only for the bottom row. Of
# the 76 doors that we would knock on, 10 open: 13%, against 6% at random. Does a larger jury do
# better?

# %%
knn_pred = knn(X_tr, X_test, y_tr, k=3)  # R: knn_pred <- knn(X_tr, X_test, y_tr, k = 3)
print_(table(knn_pred, y_test))          # R: table(knn_pred, y_test)
knn_pred = knn(X_tr, X_test, y_tr, k=5)  # R: knn_pred <- knn(X_tr, X_test, y_tr, k = 5)
print_(table(knn_pred, y_test))          # R: table(knn_pred, y_test)

# %% [markdown]
# 5 in 25, and then 4 in 15: fewer doors, and better ones. Tied votes are settled at random, so
# these tables depend on every draw since `set_seed(123)`, even those of `jitter`. Run a cell
# twice and they may change a little, in either language.
#
# ## Side by side
#
# To finish, four of the methods on the same flowers. `decision_regions` has no twin in R: it does
# in one call what we did above with a grid and `contour`.

# %%
par(mfrow=c(2, 2), mar=c(4, 4, 2, 1), family="serif")
classifiers = {
    "LDA": lda_fit,
    "QDA": qda_fit,
    "Naive Bayes": nb_fit,
    "9 nearest neighbours": lambda grid: knn(sepals, grid, iris.Species, k=9),
}
for name, model in classifiers.items():
    decision_regions(model, sepals, iris.Species, col=cols.r[1:3], key=None, main=name)

# %% [markdown]
# LDA's borders are straight and the next two bend. The neighbours' are ragged, and speckled where
# the vote is tied. The more freely a boundary can bend, the more data it takes to bend it in the
# right places. To choose among them, score each on rows that it has not seen, as in [How good is
# a model?](performance_measures.md)
