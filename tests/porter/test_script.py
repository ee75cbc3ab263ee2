import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, port
from rstyle.porter.script import translate
from rstyle.porter.writing.wrapping import WIDTH
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import quote_name, quote_string
from tests.syntax.strategies import expressions, token_soup


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("x <- c(1, 2); y <- x[-1]", "x = c(1, 2)\ny = x.r[-1]"),
        ("y <- X[-idx, ]", "y = X.r[-idx, :]"),
        ("y <- d[1:n, , drop = FALSE]", "y = d.r(drop=False)[1:n, :]"),
        ("y <- -1:3", "y = seq(-1, 3)"),
        ("x <- 1:3; y <- x > 1 & !x == 2", "x = seq(1, 3)\ny = (x > 1) & ~(x == 2)"),
        ("x <- seq(0, 1, len = 5)", "x = seq(0, 1, length_out=5)"),
        ("fit <- lm(data = d, y~x)", 'fit = lm("y ~ x", data=d)'),
        ("fit <- lm(y~x, d, subset = x<2)", 'fit = lm("y ~ x", d, subset="x < 2")'),
        ("barplot(x, sub = s, names = n)", "barplot(x, sub=s, names_arg=n)"),
        ("y <- sapply(x, mean, s = 1)", "y = sapply(x, matching(mean), s=1)"),
        ("names(x) <- v", "x = set_names(x, v)"),
        ("n <- nrow(iris)", 'iris = data("iris")\nn = nrow(iris)'),
        ("n <- d$size + d$x", 'n = d["size"] + d.x'),
        (
            "tab <- table(a, b); acc <- sum(diag(tab))/sum(tab)",
            "tab = table(a, b)\nacc = sum_(diag(tab)) / sum_(tab)",
        ),
        ("f <- function(x, k = 2) x * k", "def f(x, k=2):\n    return x * k"),
        ("m <- replicate(5, mean(rnorm(3)))", "m = replicate(5, lambda: mean(rnorm(3)))"),
        ("a <- 1:2; b <- a", "a = seq(1, 2)\nb = a"),
        ("a <- 1:2; b <- a; b[1] <- 0", "a = seq(1, 2)\nb = copy_of(a)\nb.r[1] = 0"),
        ("len <- 2; type <- len", "len_ = 2\ntype_ = len_"),
        (
            "attach(cars); m <- mean(dist)",
            'cars = data("cars")\nattach(cars)\ndist = cars.dist\nm = mean(dist)',
        ),
        ("title(expression(mu^2))", 'title(expression("mu^2"))'),
        ("title(bquote(n == .(a + 1)))", 'title(bquote("n == .(value1)", {"value1": a + 1}))'),
        ("plot(x, y); summary(x)", "plot(x, y)\nprint_(summary(x))"),
    ],
)
def test_the_port_is_what_a_person_would_write(r, python):
    assert translate(r).body == python


def test_comments_and_blank_lines_are_kept():
    script = (
        "# one\nx <- c(1, # two\n  2)  # three\n\nif (x[1]) {\n  # four\n  y <- 1\n\n"
        "  y <- 2 # five\n}\n# six\n"
    )
    assert translate(script).body == (
        "# one\n# two\nx = c(1, 2)  # three\n\nif x.r[1]:\n    # four\n    y = 1\n\n"
        "    y = 2  # five\n# six"
    )


def test_long_lines_are_wrapped():
    code = port(f"x <- c({', '.join(map(str, range(200)))})")
    assert max(map(len, code.splitlines())) <= WIDTH
    assert ast.unparse(ast.parse(code)).endswith("198, 199)")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("VGAM::vglm(d)", "package VGAM"),
        ("psych::alpha(d)", "psych::alpha"),
        ("Hmisc::aregImpute(d)", "Hmisc::aregImpute"),
        ('setClass("A")', "S4"),
        ("sys.function()", "sys.function()"),
        ("lm(y ~ te(x))", "te()"),
        ("sd(1, weights = 2)", "'weights' is not an argument"),
        ("body(x) <- 'a'", "`body<-`"),
        ("survival::survexp.us", "not bundled"),
    ],
)
def test_what_cannot_be_ported_stays_marked_and_raises_only_if_reached(run, line, reason):
    script = f"f <- function(go) {{\n  if (go)\n    {line}\n  1\n}}\nf(FALSE)\nf(TRUE)"
    ported = translate(script)
    (problem,) = ported.problems
    assert (problem.line, problem.source) == (3, line)
    assert reason in problem.reason
    assert f"# NOT PORTED: {line}" in ported.code
    assert run(script).startswith("[1] 1\nNotImplementedError: line 3")


def test_an_unported_line_is_not_caught_as_an_error_of_rs(run):
    assert "NotImplementedError" in run("tryCatch(madeUp(1), error = function(e) 0)")


def test_an_argument_that_r_would_draw_later_is_not_guessed():
    script = "f <- function(x) { noise <- rnorm(1); x + noise }\nf(runif(1))"
    assert not translate(script).problems
    assert "random numbers" in translate("set.seed(1)\n" + script).problems[0].reason


