from pathlib import Path

import nbformat
from nbclient import NotebookClient

import rstyle


def test_a_notebook_shows_one_figure_a_page_and_starts_each_cell_afresh(monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.setenv("PYTHONPATH", str(Path(rstyle.__file__).parents[1]))
    sources = [
        "from rstyle import *\npar(mfrow=[1, 2])",
        "plot([1])\nplot([2])\nhist([1, 2])",
        "plot([1])\nplot([2])",
        "png('a.png')\nplot([1])\nclosed = dev_off()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, kernel_name="python3", timeout=300).execute()
    shown = [["image/png" in out.get("data", {}) for out in c.outputs] for c in notebook.cells]
    assert shown == [[], [True, True], [True, True], []]
    assert [path.name for path in Path().iterdir()] == ["a.png"]
