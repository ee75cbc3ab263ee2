"""After a failure, a check goes on from the state that R is in."""

from rstyle.porter.checking.running import Outcome, run_in_python
from rstyle.porter.script import translate

RAN, FAILED = Outcome(""), Outcome("", "Error")


def outcomes(script, in_r=()):
    return list(run_in_python(translate(script), in_r=in_r))


def test_what_only_the_port_could_do_is_undone():
    script = "x <- 1:2\n{ x[1] <- 9L; y <- runif(1) }\nx\nexists('y')\nrunif(1)"
    printed = [each.output for each in outcomes(script, [RAN, FAILED])[2:]]
    assert printed == ["[1] 1 2\n", "[1] FALSE\n", outcomes("runif(1)")[0].output]


def test_a_loop_that_fails_on_both_sides_keeps_what_it_did():
    script = "x <- 0\nfor (i in 1:3) if (i < 3) x <- i else stop()\nx"
    assert outcomes(script, [RAN, FAILED])[-1].output == "[1] 2\n"


def test_a_failed_assignment_leaves_the_data_set_of_that_name():
    assert outcomes("sleep <- stop()\nnrow(sleep)")[-1].output == "[1] 20\n"


def test_a_plot_is_missed_where_it_is_reached():
    defined, called = outcomes("f <- function() madeUpPlot(1)\nf()")
    assert not defined.skipped_plots
    assert "madeUpPlot" in called.skipped_plots[0]


def test_a_script_may_add_to_a_plot_that_failed_in_r_too():
    no_limits = Outcome("", "Error: need finite 'xlim' values")
    failed, added = outcomes("plot(c(NA, NA), c(NA, NA))\npoints(1, 1)", [no_limits])
    assert failed.error
    assert not added.error


def test_a_plot_is_missed_after_the_variables_are_removed():
    *_, missed = outcomes("rm(list = ls())\nmadeUpPlot(1)")
    assert "madeUpPlot" in missed.skipped_plots[0]
