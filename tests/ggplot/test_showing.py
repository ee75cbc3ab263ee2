"""Where ported plots go, and what a script prints and draws from its stream meanwhile."""

from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text
from PIL import Image

from rstyle import RError, RWarning, graphics_off
from rstyle.porter.script import translate

POINTS = "ggplot(cars, aes(speed, dist)) + geom_point()"


def run(script):
    exec(translate(script).code, {"__name__": "__main__"})


def texts(figure):
    return {text.get_text(): text for text in figure.findobj(Text)}


def test_plots_of_both_kinds_take_a_page_each_and_print_nothing(capsys):
    run(f"plot(cars)\n{POINTS} + ggtitle('$5 or $6^')\nplot(cars)")
    pages = [plt.figure(number) for number in plt.get_fignums()]
    assert ["$5 or $6^" in texts(page) for page in pages] == [False, True, False]
    assert not texts(pages[1])["$5 or $6^"].get_parse_math()
    graphics_off()
    assert b"/Count 3" in next(Path().glob("Rplots*.pdf")).read_bytes()
    assert capsys.readouterr().out == ""


def test_plotmath_is_drawn_as_mathematics():
    run(f"{POINTS} + xlab(expression(beta)) + ylab('$a$')")
    parsed = [text for text, drawn in texts(plt.gcf()).items() if drawn.get_parse_math() and text]
    assert len(parsed) == 1
    assert "β" in parsed[0]


def test_a_legend_with_its_own_labels_has_a_key_for_na():
    run("""ggplot(airquality, aes(Wind, Temp, colour = Ozone > 50)) + geom_point() +
        scale_colour_discrete(labels = c("no", "yes"))""")
    assert {"no", "yes", "NA"} <= texts(plt.gcf()).keys()


def test_a_plot_has_its_devices_size():
    run(f"png('a.png', 300, 200)\nplot({POINTS})\ndev.off()")
    assert Image.open("a.png").size == (300, 200)


def test_a_plot_can_be_copied_to_another_device():
    run(f"{POINTS}\ndev.copy(png, 'a.png', 300, 200)\ndev.off()")
    assert Image.open("a.png").size == (300, 200)


def test_ggsave_takes_the_last_plot_even_if_it_was_never_shown():
    run(f"""
        for (colour in "red") {{
          {POINTS} + theme(plot.background = element_rect(fill = colour))
          ggsave("a.png", width = 2, height = 1, dpi = 50)
        }}""")
    picture = Image.open("a.png")
    assert (picture.size, picture.getpixel((2, 2))[:3]) == ((100, 50), (255, 0, 0))
    assert not plt.get_fignums()


def test_ggsave_takes_a_last_plot_that_is_a_sum_of_variables():
    run(f"""
        p <- {POINTS}
        red <- theme(plot.background = element_rect(fill = "red"))
        q <- p + red
        plain <- theme_bw() + theme(legend.position = "none")
        width <- 1 + 1
        ggsave("a.png", width = width, height = 1, dpi = 50)""")
    assert Image.open("a.png").getpixel((2, 2))[:3] == (255, 0, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("ggsave('a.png', p, width = 600)", "exceed 50 inches"),
        ("ggsave('none/a.png', p)", "cannot find directory"),
        ("ggsave('a.png', p + aes(y = absent))", "object 'absent' not found"),
        ("ggsave('a.png', p + aes(y = 1:3))", r"same as the data \(50\)"),
        ("grid.arrange(p, p, nrow = 1, ncol = 1)", "do not fit"),
    ],
)
def test_bad_input_is_named_and_spares_the_old_file(call, message):
    Path("a.png").write_text("old")
    with pytest.raises(RError, match=message):
        run(f"p <- {POINTS}\n{call}")
    assert Path("a.png").read_text() == "old"


def test_grid_arrange_fills_one_page_by_rows():
    run(f"p <- {POINTS}\ngridExtra::grid.arrange(p, p, p, ncol = 2, top = 'All')")
    (number,) = plt.get_fignums()
    page = plt.figure(number)
    page.draw_without_rendering()
    first, second, third = (axes.get_position() for axes in page.axes[:3])
    assert first.x1 < second.x0
    assert third.y1 < first.y0
    assert "All" in texts(page)


def test_an_uneven_arrangement_gives_each_plot_its_share():
    run(
        f"p <- {POINTS}\ngrid.arrange(p, p, layout_matrix = rbind(c(1, 1), c(NA, 2)), widths = 2:1)"
    )
    places = [axes.get_position().extents for axes in plt.gcf().axes]
    assert places == [pytest.approx([0, 0.5, 1, 1]), pytest.approx([2 / 3, 0, 1, 0.5])]


