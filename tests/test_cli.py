import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rstyle
from rstyle.cli import Exit, main
from rstyle.porter.checking.rscript import find_rscript

DOCUMENT = """---
title: Lab
---

Some *prose*.

```{r setup, include=FALSE}
knitr::opts_chunk$set(echo = TRUE)
x <- 1:3
```

The mean is `r mean(x)`.

```{r, eval=FALSE}
install.packages("tree")
```

```{r}
# the end
x[-1]
```
"""


def script(text, name="lab.R"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_the_port_runs_with_plain_python(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(rstyle.__file__).parents[1]))
    name = script("\ufeffmy.x <- c(1, 1, 2)\r\ntable(my.x)\r\n")
    Path("lab.py").write_bytes(
        subprocess.check_output([sys.executable, "-m", "rstyle", "port", name])
    )
    printed = subprocess.check_output([sys.executable, "lab.py"], text=True)
    assert printed.split() == ["my.x", "1", "2", "2", "1"]


def test_a_file_is_replaced_only_by_force_and_the_script_never(capsys):
    name, kept = script("1"), Path(script("mine", "lab.py"))
    assert main(["port", name, "-o", "lab.py"]) == Exit.FAILED
    assert "--force" in capsys.readouterr().err
    assert kept.read_text() == "mine"
    assert main(["port", name, "-o", "lab.py", "--force"]) == Exit.DONE
    assert "print_(1)" in kept.read_text()
    assert main(["port", name, "-o", name, "--force"]) == Exit.FAILED
    assert Path(name).read_text() == "1"


def test_unported_lines_are_listed_with_a_status_of_their_own(capsys):
    assert (
        main(["port", script("x <- 1\ntree::tile.tree(t)\ny <- madeUp(2)")]) == Exit.PARTLY_PORTED
    )
    out, err = capsys.readouterr()
    assert "x = 1" in out
    assert "lab.R:2: not ported: tree::tile.tree is not part of rstyle" in err
    assert "lab.R:3: not ported" in err


def test_a_syntax_error_gives_its_place_and_writes_nothing(capsys):
    assert main(["port", script("x <- 1\ny <- )"), "-o", "lab.py"]) == Exit.FAILED
    assert "line 2, column 6" in capsys.readouterr().err
    assert not Path("lab.py").exists()


def test_another_encoding_must_be_named(capsys):
    Path("lab.R").write_bytes("x <- 'é'".encode("cp1252"))
    assert main(["port", "lab.R"]) == Exit.FAILED
    assert "--encoding" in capsys.readouterr().err
    assert main(["port", "lab.R", "--encoding", "cp1252"]) == Exit.DONE
    assert 'x = "é"' in capsys.readouterr().out


def test_a_document_becomes_a_notebook(capsys):
    nbformat = pytest.importorskip("nbformat")
    assert main(["port", script(DOCUMENT, "lab.Rmd")]) == Exit.DONE
    out = capsys.readouterr().out
    nbformat.validate(json.loads(out))
    assert [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(out)["cells"]] == [
        ("raw", "---\ntitle: Lab\n---"),
        ("markdown", "Some *prose*."),
        ("code", "from rstyle import *\nfrom rstyle.porter.support import show_prose"),
        ("code", "# knitr::opts_chunk$set(echo = TRUE) is not needed\nx = seq(1, 3)"),
        ("code", 'show_prose("The mean is ", mean(x), ".")'),
        ("markdown", '```r\ninstall.packages("tree")\n```'),
        ("code", "# the end\nprint_(x.r[-1])"),
    ]


def test_a_document_can_become_a_script_with_its_r_beside_it():
    assert main(["port", script(DOCUMENT, "lab.Rmd"), "-o", "lab.py", "--show-r"]) == Exit.DONE
    lines = Path("lab.py").read_text().splitlines()
    assert f"{'x = seq(1, 3)':48}# R: x <- 1:3" in lines
    assert f"{'print_(mean(x))':48}# R: mean(x)" in lines


