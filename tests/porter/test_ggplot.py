"""How ggplot2's calls are spelled in a port."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.porter.script import translate
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def last_value(script):
    return ast.parse(translate(f"part <- {script}").body).body[-1].value


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("aes(y = a.b^2, x = log(x), col = 'k')", """aes("log(x)", "Q('a.b')**2", color="'k'")"""),
        ("aes(x %% 2, ..density..)", 'aes("x%%2", after_stat("density"))'),
        ("aes(.data[['a b']], T)", 'aes("a b", "T")'),
        ("aes(get(u), !!sym('v'))", 'aes(as_plain(u), "v")'),
        ("geom_line(lwd = 2, lty = 3, fill = 'red')", 'geom_line(size=2, linetype="dotted")'),
        (
            "geom_point(pch = 2, col = 'green')",
            'geom_point(shape="^", color="#00FF00", fill="none")',
        ),
        ("geom_smooth(method = lm, formula = y ~ x)", 'geom_smooth(method="lm")'),
        ("facet_grid(a + b ~ .)", 'facet_grid(rows=["a", "b"])'),
        ("facet_wrap('~ a', ncol = 2)", 'facet_wrap("a", ncol=2)'),
        ("scale_colour_viridis_c(option = 'A')", 'scale_color_cmap(cmap_name="magma")'),
        ("scale_fill_manual(values = 'red')", 'scale_fill_manual(values=["red"])'),
        ("scale_x_discrete(labels = c(a = 1))", 'scale_x_discrete(labels={"a": "1"})'),
        ("theme(legend.position = c(0.8, 0.2))", "theme(legend_position=(0.8, 0.2))"),
        ("guides(colour = FALSE)", 'guides(color="none")'),
        ("xlim(c(-1, NA))", "xlim(-1, None)"),
    ],
)
def test_a_part_is_spelled_as_in_plotnine(r, python):
    assert ast.unparse(last_value(r)) == ast.unparse(ast.parse(python))


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        ("geom_curve()", "no geom_curve()"),
        ("geom_smooth(method = 'rq')", "no method rq"),
        ("geom_bar(orientation = 'y')", "no argument 'orientation'"),
        ("geom_point(aes(!!x))", "tidy evaluation"),
    ],
)
def test_what_plotnine_lacks_is_listed(part, reason):
    (problem,) = translate(f"p <- ggplot(cars) + {part} + theme_bw()").problems
    assert (problem.is_plot, problem.source) == (True, part)
    assert reason in problem.reason


def test_a_scripts_own_function_is_not_taken_for_ggplot2s():
    assert "plotnine" not in translate("theme_mine <- function() 1\ntheme_mine()").code


def test_plotnine_alone_can_draw_a_port():
    variables = {}
    script = "p <- ggplot(iris, aes(log(Sepal.Length), Petal.Width^2)) + geom_point()"
    exec(translate(script).code, variables)
    points = variables["p"].draw().axes[0].collections[0].get_offsets()
    assert points[0].tolist() == pytest.approx([1.629241, 0.04])


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12))
def test_a_title_stays_text(text):
    assert last_value(f"ggtitle({deparse(n.String(text))})").args[0].value == text
