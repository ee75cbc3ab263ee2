import re
import sys

import pytest

import rstyle as R
from rstyle.notebook.extension import load_ipython_extension

interactiveshell = pytest.importorskip("IPython.core.interactiveshell")
Config = pytest.importorskip("traitlets.config").Config


@pytest.fixture
def cell(capsys, monkeypatch, tmp_path):
    """Runs a cell in IPython, and gives what it printed."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = interactiveshell.InteractiveShell.instance(
        config=Config(HistoryManager={"enabled": False})
    )
    load_ipython_extension(shell)

    def run(text):
        shell.run_cell(text)
        return "".join(capsys.readouterr())

    yield run
    shell.cleanup()
    shell.clear_instance()


def test_plain_numbers_print_as_in_r_but_not_inside_containers(cell):
    assert cell("2 / 3").endswith("[1] 0.6666667\n")
    assert cell("1 < 2").endswith("[1] TRUE\n")
    assert cell("(0.5, [1])").endswith("(0.5, [1])\n")


def test_a_port_cell_shows_its_python_and_runs_it(cell):
    shown = cell("%%port\nmy.x <- c(1, 1, 2)\ntable(my.x)")
    assert "my_x = c(1, 1, 2)\nprint_(table(my_x))" in shown
    assert shown.split()[-5:] == ["my.x", "1", "2", "2", "1"]


def test_cells_share_variables_and_keep_rs_meaning(cell):
    cell("c = 3; iris = 5")
    cell("%%port\na <- 1:2; b <- a; say <- function(words) cat(words, '\\n')")
    shown = cell("%%port\nb[1] <- 0; say(w = c(a, b, c, iris))")
    assert shown.endswith("1 2 0 2 3 5 \n")
    cell("%%port\nrm(list = ls())")
    assert cell("'a' in globals(), len(c(1, 2)), 'In' in globals()").endswith("(False, 2, True)\n")


def test_a_syntax_error_needs_no_traceback(cell):
    shown = cell("%%port\nx <- )")
    assert "line 1, column 6" in shown
    assert "Traceback" not in shown


def test_a_long_value_is_shortened_but_print_is_not(cell):
    cell("from rstyle import *; Default = data('Default')")
    for value, rest in [("Default", "9,990 more rows"), ("Default.balance", "9,950 more values")]:
        shown = cell(value)
        assert rest in shown and shown.count("\n") < 20
    assert cell("print(Default)").count("\n") == 10_001


def test_frames_and_coefficient_tables_have_html_in_which_text_stays_text():
    frame = R.set_names(R.data_frame(x=["<b>&"], row_names=["<i>"]), ["<script>"])
    html = frame._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;&amp;" in html and not {"<b>", "<i>", "<script>"} & set(
        re.findall("<.*?>", html)
    )
    table = R.coef(R.summary(R.lm("dist ~ speed", R.data("cars"))))
    assert "<th>Pr(&gt;|t|)</th>" in table._repr_mimebundle_()["text/html"]


def test_an_error_shows_only_the_users_line(cell):
    cell("from rstyle import *")
    shown = cell("lm('mpg ~ wtt', data('mtcars'))")
    assert "lm('mpg ~ wtt', data('mtcars'))" in shown and "did you mean 'wt'" in shown
    assert "rstyle/" not in shown and shown.count("\n") < 8


@pytest.mark.parametrize(
    ("habit", "hint"),
    [
        ("mean(c(1, 2), na_rm=TRUE)", "TRUE is True"),
        ("y = NULL", "NULL is None"),
        ("new <- 3", "x = 1"),
        ("d$x", "d.x"),
        ("t.test(c(1, 2))", "t_test()"),
        ("read.csv('a.csv')", "read_csv()"),
        ("library(MASS)", "not needed"),
        ("d %>% head()", "pipe"),
        ("lm(y ~ x, d)", "in quotes"),
        ("lme('y ~ x')", "rstyle.extras"),
    ],
)
def test_an_r_habit_gets_its_python_spelling(cell, habit, hint):
    cell("from rstyle import *")
    assert any(line.startswith("Hint") and hint in line for line in cell(habit).splitlines())


def test_an_error_that_is_no_habit_gets_no_hint(cell):
    assert "Hint" not in cell("'d$x <- TRUE' + 1") + cell("unknown('t.test(x)')")


@pytest.mark.parametrize(("name", "advice"), [("lme", "rstyle.extras"), ("sum", "spelled sum_")])
def test_a_name_that_we_lack_says_what_to_use(name, advice):
    with pytest.raises(AttributeError, match=advice):
        getattr(R, name)