def test_a_sourced_file_is_found_beside_the_script_and_keeps_the_line_numbers(capsys):
    Path("course").mkdir()
    script('twice <- function(x) 2 * x\n\n"unseen"\nsource("tools.R")', "course/tools.R")
    name = script('source("tools.R")\ntwice(2)\nmadeUp(1)', "course/lab.R")
    assert main(["port", name]) == Exit.PARTLY_PORTED
    out, err = capsys.readouterr()
    assert 'def twice(x):\n    return 2 * x\n\n"unseen"' in out
    assert "lab.R:1: not ported: source()" in err  # The file sources itself.
    assert "lab.R:3: not ported: madeUp()" in err


def test_rscript_is_found_where_windows_installs_it(monkeypatch, tmp_path):
    for version in ("R-4.9.0", "R-4.10.1"):
        (tmp_path / "R" / version / "bin").mkdir(parents=True)
        (tmp_path / "R" / version / "bin" / "Rscript.exe").touch()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    assert "R-4.10.1" in find_rscript()


@pytest.mark.skipif(shutil.which("Rscript") is None, reason="needs R")
def test_a_folder_is_checked_with_totals(capsys):
    Path("course").mkdir()
    script("a\n1\n", "course/d.csv")
    script('read.csv("d.csv")\nlibrary(no.such.package)', "course/a.R")
    script("x <- )", "course/b.R")
    assert main(["check", "course", "--json"]) == Exit.DISAGREES
    found = json.loads(capsys.readouterr().out)
    assert [each["verdict"] for each in found["scripts"][0]["statements"]] == ["agrees", "R fails"]
    assert "line 1" in found["scripts"][1]["error"]
    assert [found["totals"][key] for key in ("scripts", "scripts_agreeing", "statements")] == [
        2,
        1,
        1,
    ]


def test_check_without_r_says_how_to_get_it(monkeypatch, capsys):
    for variable in ("PATH", "ProgramFiles", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, "")
    assert main(["check", script("1")]) == Exit.FAILED
    assert "Install R" in capsys.readouterr().err


@pytest.mark.skipif(shutil.which("Rscript") is None, reason="needs R")
def test_check_judges_each_statement(capsys):
    text = "rnorm(2)\nplot(1:3)\nz <- fft(1)\nz\nlength(options())\n1:4 + 1:2\n"
    assert main(["check", script(text)]) == Exit.DISAGREES
    lines = capsys.readouterr().out.splitlines()
    statuses = [
        line[6:16].strip() for line in lines if line[:4].strip().isdigit() and line[4] == " "
    ]
    assert statuses[:6] == ["agrees", "agrees", "not ported", "follows", "differs", "raises"]
    assert any(line.count("[1]") == 2 and " | " in line for line in lines)
    assert [path.name for path in Path().iterdir()] == ["lab.R"]


def test_a_vignette_is_written_as_a_notebook_but_never_over_a_file(capsys):
    nbformat = pytest.importorskip("nbformat")
    assert main(["vignette", "classification", "--notebook"]) == Exit.DONE
    written = nbformat.read("classification.ipynb", as_version=4)
    nbformat.validate(written)
    assert written.cells[0].source.startswith("# Five ways")
    assert written.cells[1].source.startswith("from rstyle import *")
    Path("classification.ipynb").write_text("my work")
    assert main(["vignette", "--notebook", "classification"]) == Exit.FAILED
    assert Path("classification.ipynb").read_text() == "my work"


def test_vignettes_are_listed_and_a_wrong_name_gets_a_hint(capsys):
    assert main(["vignette"]) == Exit.DONE
    assert "classification" in capsys.readouterr().out
    assert main(["vignette", "clasification"]) == Exit.FAILED
    assert "did you mean 'classification'" in capsys.readouterr().err


def test_a_dash_means_the_screen(capsys):
    assert main(["port", str(script("1")), "-o", "-"]) == Exit.DONE
    assert "print_(1)" in capsys.readouterr().out
    assert not Path("-").exists()


def test_a_note_is_reported_but_the_port_is_whole(capsys):
    assert main(["port", str(script("mean(1, foo = 2)"))]) == Exit.DONE
    assert ":1: note: R's mean() ignores foo = 2" in capsys.readouterr().err


def test_a_tutorials_notebook_has_no_links_to_files_beside_it():
    main(["vignette", "regression", "--notebook"])
    text = Path("regression.ipynb").read_text()
    assert ".md)" not in text
    assert "rstyle vignette resampling --notebook" in text
