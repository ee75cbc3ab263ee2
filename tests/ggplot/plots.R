# Each paragraph ends with a plot. `python -m tests.ggplot.record` notes what ggplot_build makes of it.

# points
ggplot(mtcars, aes(wt, log(mpg), colour = factor(cyl))) + geom_point(size = 2) + facet_wrap(~am)

# dotted names
ggplot(iris, aes(Sepal.Length / Sepal.Width, -Petal.Width^2, col = Sepal.Width > 3)) + geom_point()

# outside vectors
grid.x <- seq(0, 3, by = 0.5)
fit <- lm(mpg ~ wt, mtcars)
ggplot() + geom_line(aes(grid.x, exp(grid.x)), colour = "green", lty = 2) +
  geom_point(aes(mtcars$wt, fit$residuals), colour = "grey40", shape = 1) +
  geom_abline(intercept = coef(fit)[1] / 10, slope = coef(fit)[2], linetype = "longdash") +
  geom_hline(yintercept = c(0, 5), col = 2)

# text in the order of R
d <- data.frame(g = c("b", "B", "a", "Z", "a", "b", "b"), y = 1:7)
ggplot(d, aes(g, fill = g)) + geom_bar() + scale_fill_manual(values = c("purple", "gray", "red3", "#112233"))

# constants in a legend
ggplot(cars, aes(speed)) + geom_line(aes(y = dist, colour = "b")) + geom_line(aes(y = speed, colour = "A")) +
  scale_colour_manual("Which", values = c(b = "orange", A = "steelblue4"))

# reorder
ggplot(chickwts, aes(reorder(feed, weight, FUN = median), weight)) + geom_boxplot(outlier.colour = "red") + coord_flip()

# histogram
ggplot(faithful, aes(waiting)) + geom_histogram(fill = "lightblue", color = "black")

# density
ggplot(faithful, aes(eruptions)) + geom_histogram(aes(y = ..density..), bins = 12) +
  stat_function(fun = dnorm, args = list(mean = 3.5, sd = sd(faithful$eruptions)), colour = "blue")

# shares
ggplot(mtcars, aes(factor(gear), after_stat(count / sum(count)))) + geom_bar()

# stacked bins
ggplot(iris, aes(Sepal.Length, fill = Species)) + geom_histogram(binwidth = 0.25) + scale_fill_brewer(palette = "Set1")

# dodged bars
ggplot(mtcars, aes(factor(cyl), fill = as.factor(am))) + geom_bar(position = position_dodge(0.9)) +
  scale_y_continuous(breaks = seq(0, 12, 4), expand = expansion(mult = c(0, 0.1)))

# horizontal bars
ggplot(chickwts, aes(y = feed)) + geom_bar() + geom_vline(xintercept = 11) + scale_x_continuous("n", limits = c(0, 20))

# horizontal boxes
ggplot(iris, aes(Sepal.Width, Species)) + geom_boxplot()

# one box
ggplot(cars, aes(y = dist)) + geom_boxplot()

# line by group
ggplot(mtcars, aes(wt, mpg, colour = factor(am))) + geom_smooth(method = lm, formula = y ~ x)

# loess
ggplot(cars, aes(speed, dist)) + geom_point() + geom_smooth(span = 0.6)

# polynomial
ggplot(cars, aes(speed, dist)) + stat_smooth(method = "lm", formula = y ~ poly(x, 2), level = 0.9)

# logistic
ggplot(mtcars, aes(wt, am)) + geom_smooth(method = "glm", method.args = list(family = "binomial"))

# grid of facets
p <- ggplot(mtcars, aes(hp, mpg, colour = wt))
p <- p + geom_point() + scale_x_log10()
p + facet_grid(am ~ cyl > 4, labeller = label_both) + theme_minimal(14) +
  theme(legend.position = "bottom", axis.text.x = element_text(angle = 45, hjust = 1, face = "bold"),
        panel.grid.minor = element_blank(), plot.title = element_text(hjust = 0.5, margin = margin(b = 20))) +
  ggtitle("From $5 to $6, 10% off_peak")

# tiles
counts <- as.data.frame(table(gear = mtcars$gear, cyl = mtcars$cyl))
ggplot(counts, aes(gear, cyl, fill = Freq)) + geom_tile() + geom_text(aes(label = Freq), size = 6, vjust = 1) +
  scale_fill_gradient(low = "white", high = "tomato") + labs(x = NULL, fill = "Cars") + guides(fill = "none")

# summaries
ggplot(ToothGrowth, aes(dose, len, shape = supp)) + stat_summary(fun = mean, geom = "point", size = 3) +
  stat_summary(fun.data = mean_se, geom = "errorbar", width = 0.1) + scale_shape_manual(values = c(17, 4)) +
  annotate("text", x = 1.5, y = 10, label = paste("n =", nrow(ToothGrowth)))

# missing values
ggplot(airquality, aes(Temp, Ozone)) + geom_point(na.rm = TRUE) + ylim(0, NA) + scale_x_continuous(labels = scales::percent_format(accuracy = 1))

# changed afterwards
e <- cars
p <- ggplot(e, aes_string("speed", "dist")) + geom_step()
e$dist <- 0
p

# in a function
curve.of <- function(d, power) ggplot(d, aes(speed, dist^power)) + geom_point()
curve.of(cars, 0.5)

# qplot
qplot(wt, mpg, data = mtcars, colour = I("blue"), facets = . ~ am, main = "Cars")

# qplot of a factor
qplot(chickwts$feed, ylab = "chicks")

# dates
days <- data.frame(day = as.Date("2020-01-01") + 0:9 * 7, y = (1:10)^2)
ggplot(days, aes(day, y)) + geom_area(alpha = 0.5)

# smooth density
ggplot(iris, aes(Petal.Length, fill = Species)) + geom_density(alpha = 0.4, n = 64) + scale_fill_viridis_d()

# piped
library(dplyr)
mtcars %>% group_by(cyl) %>% summarise(m = mean(mpg)) %>%
  ggplot(aes(m, factor(cyl))) + geom_col(fill = "navy") + geom_point()

# marks in a name
d <- data.frame(Income..k.. = c(3, 1, 2), `my group` = c("u", "v", "u"), check.names = FALSE)
ggplot(d, aes(Income..k.., 1:3, colour = ifelse(`my group` %in% "u", "..in..", "out"))) + geom_point() +
  geom_vline(xintercept = 2) + facet_wrap(vars(`my group`))

# contours
g <- expand.grid(x = 1:6, y = 1:5)
ggplot(g, aes(x, y, z = sin(x) + y / 3.1)) + geom_contour(breaks = c(0.55, 1.25))

# penalised spline
ggplot(mtcars, aes(wt, mpg)) + geom_smooth(method = "gam", formula = y ~ s(x, bs = "cr", k = 6), n = 8)

# abbreviations and lengths
ggplot(mtcars, aes(factor(cyl), mpg)) + geom_bar(stat = "summary", fun = "mean", fill = "red") +
  scale_x_discrete("cylinders", label = c("a", "b", "c")) + facet_grid(~am, scale = "free_y") +
  theme(plot.margin = unit(c(1, 1, 1, 1), "cm"), plot.title = element_text(size = rel(1.5)))
