# %% [markdown]
# # A crash in a few verbs
#
# How hard did the crash of 2008 hit the housing market in Texas, and where? We have monthly sales
# for 46 cities. Getting from those to an answer takes no clever model, only filtering, grouping,
# reshaping and joining, which is what the tidyverse is for.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## Pipes and verbs
#
# Some of the tidyverse's names are base R's too, so it has its own import. R's `d %>% f(a)` is
# `d.pipe(f, a)`, which is pandas' own method. `as_tibble` makes a frame print as a tibble does.

# %%
from rstyle import *
from rstyle.tidyverse import *  # R: library(dplyr); library(tidyr); library(ggplot2); library(broom)

# R: housing <- txhousing %>% select(city:median)
housing = as_tibble(data("txhousing")).pipe(select, "city:median")
print_(head(housing, 4))        # R: head(housing, 4)

# %% [markdown]
# Whatever R would look up among the columns goes in quotes, and inside them it is pure R. `filter`
# takes an underscore, since Python has a `filter` of its own. Which were the busiest markets in
# June 2007?

# %%
print_(housing.pipe(filter_, "year == 2007", "month == 6")  # R: housing %>% filter(year == 2007, month == 6) %>%
       .pipe(mutate, mean="volume / sales")                 # R:   mutate(mean = volume / sales) %>%
       .pipe(arrange, "desc(sales)")                        # R:   arrange(desc(sales)) %>%
       .pipe(select, "city", "sales", "median", "mean")     # R:   select(city, sales, median, mean) %>%
       .pipe(head, 4))                                      # R:   head(4)

# %% [markdown]
# In each, the mean price is well above the median, as a few mansions would make it.
#
# ## Groups and gaps
#
# `group_by` makes the next verb work on each group, and `summarise` gives a row for each. Let us
# total the sales by year.

# %%
print_(housing.pipe(filter_, "year <= 2003")    # R: housing %>% filter(year <= 2003) %>%
       .pipe(group_by, "year")                  # R:   group_by(year) %>%
       .pipe(summarise, total="sum(sales)",     # R:   summarise(total = sum(sales),
             known="sum(sales, na.rm = TRUE)",  # R:             known = sum(sales, na.rm = TRUE),
             gaps="sum(is.na(sales))"))         # R:             gaps = sum(is.na(sales)))

# %% [markdown]
# The totals are NA, because some months are missing. It is tempting to add `na.rm = TRUE` and move
# on, but the number of gaps changes from year to year, so those totals would mix changes in sales
# with changes in reporting.
#
# Instead keep the cities that have no gaps. On a grouped frame, a condition can keep or drop a
# whole group. We also leave out 2015, which ends in July.

# %%
yearly = (housing.pipe(filter_, "year < 2015")                   # R: yearly <- housing %>% filter(year < 2015) %>%
          .pipe(group_by, "city")                                # R:   group_by(city) %>%
          .pipe(filter_, "!any(is.na(sales))")                   # R:   filter(!any(is.na(sales))) %>%
          .pipe(group_by, "city", "year")                        # R:   group_by(city, year) %>%
          .pipe(summarise, sales="sum(sales)", _groups="drop"))  # R:   summarise(sales = sum(sales), .groups = "drop")
print_(n_distinct(yearly.city))                                  # R: n_distinct(yearly$city)

# %% [markdown]
# That leaves 28 cities. `lag` looks one row back, which turns their total into a change in per
# cent.

# %%
# R: yearly %>% count(year, wt = sales, name = "sales") %>%
# R:   mutate(change = 100 * (sales / lag(sales) - 1)) %>%
# R:   filter(between(year, 2005, 2013))
print_(yearly.pipe(count, "year", wt="sales", name="sales")
       .pipe(mutate, change="100 * (sales / lag(sales) - 1)")
       .pipe(filter_, "between(year, 2005, 2013)"))

# %% [markdown]
# Sales peaked in 2006, fell for four years running, and were nearly back by 2013. The worst year
# was 2008, with a fall of 16%.
#
# ## Reshaping
#
# To compare two years, it helps to have them side by side. `pivot_wider` makes a column of each,
# and `pivot_longer` would undo that.

