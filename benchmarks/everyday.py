"""Everything else that users call, and the loops that ported scripts run, beside R."""

from collections.abc import Iterator

from benchmarks.statements import HEADINGS, compared

__all__ = ["HEADINGS", "rows"]

SETUP = """
n <- nrow(d)
x <- d$x1
m <- as.matrix(d[, 1:5])
few <- head(d, 3000)
wide <- as.data.frame(matrix(sin((1:(nrow(few) * 150))^2), ncol = 150))
linear <- lm(y ~ x1 + x2 + x3 + g, d)
logistic <- glm(b ~ x1 + x2 + x3 + g, binomial, d)
gaps <- dist(few[, 1:5])
average <- function(v, i) mean(v[i])
merged <- hclust(gaps)
set.seed(1)
resampled <- boot(head(x, 200), average, R = 1000)
write.csv(d, "d.csv", row.names = FALSE)
"""

STATEMENTS = """
coef(lm(y ~ x1 + f + g, d))
coef(lm(y ~ x1 + s, d))
coef(lm(y ~ poly(x1, 3) + x2 * g, d))
coef(lm(V1 ~ ., wide))
anova(linear)
anova(logistic)
drop1(linear)
coef(step(lm(y ~ x1 + x2 + x3 + x4 + x5 + f + g, d), trace = 0))
hatvalues(linear)
rstudent(linear)
cooks.distance(logistic)
confint(linear)
lda(g ~ x1 + x2 + x3, d)$means
rpart(y ~ x1 + x2 + g, d)$cptable
kmeans(m, 3, iter.max = 50)$withinss
knn(few[, 1:3], few[, 1:3], few$b, k = 3)
prcomp(m)$sdev
dist(few[, 1:5])
hclust(gaps)$height
boot(few$x1, average, R = 200)$t
cv.glm(d, logistic, K = 5)$delta
cutree(merged, 5)
boot.ci(resampled, type = c("norm", "perc", "bca"))$bca
round(coef(multinom(g ~ x1 + x2, d, trace = FALSE)), 1)
TukeyHSD(aov(y ~ g, d))$g
cor.test(x, d$x2)$statistic
shapiro.test(few$x1)$statistic
fisher.test(d$b, d$x1 > 0)$estimate
p.adjust(pnorm(x), "BH")
t.test(x, d$x2)$statistic
wilcox.test(x, d$x2)$statistic
chisq.test(d$f, d$g)$statistic
rnorm(n)
runif(n)
rbinom(n, 20, 0.3)
sample(n)
sample(n, replace = TRUE)
sum(x)
mean(x)
sd(x)
quantile(x)
cumsum(x)
sort(x)
cor(m)
scale(m)
ifelse(x > 0, 1, 0)
x * 2 + x
factor(d$s)
cut(x, 5)
unique(d$s)
table(d$f, d$g)
tapply(x, d$f, mean)
aggregate(y ~ f + g, d, mean)
d[x > 0, ]
d[order(x), ]
rbind(d, d)
paste(d$s, d$g)
sprintf("%.2f", x)
read.csv("d.csv")
nrow(summary(d))
capture.output(head(d, 5000))
capture.output(summary(linear))
i <- sample(n, replace = TRUE); coef(lm(y ~ x1 + x2, d[i, ]))
total <- 0; for (i in 1:n) total <- total + x[i]; total
count <- 0; for (i in 1:200) count <- count + (d[i, "s"] == "f01"); count
p <- numeric(100); for (i in 1:100) p[i] <- t.test(rnorm(20), rnorm(20))$p.value; p
e <- c(); for (k in 1:10) e[k] <- mean(knn(few[, 1:3], few[, 1:3], few$b, k) != few$b); e
"""


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(SETUP, STATEMENTS, round(2e5 * scale), only)
