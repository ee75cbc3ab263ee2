# %% [markdown]
# # From R to Python in ten minutes
#
# You know R, and now you need Python. With rstyle you can bring your habits along and trade them
# in one at a time. This tour covers the four places where the languages really differ: spelling,
# indexing, missing values and formulas. It ends in plain pandas.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## Spelling
#
# Dots in names become underscores, `$` becomes a dot, and `<-` becomes `=`. A name that Python
# already uses gains an underscore, as in `str_` and `print_`. A script shows nothing unless you
# print it.

# %%
from rstyle import *

mtcars = data("mtcars")                          # R: data(mtcars)
cars = mtcars.r[:, c("mpg", "cyl", "wt", "am")]  # R: cars <- mtcars[, c("mpg", "cyl", "wt", "am")]
str_(cars)                                       # R: str(cars)
print_(quantile(cars.mpg, na_rm=True))           # R: quantile(cars$mpg, na.rm = TRUE)

# %% [markdown]
# | R | Python |
# |---|---|
# | `TRUE`, `FALSE`, `NULL` | `True`, `False`, `None` |
# | `x^2`, `A %*% B` | `x**2`, `A @ B` |
# | `1:n` | `seq(1, n)` |
# | `!x`, `x %in% y` | `~x`, `is_element(x, y)` |
# | `function(x) x + 1` | `lambda x: x + 1` |
# | `names(x) <- v` | `x = set_names(x, v)` |
#
# ## Indexing
#
# Python counts from 0, and its `-1` means the last element. R counts from 1, and its `-1` means
# all but the first. To mix them up is the classic mistake, so each has brackets of its own:
# **`.r[]` is R's, and plain `[]` is Python's.**

# %%
x = c(10, 20, 30, 40)  # R: x <- c(10, 20, 30, 40)
print_(x.r[1])         # R: x[1]
print_(x.r[-1])        # R: x[-1]
print_(x.r[2:3])       # R: x[2:3]

# %% [markdown]
# Here are the same three subscripts in Python's brackets. Notice that a slice stops *before* its
# end.

# %%
print_(x[1])    # R: x[2]
print_(x[-1])   # R: x[length(x)]
print_(x[2:3])  # R: x[3]

# %% [markdown]
# For a frame, write `:` where R leaves a blank. Put each comparison in parentheses, because
# Python's `&` binds more tightly than `>`.

# %%
thrifty = (cars.mpg > 30) & (cars.wt < 2)  # R: thrifty <- cars$mpg > 30 & cars$wt < 2
print_(cars.r[thrifty, :])                 # R: cars[thrifty, ]
print_(cars.r[order(-cars.wt).r[1:2], :])  # R: cars[order(-cars$wt)[1:2], ]

# %% [markdown]
# `which`, `order` and `sample` count from 1, like everything else that comes from R. In Python's
# brackets they would be off by one, so they refuse to go there.

# %%
sizes = ["small", "medium", "large"]  # R: sizes <- c("small", "medium", "large")
best = which_min(c(0.3, 0.1, 0.2))    # R: best <- which.min(c(0.3, 0.1, 0.2))
print_(r(sizes)[best])                # R: sizes[best]

# %%
try:
    sizes[best]
except (RError, TypeError) as refusal:
    print(refusal)

# %% [markdown]
# One more surprise: in Python, `y = x` gives the same object a second name. If you mean to change
# one and keep the other, ask for a copy. The same goes for a column: write `cars.mpg.copy()`.

# %%
y = x.copy()         # R: y <- x
y.r[1] = 0           # R: y[1] <- 0
print_(rbind(x, y))  # R: rbind(x, y)

# %% [markdown]
# ## Missing values
#
# `NA` means "I don't know", and it spreads, as in R. Is an unknown day hotter than 20 degrees?
# Unknown.

# %%
heat = c(18, NA, 25)            # R: heat <- c(18, NA, 25)
print_(heat > 20)               # R: heat > 20
print_(mean(heat))              # R: mean(heat)
print_(mean(heat, na_rm=True))  # R: mean(heat, na.rm = TRUE)

# %% [markdown]
# pandas takes the opposite view: it skips what is missing without a word, and answers the
# comparison with a plain no. Remember this on the day that you switch.

# %%
print(heat.to_pandas().mean())
print((heat.to_pandas() > 20).tolist())

# %% [markdown]
# ## Formulas
#
# Python has no `~` between two names, so a formula goes in quotes. Inside them it is pure R, with
# `^`, `I()`, `factor()`, `poly()` and the dot.

# %%
fit = lm("mpg ~ wt + I(wt^2)", data=cars)  # R: fit <- lm(mpg ~ wt + I(wt^2), data = cars)
print_(summary(fit))                       # R: summary(fit)

# %% [markdown]
# Plots work as they always have: `plot` starts a picture, and later calls add to it.

# %%
new = data_frame(wt=seq(1.5, 5.5, by=0.1))            # R: new <- data.frame(wt = seq(1.5, 5.5, by = 0.1))
plot("mpg ~ wt", data=cars, pch=16, col=cars.am + 1)  # R: plot(mpg ~ wt, data = cars, pch = 16, col = cars$am + 1)
lines(new.wt, predict(fit, new), lwd=2, col=4)        # R: lines(new$wt, predict(fit, new), lwd = 2, col = 4)
legend("topright", c("automatic", "manual"),          # R: legend("topright", c("automatic", "manual"),
       pch=16, col=c(1, 2))                           # R:        pch = 16, col = c(1, 2))

# %% [markdown]
# ## On to pandas
#
# You have been using pandas all along: `cars` is a DataFrame that prints and subsets like R's.
# Here is one question, asked first in R's words and then in pandas'.

# %%
print_(aggregate("mpg ~ cyl", cars, mean))  # R: aggregate(mpg ~ cyl, cars, mean)

# %%
plain = cars.to_pandas()
print(plain.groupby("cyl")["mpg"].mean())

# %% [markdown]
# | R | pandas |
# |---|---|
# | `d[d$wt < 2, ]` | `d[d.wt < 2]` |
# | `d[1:3, ]` | `d.iloc[0:3]` |
# | `d["Valiant", "mpg"]` | `d.loc["Valiant", "mpg"]` |
# | `d[order(d$wt), ]` | `d.sort_values("wt")` |
# | `d$kpl <- d$mpg * 0.425` | `d["kpl"] = d.mpg * 0.425` |
# | `table(d$cyl, d$am)` | `pd.crosstab(d.cyl, d.am)` |
# | `na.omit(d)` | `d.dropna()` |
#
# You may mix the two. `.r[]` and R's functions pair rows by position, as R does, and pandas' methods
# pair them by label. Where a line could mean either, it is refused, and you say which you mean.

# %%
by_weight = cars.sort_values("wt")  # R: by_weight <- cars[order(cars$wt), ]

# %%
try:
    cars.mpg - by_weight.mpg
except RError as refusal:
    print(refusal)

# %%
print_(head(cars.mpg - c(by_weight.mpg), 3))  # R: head(cars$mpg - by_weight$mpg, 3)

# %%
print((cars.mpg - by_weight.mpg.to_pandas()).head(3))

# %% [markdown]
# The door stays open in both directions. Every rstyle function takes plain pandas objects, and
# `tidy` turns a fit into a plain DataFrame for the rest of Python to use.

# %%
manual = plain.query("am == 1")
print(tidy(lm("mpg ~ wt", data=manual)).round(3))

# %% [markdown]
# That is the tour. For longer rides, try [How good is a model?](performance_measures.md) and
# [Five ways to classify](classification.md).