# %%
# R: falls <- yearly %>% filter(year %in% c(2006, 2010)) %>%
# R:   pivot_wider(names_from = year, values_from = sales, names_prefix = "in_") %>%
# R:   mutate(fall = 100 * (1 - in_2010 / in_2006)) %>%
# R:   arrange(desc(fall))
falls = (yearly.pipe(filter_, "year %in% c(2006, 2010)")
         .pipe(pivot_wider, names_from="year", values_from="sales", names_prefix="in_")
         .pipe(mutate, fall="100 * (1 - in_2010 / in_2006)")
         .pipe(arrange, "desc(fall)"))
print_(head(falls, 4))             # R: head(falls, 4)
print_(round(range_(falls.fall)))  # R: round(range(falls$fall))

# %% [markdown]
# No city escaped. The falls run from 18% to Arlington's 41%.
#
# ## Joining
#
# Did the four largest markets recover? A join carries each city's sales in 2006 to all of its rows,
# and an *inner* join also drops the cities that have no match.

# %%
largest = slice_max(falls, "in_2006", n=4)              # R: largest <- slice_max(falls, in_2006, n = 4)
paths = (yearly.pipe(inner_join, largest, by="city")    # R: paths <- yearly %>% inner_join(largest, by = "city") %>%
         .pipe(mutate, index="100 * sales / in_2006"))  # R:   mutate(index = 100 * sales / in_2006)
print_(paths.pipe(filter_, "year == 2014")              # R: paths %>% filter(year == 2014) %>%
       .pipe(select, "city", "index"))                  # R:   select(city, index)

# %% [markdown]
# By 2014 Austin and Houston had passed their level of 2006, while Dallas and San Antonio had not.
#
# ## Plotting
#
# ggplot2's grammar is in the Python package plotnine. Names of columns go in quotes, and `print_`
# shows the plot.

# %%
import rstyle.ggplot  # noqa: F401 (it teaches print_ to draw plotnine's plots)
from plotnine import aes, geom_hline, geom_line, ggplot, labs

print_(ggplot(paths, aes("year", "index", color="city"))   # R: ggplot(paths, aes(year, index, colour = city)) +
       + geom_hline(yintercept=100, linetype="dotted")     # R:   geom_hline(yintercept = 100, linetype = "dotted") +
       + geom_line() + labs(y="sales, with 2006 as 100"))  # R:   geom_line() + labs(y = "sales, with 2006 as 100")

# %% [markdown]
# The four cities rise and fall together, and each loses about 30% or a little more.
#
# ## On to a model
#
# Did larger markets fall further? Every model takes a tibble, and `tidy` gives one back.

# %%
by_size = lm("fall ~ log2(in_2006)", data=falls)  # R: by_size <- lm(fall ~ log2(in_2006), data = falls)
print_(tidy(by_size))                             # R: tidy(by_size)

# %% [markdown]
# Twice the size goes with a fall that is 0.7 points deeper, give or take as much again. That is no
# evidence that size mattered.
#
# ## The same in pandas and statsmodels
#
# Here are the first total, the worst falls and the slope, in pandas' own words.

# %%
import numpy as np
import statsmodels.formula.api as smf

plain = housing.to_pandas()
print(f"sales in 2000: {plain.groupby('year')['sales'].sum()[2000]:.0f}")

complete = plain[plain["year"] < 2015].groupby("city").filter(lambda d: d["sales"].notna().all())
wide = complete.pivot_table(index="city", columns="year", values="sales", aggfunc="sum")
fall = 100 * (1 - wide[2010] / wide[2006])
for city, percent in fall.nlargest(2).items():
    print(f"{city}: {percent:.1f}")

ols = smf.ols("fall ~ size", {"fall": fall, "size": np.log2(wide[2006])}).fit()
print(f"slope: {ols.params['size']:.2f}")

# %% [markdown]
# The falls and the slope agree. The total for 2000 does not: R said NA, and pandas gives our
# `known` column, since it skips missing values without a word. It also drops the rows whose *key*
# is missing, where dplyr makes them a group. And it keeps the keys in the index, so that columns
# line up by city.
#
# The manual has [each verb in R, rstyle and pandas](../../docs/tidyverse.md), and more on
# [ggplot2](../../docs/ggplot2.md). Next: [further methods](further_methods.md).
