import pytest
from matplotlib import pyplot as plt

import rstyle as R
from rstyle import extras as X
from rstyle.ggplot import ggcoef_model

cars = R.data("cars")
iris = R.data("iris")
mtcars = R.data("mtcars")


def test_plots_go_into_the_cells_of_a_layout():
    script = """library(ggplot2); library(grid)
    p <- ggplot(cars, aes(speed, dist, colour = dist)) + geom_point()
    p <- p + viridis::scale_color_viridis()
    grid.newpage(); pushViewport(viewport(layout = grid.layout(2, 2)))
    print(p, vp = viewport(layout.pos.row = 1, layout.pos.col = 2))"""
    exec(R.port(script), {})
    (axes,) = plt.gcf().axes
    assert axes.get_position().bounds == pytest.approx((0.5, 0.5, 0.5, 0.5))


def test_a_heat_map_has_a_panel_for_its_key():
    X.heatmap_2(R.head(iris.r[:, 1:4]), key=False)
    without = len(plt.gcf().axes)
    X.heatmap_2(R.head(iris.r[:, 1:4]))
    assert len(plt.gcf().axes) == without + 1


@pytest.mark.parametrize(
    ("draw", "panels"),
    [
        (lambda: X.multi_hist(cars), 2),
        (lambda: X.lag_plot(R.data("lh"), 4), 4),
        (lambda: R.qqPlot(mtcars.mpg, groups=mtcars.cyl), 3),
    ],
)
def test_a_page_has_its_panels_and_restores_the_layout(draw, panels):
    draw()
    assert sum(axes.has_data() for axes in plt.gcf().axes) == panels
    assert list(R.par("mfrow")) == [1, 1]


def test_a_balloon_plot_writes_cells_and_totals():
    X.balloonplot(R.matrix(R.c(1, 2, 4, 8), 2))
    assert {"1", "2", "4", "8", "3", "12", "5", "10"} <= {t.get_text() for t in plt.gca().texts}


def test_a_coefficient_plot_has_the_intervals():
    fit = R.lm("mpg ~ wt + hp", mtcars)
    drawn = ggcoef_model(fit, conf_level=0.9).data[["conf_low", "conf_high"]]
    assert drawn.to_numpy() == pytest.approx(R.confint(fit, level=0.9).values[1:])