@pytest.mark.parametrize(
    ("packages", "columns"), [(("MASS", "ISLR2"), 13), (("ISLR2", "MASS"), 14)]
)
def test_the_package_loaded_last_decides_which_boston_is_meant(run, packages, columns):
    script = "".join(f"library({name})\n" for name in packages) + "ncol(Boston)"
    assert run(script) == f"[1] {columns}\n"


def test_an_undefined_name_does_not_find_pythons_builtin(run):
    assert run("x <- id").startswith("NameError")


def test_porting_runs_nothing(tmp_path):
    port('write.csv(cars, "cars.csv"); file.create("made")')
    assert not list(tmp_path.iterdir())


@given(st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]), min_size=1))
def test_text_never_becomes_code(text):
    one_line = text.replace("\n", " ")
    script = (
        f"#{one_line}\nx <- {quote_string(text)} #{one_line}\n"
        f"y <- list({quote_name('a' + text)} = 1)${quote_name('a' + text)}\n"
        f"madeUp({quote_string(text)}, #{one_line}\n1)"
    )
    _, string, component, refusal = ast.parse(port(script).encode()).body
    assert string.value.value == text
    assert [node.func.id for node in ast.walk(component) if isinstance(node, ast.Call)] == ["list_"]
    assert isinstance(refusal.exc.args[0], ast.Constant)


def test_a_comment_cannot_set_the_files_encoding():
    code = port("# coding: utf-7\n# +AAo-print(1)")
    assert len(ast.parse(code.encode()).body) == 1


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@given(st.lists(expressions, max_size=4))
def test_any_r_ports_to_valid_python(nodes):
    compile(port("\n".join(map(deparse, nodes))), "<port>", "exec")


@given(token_soup)
def test_anything_else_is_refused_clearly(text):
    try:
        code = port(text)
    except RError as error:
        assert "line" in str(error)
    else:
        compile(code, "<port>", "exec")


@pytest.mark.parametrize("text", ["(" * 10_000 + "1" + ")" * 10_000, "x" + "[1]" * 10_000])
def test_deep_nesting_is_refused(text):
    with pytest.raises(RError, match="nested"):
        port(text)


def test_more_loops_than_python_can_nest_are_marked():
    (problem,) = translate("for (i in x) " * 30 + "1").problems
    assert "nested" in problem.reason


def test_a_very_long_sum_is_marked_but_a_formula_of_any_length_ports():
    terms = " + ".join(f"x{i}" for i in range(3000))
    assert "more than 100 operations" in translate(f"y <- {terms}").problems[0].reason
    assert translate(f"fit <- lm(y ~ {terms})").body.count(" + ") == 2999


@pytest.mark.parametrize("name", ["divide_by", "extract2", "is", "multiply_by", "raise_to_power"])
def test_a_scripts_own_function_hides_an_alias(run, name):
    assert run(f"{name} <- function(a, b) a - b; {name}(2, 10)") == "[1] -8\n"


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("2 %>% raise_to_power(3) %>% multiply_by(1 + 2) %>% divide_by(4)", "6"),
        ("cars %>% extract2(1) %>% max()", "25"),
        ("cars %>% use_series(dist) %>% max()", "120"),
        ("library(dplyr); max(mutate(cars, z = (dist + 1) %>% multiply_by(2))$z)", "242"),
        ('as(2.7, "integer")', "2"),
        ('c(is(1L, "numeric"), is(list(), "list"), is(cars, "list"))', " TRUE  TRUE FALSE"),
    ],
)
def test_an_alias_does_what_it_stands_for(run, script, printed):
    assert run(f"library(magrittr); {script}") == f"[1] {printed}\n"


def test_a_parameter_after_the_dots_is_not_abbreviated(run):
    script = "f <- function(x, ..., scale = 1) x * scale; sapply(1:2, f, s = 5)"
    assert run(script) == "[1] 1 2\n"


def test_a_component_named_call_can_be_assigned_to(run):
    script = """
    d <- data.frame(call = c(1, 2)); d$call[[2]] <- 5
    x <- list(call = list(a = 1)); x$call$a <- 2
    c(d$call, x$call$a)
    """
    assert run(script) == "[1] 1 5 2\n"


def test_a_part_of_a_call_is_null_only_if_it_is_absent(run):
    fit = "fit <- lm(dist ~ speed, cars); kept <- fit$call; "
    asked = "c(is.null(fit$call$data), is.null(fit$call[['data']]), is.null(fit$call$subset))"
    assert run(fit + asked) == "[1] FALSE FALSE  TRUE\n"
    assert run(fit + "is.null(kept$data)").startswith("RError")


@pytest.mark.parametrize("name", ["S", "ar", "t", "sum"])
def test_a_loop_reads_its_own_variable_that_has_a_functions_name(name, capsys):
    exec(port(f"for (i in 1:3) {{ if (i > 1) cat({name} + 1); {name} <- i }}"), {})
    assert capsys.readouterr().out == "23"
