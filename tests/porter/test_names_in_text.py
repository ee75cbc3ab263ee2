"""Code that finds, removes or assigns a variable by its name does so where R would."""

import pytest


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ('x <- 1; exists("x", cars)', "FALSE"),
        ('exists("speed", cars)', "TRUE"),
        ('exists("sum", where = list(a = 1))', "FALSE"),
        ('e <- new.env(parent = emptyenv()); exists("sum", envir = e)', "FALSE"),
        ('e <- new.env(parent = emptyenv()); e$a <- 1; exists("a", envir = e)', "TRUE"),
        ('e <- new.env(); exists("sum", envir = e)', "TRUE"),
        ('e <- new.env(); x <- 1; exists("x", envir = e)', "TRUE"),
        ('e <- new.env(); x <- 1; exists("x", envir = e, inherits = FALSE)', "FALSE"),
        ('e <- new.env(); f <- function(key) exists(key, envir = e); f("key")', "FALSE"),
    ],
)
def test_exists_looks_only_where_it_is_told(run, script, answer):
    assert run(script) == f"[1] {answer}\n"


def test_get_does_not_look_beyond_a_list(run):
    assert run('x <- 1; get("x", list(a = 1))') == "NameError: object 'x' not found"


@pytest.mark.parametrize("code", ["x <<- 5", "5 ->> x", "assign('x', 5)", "rm(x)"])
def test_eval_in_a_function_refuses_a_change_that_would_be_lost(run, code):
    script = f'x <- 1; f <- function() eval(parse(text = "{code}")); f()'
    assert "eval() can assign only at top level" in run(script)


@pytest.mark.parametrize("body", ["rm(x, pos = 1)", "rm(x, inherits = TRUE)", "rm(y); exists('y')"])
def test_rm_in_a_function_is_left_out_only_if_nothing_could_tell(run, body):
    assert "not ported" in run(f"x <- 1; f <- function(y) {{ {body} }}; f(1)")
