# %% [markdown]
# # Further methods
#
# Is that difference real? How far can we trust this slope? How will the model do on new data, and
# what shape has the data when there is nothing to predict? Each question takes a few lines.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## Tests
#
# Sixty guinea pigs got their vitamin C as orange juice or as ascorbic acid. Did the cells that grow
# their teeth differ in length?

# %%
from rstyle import *                      # R: library(boot); library(lmtest); library(nnet); library(sandwich)

teeth = data("ToothGrowth")               # R: teeth <- ToothGrowth
print_(t_test("len ~ supp", data=teeth))  # R: t.test(len ~ supp, data = teeth)

# %% [markdown]
# The interval just includes zero. Every test returns the same kind of result, so we can collect
# p-values: here from a test of ranks at each of the three doses. Three tries are three chances of a
# fluke, which `p_adjust` allows for.

# %%
def p_value(d):                                               # R: p_value <- function(d)
    return wilcox_test("len ~ supp", d, exact=False).p_value  # R:   wilcox.test(len ~ supp, d, exact = FALSE)$p.value


p = sapply(split(teeth, teeth.dose), p_value)                 # R: p <- sapply(split(teeth, teeth$dose), p_value)
print_(round(rbind(p, holm=p_adjust(p)), 4))                  # R: round(rbind(p, holm = p.adjust(p)), 4)

# %% [markdown]
# The juice does better at the two low doses, and no better at the highest.
#
# Counts have tests of their own. Is a car's gearbox related to the shape of its engine? And 13 of
# these 32 cars are manual: could the true share be a half?

# %%
mtcars = data("mtcars")                       # R: data(mtcars)
counts = table(am=mtcars.am, vs=mtcars.vs)    # R: counts <- table(am = mtcars$am, vs = mtcars$vs)
print_(c(chisq=chisq_test(counts).p_value,    # R: c(chisq = chisq.test(counts)$p.value,
         fisher=fisher_test(counts).p_value,  # R:   fisher = fisher.test(counts)$p.value,
         prop=prop_test(13, 32).p_value,      # R:   prop = prop.test(13, 32)$p.value,
         binom=binom_test(13, 32).p_value))   # R:   binom = binom.test(13, 32)$p.value)

# %% [markdown]
# Neither question finds any evidence. With more than two groups, `aov` asks whether any means
# differ, and `TukeyHSD` says which.

# %%
PlantGrowth = data("PlantGrowth")            # R: data(PlantGrowth)
plants = aov("weight ~ group", PlantGrowth)  # R: plants <- aov(weight ~ group, PlantGrowth)
print_(summary(plants))                      # R: summary(plants)
print_(TukeyHSD(plants))                     # R: TukeyHSD(plants)

# %% [markdown]
# ## Checking a regression
#
# Faster cars take longer to stop. The usual standard errors assume that the scatter about the line
# is the same at every speed, and the usual intervals that it is normal. Both look doubtful here, so
# we ask for standard errors that do without the first assumption.

# %%
cars = data("cars")                               # R: data(cars)
fit = lm("dist ~ speed", cars)                    # R: fit <- lm(dist ~ speed, cars)
print_(cor_test(cars.speed, cars.dist).estimate)  # R: cor.test(cars$speed, cars$dist)$estimate
print_(bptest(fit))                               # R: bptest(fit)
print_(shapiro_test(residuals(fit)))              # R: shapiro.test(residuals(fit))
print_(coeftest(fit, vcovHC(fit)))                # R: coeftest(fit, vcovHC(fit))

# %% [markdown]
# ## The bootstrap
#
# The bootstrap does without both. It draws the rows again, with replacement, and watches how the
# slope moves.

# %%
def slope(d, rows):                                     # R: slope <- function(d, rows)
    return coef(lm("dist ~ speed", d.r[rows, :])).r[2]  # R:   coef(lm(dist ~ speed, d[rows, ]))[2]


set_seed(1)                                             # R: set.seed(1)
slopes = boot(cars, slope, R=999)                       # R: slopes <- boot(cars, slope, R = 999)
print_(boot_ci(slopes, type=c("perc", "bca")))          # R: boot.ci(slopes, type = c("perc", "bca"))
hist(slopes.t, breaks=30, main="", xlab="slope")        # R: hist(slopes$t, breaks = 30, main = "", xlab = "slope")
abline(v=slopes.t0, lwd=2, col=2)                       # R: abline(v = slopes$t0, lwd = 2, col = 2)

# %% [markdown]
# ## Cross-validation
#
# How bent is the curve from horsepower to fuel economy? `cv_glm` leaves out each car in turn, and
# predicts it from the rest. The square helps a great deal, and higher powers hardly at all.

# %%
Auto = data("Auto")                                         # R: data(Auto, package = "ISLR")


def error(degree):                                          # R: error <- function(degree) {
    # R:   fit <- glm(mpg ~ poly(horsepower, degree), data = Auto)
    fit = glm("mpg ~ poly(horsepower, degree)", data=Auto)
    return cv_glm(Auto, fit).delta.r[1]                     # R:   cv.glm(Auto, fit)$delta[1] }


print_(round(sapply(seq(1, 5), error), 2))                  # R: round(sapply(1:5, error), 2)

# %% [markdown]
# `multinom` is logistic regression for more than two classes. Can sepal length alone tell three
# species of iris apart? R would need a loop to find out; `cross_validate` is rstyle's own, and
# takes the other regressions and classifiers too.

# %%
iris = data("iris")              # R: data(iris)
# R: species <- multinom(Species ~ Sepal.Length, iris, trace = FALSE)
species = multinom("Species ~ Sepal.Length", iris, trace=False)
print_(round(coef(species), 1))  # R: round(coef(species), 1)

# %%
set_seed(1)
print_(cross_validate(species, K=5))

# %% [markdown]
# ## Principal components
#
# Four figures describe each American state in 1973: three rates of arrest, and how urban it is. Two
# components carry most of their variance. The first is crime of every kind, and the second is
# mainly city life.

# %%
arrests = data("USArrests")                # R: arrests <- USArrests
components = prcomp(arrests, scale_=True)  # R: components <- prcomp(arrests, scale. = TRUE)
print_(summary(components))                # R: summary(components)
screeplot(components)                      # R: screeplot(components)
biplot(components, cex=0.6)                # R: biplot(components, cex = 0.6)

# %% [markdown]
# ## Dendrograms
#
# `hclust` joins the two nearest groups, again and again, until one is left. Cutting its tree gives
# any number of clusters.

# %%
tree = hclust(dist(scale(arrests)))          # R: tree <- hclust(dist(scale(arrests)))
plot(tree, cex=0.6, xlab="", sub="")         # R: plot(tree, cex = 0.6, xlab = "", sub = "")
rect_hclust(tree, k=4)                       # R: rect.hclust(tree, k = 4)
cluster = list_(cluster=cutree(tree, k=4))   # R: cluster <- list(cluster = cutree(tree, k = 4))
print_(aggregate(arrests, cluster, median))  # R: aggregate(arrests, cluster, median)

# %% [markdown]
# The manual has more on [tests](../../docs/tests.md), [resampling](../../docs/resampling.md),
# [`multinom`](../../docs/multinom.md) and [components and dendrograms](../../docs/unsupervised.md).
