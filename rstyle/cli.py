"""The `rstyle` command."""

import argparse
import io
import os
import re
import runpy
import sys
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from rstyle.base.atomic_write import write_text
from rstyle.errors import RError, did_you_mean
from rstyle.porter import rmarkdown
from rstyle.porter.checking.report import as_json, outline, report, totals
from rstyle.porter.checking.rscript import find_rscript
from rstyle.porter.checking.scripts import Checked, check_apart, check_script, scripts_in
from rstyle.porter.reading import is_document, read_code, read_text
from rstyle.porter.script import translate
from rstyle.porter.writing.ipynb import notebook_json, percent_cells

_RELATIVE_LINK = re.compile(r"\[([^][]+)\]\((\.\./\.\./docs/)?([\w-]+)\.md[^)]*\)")


class Exit(IntEnum):
    """The command's statuses. argparse gives 2 for a mistake in its use."""

    DONE = 0
    FAILED = 1
    PARTLY_PORTED = 3
    DISAGREES = 4


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(options.run(options))
    except (RError, OSError) as error:
        print(f"rstyle: {error}", file=sys.stderr)
        return Exit.FAILED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rstyle", description="Tools for moving from R to Python."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    reading = argparse.ArgumentParser(add_help=False)
    reading.add_argument("--encoding", default="utf-8", help="the script's (default: utf-8)")

    port = commands.add_parser(
        "port", parents=[reading], help="translate a script; .Rmd gives a notebook"
    )
    port.add_argument("script", type=Path, help="an .R or .Rmd file")
    port.add_argument("--show-r", action="store_true", help="put each line of R beside its Python")
    port.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here instead of to the screen"
    )
    port.add_argument("--force", action="store_true", help="replace FILE if it exists")
    port.set_defaults(run=_port)

    check = commands.add_parser(
        "check", parents=[reading], help="run scripts in R and their ports in Python, and compare"
    )
    check.add_argument("scripts", type=Path, nargs="+", help=".R or .Rmd files, or folders of them")
    check.add_argument("--json", action="store_true", help="report every statement as JSON")
    check.set_defaults(run=_check)

    vignette = commands.add_parser("vignette", help="run a tutorial, or list them")
    vignette.add_argument("name", nargs="?")
    vignette.add_argument("arguments", nargs="*", help="passed on to the tutorial")
    vignette.add_argument("--notebook", action="store_true", help="write NAME.ipynb to work in")
    vignette.set_defaults(run=_vignette)
    return parser


def _port(options: argparse.Namespace) -> Exit:
    output = None if options.output == Path("-") else options.output
    if output and output.exists() and output.samefile(options.script):
        raise RError(f"{output} is the script itself; choose another name for the port")
    if output and os.path.lexists(output) and not options.force:
        raise RError(f"{output} exists; add --force to replace it")
    script, folder = options.script, options.script.parent
    if is_document(script) and not (output and output.suffix == ".py"):
        document = read_text(script, options.encoding)
        text, port = rmarkdown.notebook(document, folder, options.show_r)
    else:
        port = translate(read_code(script, options.encoding), folder=folder)
        text = (port.showing_r() if options.show_r else port).code
    if output is None:
        # Python reads source as UTF-8, whatever the console's encoding.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        write_text(text, output)
    for line, message in port.messages():
        print(f"{options.script}:{line}: {message}", file=sys.stderr)
    return Exit.PARTLY_PORTED if port.problems else Exit.DONE


def _check(options: argparse.Namespace) -> Exit:
    find_rscript()
    first, *others = options.scripts
    is_single = not (others or first.is_dir())
    scripts = [check_script(first, Path(), options.encoding)] if is_single else _check_all(options)
    if options.json:
        print(as_json(scripts))
    else:
        print(report(scripts[0]) if is_single else f"\n{totals(scripts)}")
    return Exit.DONE if all(script.agrees for script in scripts) else Exit.DISAGREES


def _check_all(options: argparse.Namespace) -> list[Checked]:
    """A script that is found in a folder runs in its own, where its data are likely to be."""
    runs: list[tuple[Path, Path]] = []
    for given in options.scripts:
        runs += [(p, p.parent) for p in scripts_in(given)] if given.is_dir() else [(given, Path())]
    scripts = []
    for path, folder in runs:
        scripts.append(script := check_apart(path, folder, options.encoding))
        progress = sys.stderr if options.json else sys.stdout
        print(f"{path}: {outline(script)}", file=progress, flush=True)
    return scripts


def _vignettes() -> dict[str, Path]:
    """The wheel carries them inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    paths = [*package.glob("vignettes/*.py")] or [*package.parent.glob("vignettes/*.py")]
    return {path.stem: path for path in sorted(paths) if not path.stem.startswith("_")}


def _title(path: Path) -> str:
    """The first Markdown heading."""
    headings = (
        line for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("# # ")
    )
    return next(headings, "").removeprefix("# # ")


def _where_to_find(link: re.Match[str]) -> str:
    """A notebook stands alone, so a link to a neighbouring page becomes a pointer to it."""
    text, is_in_manual, name = link.groups()
    place = f"the manual's `{name}.md`" if is_in_manual else f"`rstyle vignette {name} --notebook`"
    return f"{text} ({place})"


def _write_notebook(vignette: Path) -> Exit:
    output = Path(f"{vignette.stem}.ipynb")
    if os.path.lexists(output):
        raise RError(f"{output} exists; move it to get a fresh copy")
    text = _RELATIVE_LINK.sub(_where_to_find, vignette.read_text(encoding="utf-8"))
    write_text(notebook_json(percent_cells(text)), output)
    print(f"Wrote {output}")
    return Exit.DONE


def _vignette(options: argparse.Namespace) -> Exit:
    vignettes = _vignettes()
    if options.name is None:
        width = max(map(len, vignettes), default=0)
        for name in vignettes:
            print(f"{name:{width}}  {_title(vignettes[name])}".rstrip())
        return Exit.DONE
    path = vignettes.get(options.name.replace("-", "_"))
    if path is None:
        hint = did_you_mean(options.name, vignettes) or f"; there are {', '.join(vignettes)}"
        raise RError(f"no vignette is called {options.name!r}{hint}")
    if options.notebook:
        return _write_notebook(path)
    sys.argv = [str(path), *options.arguments]
    runpy.run_path(str(path), run_name="__main__")
    return Exit.DONE
