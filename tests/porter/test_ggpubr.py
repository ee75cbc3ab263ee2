"""ggpubr's plots port as the ggplot2 that they stand for."""

import ast

import pytest

from rstyle.porter.script import translate

START = "library(ggpubr)\np <- "


def ported(code):
    return ast.unparse(ast.parse(translate(START + code).body).body[-1])


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (
            "ggboxplot(ToothGrowth, 'dose', 'len', fill = 'red')",
            "ggplot(ToothGrowth, aes(factor(dose), len)) + geom_boxplot(width = 0.7, fill = 'red')"
            " + labs(x = 'dose')",
        ),
        (
            "ggscatter(cars, x = 'speed', y = 'dist', add = 'reg.line', conf.int = TRUE)",
            "ggplot(cars, aes(speed, dist)) + geom_point(size = 2)"
            " + geom_smooth(method = 'lm', color = 'black', se = TRUE)",
        ),
        (
            "cars$dist |> ggqqplot()",
            "ggplot(data.frame(x = cars$dist), aes(sample = x)) + stat_qq() + stat_qq_line()"
            " + labs(x = 'Theoretical', y = 'Sample')",
        ),
        (
            "ggdensity(cars, 'dist', main = 'Stops')",
            "ggplot(cars, aes(dist)) + geom_density(color = 'black', fill = NA, alpha = 0.5)"
            " + labs(title = 'Stops')",
        ),
    ],
)
def test_a_plot_is_spelled_out(short, long):
    assert ported(short) == ported(long + " + theme_classic()")


def test_each_group_has_a_line_at_its_own_mean():
    script = translate(START + "gghistogram(ToothGrowth, 'len', fill = 'supp', add = 'mean')").body
    assert "ave(len, supp, FUN=mean)" in script


@pytest.mark.parametrize(
    "code",
    [
        "ggboxplot(iris, 'Species', c('Petal.Width', 'Sepal.Width'))",
        "ggboxplot(iris, 'Species', 'Petal.Width', add = 'dotplot')",
        "ggscatter(cars, 'speed', 'dist', ellipse = TRUE)",
    ],
)
def test_what_would_change_the_picture_is_refused(code):
    assert "not_ported" in ported(code)
