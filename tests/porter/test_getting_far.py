"""A port gets as far as it can, and one with no problems runs."""

from pathlib import Path

import pytest

from rstyle import RWarning
from rstyle.porter.script import translate


@pytest.mark.parametrize(
    "line",
    [
        "library(lme4)",
        "suppressWarnings(library(lme4))",
        "pacman::p_load(MASS, lme4)",
        "registerDoParallel(2)",
        'install.packages(c("a", "b"))',
        'if (!"a" %in% installed.packages()) install.packages("a")',
        'Sys.setenv(LANG = "en")',
        "fix(cars)",
        "sessionInfo()",
        "demo(graphics)",
        "knitr::opts_chunk$set(echo = c(1, max(2)))",
    ],
)
def test_setting_up_becomes_a_comment(line):
    ported = translate(line)
    assert not ported.problems
    assert ported.body.startswith("# ")


def test_a_change_of_time_zone_is_not_passed_over():
    (problem,) = translate('Sys.setenv(TZ = "Asia/Tokyo")').problems
    assert "time zone" in problem.reason


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("library(ISLR2); ncol(Credit)", "[1] 11\n"),
        ("library(MASS); ncol(Boston); library(ISLR2); ncol(Boston)", "[1] 14\n[1] 13\n"),
        ("library(MASS); Boston$a <- 1; library(ISLR2); ncol(Boston)", "[1] 15\n"),
        ('data(Boston, package = "ISLR2"); ncol(Boston); ncol(MASS::Boston)', "[1] 13\n[1] 14\n"),
        ("library(ISLR2); attach(list(a = 1)); b <- Boston; detach(); ncol(b)", "[1] 13\n"),
        ("library(ISLR2); ncol(get('Boston'))", "[1] 13\n"),
        ("library(boot); nrow(city)", "[1] 10\n"),
        ("my.cars <- cars; attach(my.cars); detach(my.cars); 1", "[1] 1\n"),
        (
            "predict.regsubsets <- function(object, ...) 0\n"
            "fit <- lm(dist ~ speed, cars); predict(fit, cars, se = TRUE)$df",
            "[1] 48\n",
        ),
    ],
)
def test_a_data_set_is_that_of_the_packages_loaded(run, script, printed):
    assert run(script) == printed


def test_an_unported_plot_warns_and_the_script_goes_on(capsys):
    ported = translate("madeUpPlot(cor(cars))\nabline(h = 1)\nlines(madeUp(1))\n1")
    assert [problem.is_plot for problem in ported.problems] == [True, True]
    with pytest.warns(RWarning, match="was not ported"):
        exec(ported.code, {})
    assert capsys.readouterr().out == "[1] 1\n"


@pytest.mark.parametrize(
    "line", ["p <- madeUpPlot(m)", "madeUpPlot(m <- 1)", "madeUpPlot(rnorm(4))"]
)
def test_a_plot_that_later_lines_depend_on_is_not_skipped(line):
    assert "raise NotImplementedError" in translate(line).body


def test_a_variable_does_not_stand_in_for_a_function_that_is_lacking():
    problems = translate("madeUp <- madeUp(1)\nmadeUp(2)\nline <- 1:3\nline(line)").problems
    assert [problem.line for problem in problems] == [1, 2, 4]


def test_a_variable_does_not_hide_a_function(run):
    script = """
    prediction <- c(0.2, 0.9, 0.4)
    prediction <- prediction(prediction, c(0, 1, 0))
    performance(prediction, "auc")@y.values[[1]]
    slot(prediction, "n.pos")[[1]]
    """
    assert run(script) == "[1] 1\n[1] 1\n"


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ('text(x = 2, y = 3, "hi")', 'text(2, 3, "hi")'),
        ('plot(x, y, type = "l")', 'plot(x, y, type="l")'),
        ("p <- predict(lm(y ~ x), new = d, se = TRUE)", "newdata=d, se_fit=True)"),
    ],
)
def test_a_generics_arguments_match_those_of_its_method(r, python):
    assert translate(r).body.endswith(python)


def test_arguments_match_a_method_that_only_running_reveals(run):
    script = "f <- function(m) predict(m, se = TRUE, newdata = cars)$df\nf(lm(dist ~ speed, cars))"
    assert run(script) == "[1] 48\n"


