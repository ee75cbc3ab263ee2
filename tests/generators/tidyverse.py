"""Random pipelines of dplyr and tidyr on random frames. The porter writes the Python."""

import ast

import numpy as np
import pandas as pd

from rstyle.porter.script import translate
from tests.harness.literals import Twin, assign

ATTACH = "library(dplyr); library(tidyr)"


def random_frame(rng, n):
    def with_gaps(values):
        return np.where(rng.random(n) < rng.choice([0, 0, 0.15]), None, values)

    scale = 10.0 ** rng.choice([-3, 0, 0, 1, 2, 5])
    return pd.DataFrame(
        {
            "g": pd.Categorical(with_gaps(rng.choice(["lo", "mid", "hi"], n)), ["lo", "mid", "hi"]),
            "s": with_gaps(rng.choice(["a", "B", "b", "a long label"], n)),
            "k": pd.array(with_gaps(rng.integers(1, 5, n)), "Int64"),
            "x": with_gaps(rng.normal(3, 4, n).round(3) * scale).astype(float),
            "y": with_gaps(rng.integers(0, 40, n) / 4).astype(float),
        }
    )


class Pipeline:
    """Writes steps, and keeps track of the columns and the grouping that they leave."""

    def __init__(self, rng):
        self.rng = rng
        self.numbers, self.keys, self.groups, self.made = ["x", "y"], ["g", "s", "k"], [], 0

    def one(self, *options):
        return options[self.rng.integers(len(options))]

    def some(self, names):
        return list(self.rng.permutation(names)[: self.rng.integers(1, 3)])

    def new_name(self):
        self.made += 1
        return self.one("v", "new.col", "a_rather_long_name_") + str(self.made)

    def summary(self):
        x = self.one(*self.numbers)
        function = self.one("mean", "sum", "sd", "median", "var", "min", "max")
        na_rm = "" if function in ("min", "max") else self.one("", ", na.rm = TRUE")
        return self.one(
            *[f"{function}({x}{na_rm})"] * 5,
            *("n()", f"sum(is.na({x}))", f"mean({x} > 2)", f"n_distinct({x})", f"first({x})"),
            *(f"last({x})", f"sum({x}) / n()", f"length({x})", f"IQR({x}, na.rm = TRUE)"),
        )

    def value(self):
        x, y = self.one(*self.numbers), self.one(*self.numbers)
        return self.one(
            *(f"{x} * 2 + {y}", f"{x} - {self.summary()}", f"round({x} / 3, 1)", self.summary()),
            *(f"lag({x})", f"lead({x}, 2, default = 0)", f"cumsum({x})", "row_number()"),
            *(f"min_rank(desc({x}))", f"dense_rank({x})", f"ntile({x}, 3)", f"coalesce({x}, 0)"),
            *(f"if_else({self.test()}, {x}, -1)", f"ifelse({self.test()}, 1, 0)", f"na_if({x}, 2)"),
            f"case_when({self.test()} ~ 1, {self.test()} ~ {x}, TRUE ~ 0)",
            *(f"percent_rank({x})", f"replace_na({x}, 0)"),
        )

    def test(self):
        x = self.one(*self.numbers)
        return self.one(
            *(f"{x} > 1", f"!is.na({x})", f"between({x}, 0, 8)", f"{x} < 5 | is.na({x})"),
            *(f"{x} >= median({x}, na.rm = TRUE)", "row_number() <= 4", "n() > 2"),
            f'!({self.one(*self.keys)} %in% c("a", "lo", "2"))' if self.keys else "TRUE",
        )

    def by(self, argument=".by"):
        is_wanted = self.keys and not self.groups and self.rng.random() < 0.3
        self.last_by = self.some(self.keys) if is_wanted else []
        return f", {argument} = c({', '.join(self.last_by)})" * bool(is_wanted)

    def filter(self):
        return f"filter({self.test()}{self.by()})"

    def mutate(self):
        parts = []
        for _ in range(self.rng.integers(1, 3)):
            name = self.new_name()
            parts.append(f"{name} = {self.value()}")
            self.numbers.append(name)
        return f"mutate({', '.join(parts)}{self.by()})"

    def across(self):
        function = self.one("abs", "~ .x * 2", "~ .x - mean(.x, na.rm = TRUE)", "function(v) -v")
        return f"mutate(across(c({', '.join(self.some(self.numbers))}), {function}))"

    def group_by(self):
        self.groups = self.some(self.keys) if self.keys else []
        return f"group_by({', '.join(self.groups)})"

    def ungroup(self):
        self.groups = []
        return "ungroup()"

    def summarise(self):
        names = [self.new_name() for _ in range(self.rng.integers(1, 4))]
        parts = [f"{name} = {self.summary()}" for name in names]
        if self.rng.random() < 0.3:
            x = self.numbers[0]
            parts.insert(0, f"across({x}, list(m = mean, top = ~ max(.x)))")
        by = self.by()
        self.numbers, self.keys, self.groups = names, self.last_by or self.groups, self.groups[:-1]
        return f"summarise({', '.join(parts)}{by})"

    def count(self):
        keys, name = self.some(self.keys) if self.keys else [], self.new_name()
        option = self.one([], ["sort = TRUE"], [f"wt = {self.one(*self.numbers)}"])
        self.numbers, self.keys = [name], list(dict.fromkeys(self.groups + keys))
        return f"count({', '.join([*keys, *option, f'name = {name!r}'])})"

    def arrange(self):
        keys = (self.one(x, f"desc({x})") for x in self.some(self.keys + self.numbers))
        return f"arrange({', '.join(keys)})"

    def slice(self):
        x, size = self.one(*self.numbers), self.one("n = 2", "n = 5", "prop = 0.6", "n = -1")
        return self.one(
            *(f"slice_head({size}{self.by('by')})", f"slice_tail({size})", "slice(-1)"),
            *(f"slice_max({x}, {size})", f"slice_min({x}, {size}, with_ties = FALSE)"),
            *(f"slice_sample({size})", "sample_frac(0.7)", "sample_n(3, replace = TRUE)"),
            *("slice(c(2, 1, n()))", f"top_n(3, {x})", f"distinct({x}, .keep_all = TRUE)"),
            *("drop_na()", f"fill({x})", "head(12)"),
        )

    def select(self):
        x = self.one(*self.numbers)
        if self.rng.random() < 0.3:
            self.numbers[self.numbers.index(x)] = name = self.new_name()
            return f"rename({name} = {x})"
        if len(self.numbers) > 1 and self.rng.random() < 0.5:
            self.numbers.remove(x)
            return f"select({self.one('-', '!')}{x})"
        return self.one(
            f"select({x}, everything())",
            f"relocate({x}, .after = last_col())",
            "relocate(where(is.numeric))",
        )

    def join(self):
        if not (shared := [key for key in self.keys if key in ("g", "s", "k")]):
            return self.arrange()
        key, name = self.one(*shared), self.new_name()
        other = f"distinct(select(e, {key}, {name} = x), {key}, .keep_all = TRUE)"
        kind = self.one("left", "inner", "right", "full", "semi", "anti")
        self.numbers += [name] * (kind not in ("semi", "anti"))
        return f'{kind}_join({other}, by = "{key}")'

    def pivot(self):
        key, value = self.new_name(), self.new_name()
        columns = ", ".join(self.numbers)
        self.numbers, self.keys = [value], [*self.keys, key]
        return self.one(
            f'pivot_longer(c({columns}), names_to = "{key}", values_to = "{value}")',
            f"gather({key}, {value}, {columns})",
        )

    def last_step(self):
        if len(self.keys) < 2 or self.rng.random() < 0.6:
            return self.one(*["identity()"] * 3, "as.data.frame()", "glimpse()", "bind_rows(e)")
        a, b = self.rng.permutation(self.keys)[:2]
        wide = self.one(
            f"pivot_wider(names_from = {a}, values_from = n)",
            f"pivot_wider(names_from = {a}, values_from = n, values_fill = 0, names_sort = TRUE)",
            f"spread({a}, n)",
            f'unite("both", {a}, {b}, sep = "/") %>% separate(both, c("p", "q"), sep = "/")',
        )
        return f"ungroup() %>% count({a}, {b}) %>% {wide}"

    def text(self):
        verbs = [self.filter, self.mutate, self.group_by, self.summarise, self.slice] * 2
        verbs += [self.across, self.ungroup, self.count, self.arrange, self.select]
        verbs += [self.join, self.pivot]
        steps = [self.one(*verbs)() for _ in range(self.rng.integers(2, 6))]
        return " %>% ".join([self.one("d", "as_tibble(d)"), *steps, self.last_step()])


def generate(rng):
    pipeline = Pipeline(rng).text().removesuffix(" %>% identity()")
    port = translate(f"{ATTACH}\nd <- e <- NULL\n{pipeline}")
    assert not port.problems, port.problems
    seed = rng.integers(1000)
    return [
        Twin(f"suppressMessages({{{ATTACH}}})", "from rstyle.tidyverse import *"),
        assign("d", random_frame(rng, rng.integers(6, 40))),
        assign("e", random_frame(rng, rng.integers(2, 7))),
        Twin(f"set.seed({seed})", f"set_seed({seed})"),
        Twin(pipeline, ast.unparse(ast.parse(port.pieces[-1].code))),
    ]
