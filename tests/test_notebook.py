import sys

import pytest

from rstyle.notebook import load_ipython_extension

interactiveshell = pytest.importorskip("IPython.core.interactiveshell")


@pytest.fixture
def cell(capsys, monkeypatch, tmp_path):
    """Runs a cell in IPython, and gives what it printed."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = interactiveshell.InteractiveShell.instance()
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
