import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rstyle
from rstyle.cli import Exit, main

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
    assert main(["port", script("x <- 1\nlibrary(tree)\ny <<- 2")]) == Exit.PARTLY_PORTED
    out, err = capsys.readouterr()
    assert "x = 1" in out
    assert "lab.R:2: not ported: rstyle has nothing of the package tree" in err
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
    assert main(["port", script(DOCUMENT, "lab.Rmd")]) == Exit.PARTLY_PORTED
    out, err = capsys.readouterr()
    nbformat.validate(json.loads(out))
    assert [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(out)["cells"]] == [
        ("raw", "---\ntitle: Lab\n---"),
        ("markdown", "Some *prose*."),
        ("code", "from rstyle import *"),
        ("code", "# knitr::opts_chunk$set(echo = TRUE)\nx = seq(1, 3)"),
        ("markdown", 'The mean is `r mean(x)`.\n\n```r\ninstall.packages("tree")\n```'),
        ("code", "# the end\nprint_(x.r[-1])"),
    ]
    assert "lab.Rmd:12: not ported" in err


def test_check_without_r_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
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


def test_vignettes_are_listed_and_a_wrong_name_gets_a_hint(capsys):
    assert main(["vignette"]) == Exit.DONE
    assert "classification" in capsys.readouterr().out
    assert main(["vignette", "clasification"]) == Exit.FAILED
    assert "did you mean 'classification'" in capsys.readouterr().err