def test_a_pie_has_a_wedge_for_each_level():
    run("ggplot(iris, aes('', fill = Species)) + geom_bar(width = 1) + coord_polar('y')")
    wedges = [path.vertices - 0.5 for each in plt.gca().collections for path in each.get_paths()]
    assert [max(abs(wedge @ [1, 1j])) for wedge in wedges] == pytest.approx([0.4] * 3)


def test_an_argument_that_is_left_out_is_named_in_the_port():
    port = translate(f"{POINTS} + geom_col(postion = 'dodge') + coord_cartesian(clip = 'off')")
    assert not port.problems
    assert "# geom_col(): drawn without `postion`" in port.code
    assert "# coord_cartesian(): drawn without `clip`" in port.code


def test_jitter_leaves_the_stream_where_r_does(capsys):
    run("set.seed(1)\nggplot(cars, aes(speed, dist)) + geom_jitter()\nrunif(1)")
    assert capsys.readouterr().out == "[1] 0.5728534\n"


def test_a_script_goes_on_past_what_is_not_ported(capsys):
    with pytest.warns(RWarning) as caught:
        run(f"""p <- {POINTS} + coord_sf()
            q <- ggplot(unknown(cars)) + geom_point()
            p; q; ggsave("q.png", q)
            ggplot(cars, aes(speed)) + geom_point()
            1""")
    expected = ["no coord_sf()", "unknown()", "is not written", "could not draw"]
    assert all(text in str(each.message) for text, each in zip(expected, caught, strict=True))
    assert (len(plt.get_fignums()), capsys.readouterr().out) == (1, "[1] 1\n")


def test_themes_add_up_apart_from_a_plot():
    with pytest.warns(RWarning, match="not ported"):
        run(f"""theme_set(theme_economist())
            mine <- theme_bw() + theme(plot.margin = unit(1, "null"))
            mine <- mine + theme(plot.background = element_rect(fill = "red"))
            p <- {POINTS} + mine
            ggsave("a.png", width = 2, height = 1, dpi = 50)""")
    assert Image.open("a.png").getpixel((2, 2))[:3] == (255, 0, 0)


@pytest.mark.parametrize("widths", ["c(1, 1)", "c(1, 2)"])
def test_a_saved_grid_has_the_background_that_was_asked_for(widths):
    grid = f"gridExtra::arrangeGrob({POINTS}, {POINTS}, widths = {widths})"
    run(f"ggsave('grid.png', {grid}, width = 4, height = 2, dpi = 30, bg = 'red')")
    assert Image.open("grid.png").convert("RGB").getpixel((1, 58)) == (255, 0, 0)


def test_ggpairs_shows_each_groups_correlation_and_keeps_names_as_text():
    run("""d <- iris[3:5]; names(d)[1] <- "$a$"
        GGally::ggpairs(d, aes(colour = Species), lower = list(continuous = wrap("smooth")))""")
    shown = texts(plt.gcf())
    assert {"Corr: 0.963***", "setosa: 0.332*"} <= shown.keys()
    assert not shown["$a$"].get_parse_math()


def test_ggpairs_refuses_a_column_of_many_levels():
    with pytest.raises(RError, match="'Name' has 50 levels"):
        run("GGally::ggpairs(data.frame(Name = state.name, Area = state.area))")


def test_ggcorr_labels_the_lower_triangle():
    run("GGally::ggcorr(cars, label = TRUE, label_round = 2)")
    assert "0.81" in texts(plt.gcf())


@pytest.mark.parametrize(
    ("joined", "shape"),
    [("p + p", (1, 2)), ("p / p", (2, 1)), ("p + p + p + plot_layout(ncol = 2)", (2, 2))],
)
def test_patchwork_lays_out_its_plots(joined, shape):
    variables = {}
    exec(translate(f"library(patchwork); p <- {POINTS}; all <- {joined}").code, variables)
    assert variables["all_"].cells.shape == shape


def test_patchworks_tags_run_through_an_inner_row():
    variables = {}
    script = (
        f"library(patchwork); p <- {POINTS}; w <- (p | p) / p + plot_annotation(tag_levels = 'A')"
    )
    exec(translate(script).code, variables)
    row, last = variables["w"].plots
    assert [plot.labels.tag for plot in (*row.plots, last)] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("plot", "text"),
    [
        ("fviz_eig(fit, addlabels = TRUE)", "62.0%"),
        ("fviz_pca_biplot(fit)", "Dim2 (24.7%)"),
        ("fviz_pca_var(fit, col.var = 'contrib')", "UrbanPop"),
        ("fviz_contrib(fit, 'ind', top = 1)", "Florida"),
        ("fviz_cluster(hcut(scale(USArrests), 3))", "Dim1 (62.0%)"),
        ("fviz_dend(hcut(USArrests, 3))", "Ohio"),
    ],
)
def test_factoextras_plots_are_labelled(plot, text):
    run(f"library(factoextra); fit <- prcomp(USArrests, scale = TRUE); {plot}")
    assert text in texts(plt.gcf())
