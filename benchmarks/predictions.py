"""`predict` of each model, small and large, beside R. The models are fitted outside the timing."""

from collections.abc import Iterator

from benchmarks.statements import HEADINGS, compared

__all__ = ["HEADINGS", "rows"]

SETUP = """
suppressMessages({
  library(tree); library(randomForest); library(gbm); library(glmnet); library(pls); library(gam)
})
set.seed(1)
m <- as.matrix(d[, 1:5])
few <- head(d, 2000)
linear <- lm(y ~ x1 + x2 + x3 + g, d)
logistic <- glm(b ~ x1 + x2 + x3 + g, binomial, d)
fisher <- lda(g ~ x1 + x2 + x3, d)
quadratic <- qda(g ~ x1 + x2 + x3, d)
bayes <- naiveBayes(b ~ x1 + x2 + g, d)
cart <- rpart(b ~ x1 + x2 + x3 + g, d, xval = 0)
deviances <- tree(y ~ x1 + x2 + x3 + g, d)
forest <- randomForest(y ~ x1 + x2 + x3 + g, few, ntree = 100)
voters <- randomForest(b ~ x1 + x2 + x3 + g, few, ntree = 101)
boosted <- gbm(y ~ x1 + x2 + x3 + g, "gaussian", few, n.trees = 200, interaction.depth = 3)
margin <- svm(b ~ x1 + x2 + x3, few)
lasso <- glmnet(m, d$y)
components <- plsr(y ~ x1 + x2 + x3 + x4 + x5, data = d)
spline <- smooth.spline(d$x1, d$y, df = 6)
local <- loess(y ~ x1, few)
additive <- gam(y ~ s(x1, 4) + s(x2, 4) + g, data = d)
"""

# Backfitting stops at a tolerance, which leaves a gam about five digits.
STATEMENTS = """
predict(linear, d)
predict(linear, d, interval = "prediction")
predict(logistic, d, type = "response")
predict(fisher, d)$posterior
predict(quadratic, d)$posterior
predict(bayes, few)
predict(cart, d)
predict(deviances, d)
predict(forest, d)
predict(voters, d)
predict(boosted, d, n.trees = 200)
predict(margin, d)
predict(lasso, m, s = 0.01)
predict(components, d, ncomp = 3)
predict(spline, d$x2)$y
predict(local, d)
round(mean(predict(additive, d)), 4)
"""


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(SETUP, STATEMENTS, round(2e4 * scale), only)
