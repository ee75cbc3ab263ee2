"""An analysis as a user would write it. The tests run it, and check it with mypy."""

from typing import assert_type

import numpy as np
import pandas as pd

from rstyle import *

# Frames and R's brackets
Auto = data("Auto")
Auto["thrifty"] = factor(ifelse(Auto.mpg > median(Auto.mpg), "yes", "no"))
set_seed(1)
train = sample(nrow(Auto), 0.75 * nrow(Auto))
learn, test = Auto.r[train, :], Auto.r[-train, :]
df = subset(Auto, "weight > 4000", select=c("mpg", "weight"))
str_(df)
print(head(df.r[order(-df.weight), :], 3), dim(df), names(df).r[1])
print(aggregate("mpg ~ cylinders", Auto, mean), tapply(Auto.mpg, Auto.origin, sd))
small = data_frame(x=seq(1, 5), y=c(2, 4, NA, 8, 11))
small.y.r[is_na(small.y)] = mean(small.y, na_rm=True)
small["z"] = (small.x - mean(small.x)) / sd(small.x) + sqrt(var(small.y))
print(small.r(drop=False)[:, 1], small.to_pandas().describe(), quantile(small.z, 0.9))

# Vectors and matrices
x = rnorm(20, mean=3, sd=0.5)
x.r[x > 3.5] = NA
print(round(mean(x, na_rm=True), 2), sum(is_na(x)), length(x) + 1, np.log(x), x.r[2:4] ** 2)
m = matrix(runif(6), nrow=2)
print(solve(m @ t(m)), m.r[1, :], apply(m, 1, max), colMeans(m), cbind(a=1, b=c(2, 3)))
print(sapply(seq(1, 3), lambda i: i**2), replicate(2, lambda: mean(rexp(5))), 1 - pnorm(1.96))
cat(paste0("n = ", nrow(m)), sprintf("%.2f", pi), "\n")

assert_type((sqrt(2), sqrt(x), exp(m), as_numeric("1")), tuple[float, Vector, Matrix, float])
assert_type((nrow(m), rowSums(m)), tuple[int, Vector])

# Regression
fit = lm("mpg ~ weight + poly(horsepower, 2)", data=learn)
print(summary(fit), fit.coef, fit.coef["weight"], fit.df_residual + 1, fit["df.residual"])
print(fit.summary().r_squared, confint(fit, level=0.9), coef(summary(fit)).r[:, 4], AIC(fit))
error: float = mean((test.mpg - predict(fit, newdata=test)) ** 2)
print(anova(fit, update(fit, ". ~ . + year")), max(cooks_distance(fit)), vif(fit))
terms_table: pd.DataFrame = tidy(fit)
print(fit.to_statsmodels().params, cross_validate(fit, K=3).error)

# Classification
logistic = glm("thrifty ~ weight + year", family=binomial(link="logit"), data=learn)
p = logistic.predict(test, type="response")
confusion = table(predicted=ifelse(p > 0.5, "yes", "no"), true=test.thrifty)
print(sum(diag(confusion)) / sum(confusion), confusion.r["yes", "no"], prop_table(confusion, 2))
for model in (lda, qda):
    print(mean(predict(model("thrifty ~ weight", data=learn), test).class_ == test.thrifty))
print(naiveBayes("thrifty ~ weight", data=learn).apriori, lda("thrifty ~ year", learn).scaling)
ks = [1, 5, 9]
errors = [mean(knn("thrifty ~ year", data=learn, test=test, k=k) != test.thrifty) for k in ks]
print(r(ks)[which_min(errors)])
grown = rpart("thrifty ~ weight + year", data=learn, control=rpart_control(cp=0.001, xval=3))
pruned = prune(grown, cp=grown.cptable.r[which_min(grown.cptable.r[:, "xerror"]), "CP"])

# Clusters and tests
scaled = scale(Auto.r[:, c("weight", "year")])
km = kmeans(scaled, centers=3, nstart=2)
print(km.tot_withinss / km.totss, table(km.cluster, cutree(hclust(dist(scaled)), k=3)))
print(prcomp(scaled).sdev ** 2, t_test("weight ~ thrifty", data=Auto).p_value < 0.05)

# Plots
par(mfrow=c(2, 2), mar=c(4, 4, 1, 1))
plot("mpg ~ weight", data=Auto, col=km.cluster, pch=16)
abline(lm("mpg ~ weight", Auto), lty=2)
lines(lowess(Auto.weight, Auto.mpg), col="red", lwd=2)
legend("topright", legend=c("line", "lowess"), lty=c(2, 1))
print(hist(residuals(fit), breaks=20, main="").counts)
print(roc_curve(test.thrifty, p).auc)
plot(pruned)
text(pruned, use_n=True)
dev_off()
