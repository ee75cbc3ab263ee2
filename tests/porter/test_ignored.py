"""What R passes over in silence: a port does too, unless that would hide a mistake."""

import json
from importlib import resources

import pytest

from rstyle.porter.analysis import library
from rstyle.porter.script import translate
from rstyle.results import Result

FIT = "fit <- lm(dist ~ speed, cars)\n"


def recorded(name):
    return json.loads((resources.files("rstyle.porter.recorded") / f"{name}.json").read_text())


def result_classes(kind=Result):
    return {kind.__name__: kind}.items() | {
        pair for derived in kind.__subclasses__() for pair in result_classes(derived)
    }


@pytest.mark.parametrize(
    ("line", "python"),
    [
        ("model.matrix(y ~ x, d, nvmax = 3)", 'model_matrix("y ~ x", d)'),
        ("predict(lda(y ~ x), d, type = 'response')", 'predict(lda("y ~ x"), d)'),
        ("predict(lm(y ~ x), d, conf.level = 0.95)", 'predict(lm("y ~ x"), d)'),
        ("hist(x, xlabel = 'a')", "hist(x)"),
    ],
)
def test_an_argument_that_r_ignores_is_left_out_with_a_note(line, python):
    ported = translate(line)
    assert python in ported.body
    assert "  # R's" in ported.body
    assert not ported.problems
    assert [message for _, message in ported.messages() if "ignores" in message]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("svm(y ~ x, gamme = 1)", "'gamma' was probably meant"),
        ("prcomp(d, cor = TRUE)", "'scale"),
        ("predict(lm(y ~ x), d, conf.level = 0.9)", "'level' was probably meant"),
        ("glmnet(x, y, subset = train)", "has no effect"),
        ("mean(x, extra = runif(1))", "may still run"),
        ("summary(lm(y ~ x), symbolic.cor = TRUE)", "not an argument"),
        ("cv.tree(t, best = 3)", "not an argument"),
    ],
)
def test_a_mistake_or_an_argument_that_r_uses_is_refused(line, reason):
    (problem,) = translate(line).problems
    assert reason in problem.reason


def test_the_method_may_be_known_only_when_the_port_runs(run):
    script = """
        first <- function(m) predict(m, mtcars[1, ], type = "response")
        first(lda(am ~ wt, mtcars))$class
        round(first(glm(am ~ wt, binomial, mtcars)), 2)
    """
    assert run(script).split() == ["[1]", "1", "Levels:", "0", "1", "Mazda", "RX4", "0.82"]


def test_data_in_place_of_newdata_passes_only_if_they_are_the_fits_own(run):
    assert run(FIT + "length(predict(fit, data = cars))") == "[1] 50\n"
    assert "no argument 'data'" in run(FIT + "predict(fit, data = cars[50:1, ])")
    assert "no argument 'data'" in run(FIT + "predict(fit, data = cars[1:5, ])")


def test_the_call_shows_an_ignored_argument_where_r_does(run):
    printed = run("lda(am ~ wt, mtcars, subset = 1:30, family = binomial)$call")
    assert printed == "lda(formula = am ~ wt, data = mtcars, family = binomial, subset = 1:30)\n"


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("fit$r.squared", "NULL\n"),
        ("which.max(summary(fit)$adjr2)", "integer(0)\n"),
        ("cars$Speed * 2", "numeric(0)\n"),
        ("is.null(fit$nothing); is.null(cars$sp)", "[1] TRUE\n[1] FALSE\n"),
    ],
)
def test_a_null_that_shows_is_given(run, line, printed):
    assert run(FIT + line) == printed


@pytest.mark.parametrize(
    "line", ["sum(cars$Speed)", "x <- fit$r.squared; c(1, x)", "is.null(density(1:3)$nothing)"]
)
def test_a_null_that_would_vanish_or_that_r_may_not_give_raises(run, line):
    assert run(FIT + line).startswith("NoSuchName")


def test_the_records_name_classes_that_exist():
    forms = {key.partition("/")[2] for key in recorded("dots")["reached"]}
    named = (forms - {"", "formula", "Table"}) | recorded("components").keys()
    assert named <= dict(result_classes()).keys()


def test_the_record_names_functions_that_exist():
    assert all(library.function(key.partition("/")[0]) for key in recorded("dots")["reached"])


def test_an_argument_that_rstyle_takes_is_kept():
    assert translate("svm(y ~ x, d, decision.values = TRUE)").notes == ()


def test_a_files_heading_tells_which_names_are_abbreviated(run, tmp_path):
    (file := tmp_path / "bids.csv").write_text("Bid Amount ($),n\n3,1\n")
    assert run(f"d <- read.csv({str(file)!r}); d$Bid.Amount + d$n; d$N") == "[1] 4\nNULL\n"


@pytest.mark.parametrize(
    ("line", "python"), [("plot(x, t = 'b')", "type="), ("text(1, 1, lab = 'a')", "labels=")]
)
def test_a_drawing_functions_arguments_are_abbreviated_as_in_r(line, python):
    assert python in translate(f"x <- 1:2; {line}").body
