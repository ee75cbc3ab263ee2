"""Run the vignettes in a Jupyter kernel, and write each as a Markdown page with its figures.

python tools/render_vignettes.py [NAME ...]
"""

import base64
import io
import shutil
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
VIGNETTES = ROOT / "vignettes"
PAGES = VIGNETTES / "pages"

# A page must come out the same everywhere. So a vignette that takes a file is given one that does
# not exist, which keeps it off the network; warnings leave out the cell's temporary path; and
# there are no progress bars.
SETUP = f"""
import os, sys, warnings
os.environ["TQDM_DISABLE"] = "1"
sys.path.insert(0, {str(ROOT)!r})
sys.argv[1:] = ["no such file"]
warnings.formatwarning = lambda text, kind, *_, **__: f"{{kind.__name__}}: {{text}}\\n"
sys.stderr = sys.stdout
%matplotlib inline
%config InlineBackend.print_figure_kwargs = {{"bbox_inches": None, "dpi": 80}}
"""


@dataclass
class Page:
    """A rendered vignette: blocks of Markdown, and images by their paths from the page."""

    name: str
    blocks: list[str] = field(default_factory=list)
    figures: dict[str, Image.Image] = field(default_factory=dict)

    @property
    def text(self) -> str:
        footer = (
            f"---\nMade from [{self.name}.py](../{self.name}.py), which runs as a script and opens "
            "as a notebook, by `python tools/render_vignettes.py`."
        )
        return "\n\n".join([*self.blocks, footer]) + "\n"

    def add_code(self, source: str, outputs: list[nbformat.NotebookNode]) -> None:
        self.blocks.append(f"```python\n{source}\n```")
        if printed := "".join(map(_printed, outputs)).strip("\n"):
            lines = "\n".join(line.rstrip() for line in printed.splitlines())
            self.blocks.append(f"```text\n{lines}\n```")
        for output in outputs:
            if encoded := output.get("data", {}).get("image/png"):
                number = len(self.figures) + 1
                path = f"{self.name}/figure-{number}.png"
                self.figures[path] = Image.open(io.BytesIO(base64.b64decode(encoded))).convert(
                    "RGB"
                )
                self.blocks.append(f"![Figure {number}]({path})")

    def write(self) -> None:
        shutil.rmtree(PAGES / self.name, ignore_errors=True)
        (PAGES / self.name).mkdir(parents=True)
        (PAGES / f"{self.name}.md").write_text(self.text, encoding="utf-8", newline="\n")
        for path, image in self.figures.items():
            image.quantize(128, dither=Image.Dither.NONE).save(PAGES / path, optimize=True)


def names() -> list[str]:
    """Every vignette."""
    return sorted(path.stem for path in VIGNETTES.glob("*.py"))


def render(name: str) -> Page:
    """Run a vignette as a notebook, in an empty folder."""
    notebook = jupytext.read(VIGNETTES / f"{name}.py", fmt="py:percent")
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SETUP))
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, kernel_name="python3", timeout=600, resources=resources).execute()
    page = Page(name)
    for cell in notebook.cells[1:]:
        if cell.cell_type == "code":
            page.add_code(cell.source, cell.outputs)
        else:
            page.blocks.append(cell.source)
    return page


def _printed(output: nbformat.NotebookNode) -> str:
    if output.output_type == "stream":
        return output.text
    return "" if "image/png" in output.data else output.data["text/plain"] + "\n"


if __name__ == "__main__":
    for vignette in sys.argv[1:] or names():
        render(vignette).write()
        print(f"wrote {(PAGES / vignette).relative_to(ROOT)}.md")