def test_a_function_of_a_package_that_is_lacking_is_not_taken_for_ours():
    (problem,) = translate("library(class); library(FNN); m <- knn(a, b, y)").problems
    assert "FNN" in problem.reason
    assert not translate("library(FNN); library(class); m <- knn(a, b, y)").problems


def test_a_method_that_would_never_be_called_is_refused():
    (problem,) = translate('"+.money" <- function(a, b) 0').problems
    assert "operator" in problem.reason


def test_roc_takes_the_bare_names_of_a_frames_columns(run):
    assert run("round(as.numeric(auc(roc(mtcars, am, wt))), 2)") == "[1] 0.93\n"


def test_a_workbook_is_written_and_read(run):
    script = 'write_xlsx(cars, "a.xlsx"); library(readxl); dim(read_excel("a.xlsx", n_max = 3))'
    assert run(script).endswith("[1] 3 2\n")
    assert translate('read.xlsx("a.xlsx")').problems


def test_packages_that_are_loaded_in_a_loop_count(run):
    script = 'p <- c("psych", "ISLR2"); lapply(p, library, character.only = TRUE); ncol(Boston)'
    assert run(script) == "[1] 13\n"


def test_another_packages_option_is_left_out_but_not_one_that_changes_printing(run):
    assert run("options(np.messages = FALSE, digits = 3); pi") == "[1] 3.14\n"
    assert "RError" in run('options(OutDec = ",")')


def test_a_function_that_cannot_be_ported_fails_only_when_it_is_called(run):
    printed = run("f <- function(x) { x <<- 1; x <- 2 }\n1\nf(1)")
    assert printed.startswith("[1] 1\nNotImplementedError: line 1")


def test_a_data_set_that_is_lacking_fails_only_where_it_is_used():
    ported = translate("data(madeUp)\nhead(madeUp)")
    assert [note.line for note in ported.notes] == [1]
    assert [problem.line for problem in ported.problems] == [2]


def test_load_gives_the_names_and_its_variables_hide_data_sets(run, tmp_path):
    file = repr(str(tmp_path / "saved.RData"))
    run(f"cars <- 1; save(cars, file = {file})")
    assert run(f"found <- load({file}); found; cars; nrow(women)") == '[1] "cars"\n[1] 1\n[1] 15\n'


def test_eval_never_loses_an_assignment(run):
    printed = run("f <- function() { x <- 1; eval(parse(text = 'x <- 2')); x }\nf()")
    assert printed.startswith("NotImplementedError: eval() can assign only")


def test_an_included_image_must_be_there(run, tmp_path):
    line = f"knitr::include_graphics({str(tmp_path / 'a.png')!r})"
    assert "cannot find" in run(line)
    (tmp_path / "a.png").touch()
    assert "knit_image_paths" in run(line)


def test_a_latex_table_is_shown_without_its_styles(run):
    plain = "kable(head(cars, 1), 'latex')"
    styled = f"{plain} |> kable_styling(font_size = 9) |> row_spec(0, bold = TRUE) |> landscape()"
    assert run(styled) == run(plain)
    assert "kable_styling" in " ".join(text for _, text in translate(styled).messages())


def test_a_plot_goes_without_a_style_but_not_without_its_content(run):
    assert not run("corrplot(cor(cars), shade.col = NA)")
    assert "panel" in run("xyplot(dist ~ speed, cars, panel = function(...) 1)")


def test_a_function_that_plotnine_lacks_spoils_no_other_statement(run):
    assert run("library(ggplot2); shape <- geom_sf; 1").startswith("[1] 1\n")


def test_a_file_tells_its_columns(run):
    Path("d.csv").write_text('T,"two\nlines",Gold Medals\n10,1,2\n30,3,4\n')
    script = 'd <- read.csv("d.csv"); attach(d); mean(T); detach(d); sum(d$Gold.Medal)'
    assert run(script) == "[1] 20\n[1] 6\n"


def test_a_sink_lasts_between_statements(run):
    assert run('sink("a.txt"); 1; sink(); 2') == "[1] 2\n"
    assert Path("a.txt").read_text() == "[1] 1\n"
