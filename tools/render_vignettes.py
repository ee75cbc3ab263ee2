"""Run the vignettes in a Jupyter kernel, and write each as a Markdown page with its figures.

python tools/render_vignettes.py [NAME ...]
"""

import base64
import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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
# not exist, which keeps it off the network; and warnings, without the cell's temporary path, go to
# stdout, since stderr with its progress bars and notices is left off the page.
SETUP = f"""
import sys, warnings
sys.path.insert(0, {str(ROOT)!r})
sys.argv[1:] = ["no such file"]
warnings.showwarning = lambda text, kind, *_, **__: print(f"{{kind.__name__}}: {{text}}")
%matplotlib inline
%config InlineBackend.print_figure_kwargs = {{"bbox_inches": None, "dpi": 80}}
"""
RESET = """
from tests.harness.replay import reset_session
reset_session()
%reset -f
"""


@dataclass
class Page:
    """A rendered vignette: blocks of Markdown, images by their paths, and each cell's printout."""

    name: str
    blocks: list[str] = field(default_factory=list)
    figures: dict[str, Image.Image] = field(default_factory=dict)
    printouts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        footer = (
            f"---\nMade from [{self.name}.py](../{self.name}.py), which runs as a script and opens "
            "as a notebook, by `python tools/render_vignettes.py`."
        )
        return "\n\n".join([*self.blocks, footer]) + "\n"

    def add_code(self, source: str, outputs: list[nbformat.NotebookNode]) -> None:
        self.blocks.append(f"```python\n{source}\n```")
        lines = "".join(map(_printed, outputs)).splitlines()
        self.printouts.append(printed := "\n".join(map(str.rstrip, lines)).strip("\n"))
        if printed:
            self.blocks.append(f"```text\n{printed}\n```")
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


def read(name: str) -> nbformat.NotebookNode:
    """A vignette as a notebook."""
    return jupytext.read(VIGNETTES / f"{name}.py", fmt="py:percent")


@contextmanager
def kernel() -> Iterator[NotebookClient]:
    """A kernel in an empty folder. Vignettes share one, since most of their time is imports."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(nbformat.v4.new_notebook(), kernel_name="python3", timeout=600)
        with client.setup_kernel(cwd=folder):
            _run(client, SETUP)
            yield client


def render(name: str, client: NotebookClient) -> Page:
    """Run a vignette from a fresh session."""
    _run(client, RESET)
    page = Page(name)
    for cell in read(name).cells:
        if cell.cell_type == "code":
            page.add_code(cell.source, _run(client, cell.source))
        else:
            page.blocks.append(cell.source)
    return page


def _run(client: NotebookClient, source: str) -> list[nbformat.NotebookNode]:
    client.nb.cells = [cell := nbformat.v4.new_code_cell(source)]
    return client.execute_cell(cell, 0).outputs


def _printed(output: nbformat.NotebookNode) -> str:
    if output.output_type == "stream":
        return output.text if output.name == "stdout" else ""
    return "" if "image/png" in output.data else output.data["text/plain"] + "\n"


if __name__ == "__main__":
    with kernel() as shared:
        for vignette in sys.argv[1:] or names():
            render(vignette, shared).write()
            print(f"wrote {(PAGES / vignette).relative_to(ROOT)}.md")
