"""The `rstyle` command."""

import argparse
import io
import os
import runpy
import sys
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from rstyle.base.atomic_write import write_text
from rstyle.errors import RError, did_you_mean
from rstyle.porter import rmarkdown
from rstyle.porter.checking.report import report
from rstyle.porter.checking.running import run_in_python, run_in_r
from rstyle.porter.checking.verdicts import Status, judge
from rstyle.porter.script import translate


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
    script = argparse.ArgumentParser(add_help=False)
    script.add_argument("script", type=Path, help="an .R or .Rmd file")
    script.add_argument("--encoding", default="utf-8", help="the file's encoding (default: utf-8)")

    port = commands.add_parser(
        "port", parents=[script], help="translate a script; .Rmd gives a notebook"
    )
    port.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here instead of to the screen"
    )
    port.add_argument("--force", action="store_true", help="replace FILE if it exists")
    port.set_defaults(run=_port)

    check = commands.add_parser(
        "check", parents=[script], help="run a script in R and its port in Python, and compare"
    )
    check.set_defaults(run=_check)

    vignette = commands.add_parser("vignette", help="run a tutorial, or list them")
    vignette.add_argument("name", nargs="?")
    vignette.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the tutorial")
    vignette.set_defaults(run=_vignette)
    return parser


def _read(options: argparse.Namespace) -> str:
    try:
        return str(options.script.read_text(encoding=options.encoding))
    except (UnicodeError, LookupError) as error:
        raise RError(
            f"{options.script} cannot be read as {options.encoding} ({error}); "
            "name its encoding, as in --encoding cp1252"
        ) from None


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in (".rmd", ".qmd")


def _port(options: argparse.Namespace) -> Exit:
    output = options.output
    if output and output.exists() and output.samefile(options.script):
        raise RError(f"{output} is the script itself; choose another name for the port")
    if output and os.path.lexists(output) and not options.force:
        raise RError(f"{output} exists; add --force to replace it")
    if _is_document(options.script):
        text, problems = rmarkdown.notebook(_read(options))
    else:
        port = translate(_read(options))
        text, problems = port.code, port.problems
    if output is None:
        # Python reads source as UTF-8, whatever the console's encoding.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        write_text(text, output)
    for problem in problems:
        first_line = problem.source.partition("\n")[0]
        place = f"{options.script}:{problem.line}"
        print(f"{place}: not ported: {problem.reason}\n    {first_line}", file=sys.stderr)
    return Exit.PARTLY_PORTED if problems else Exit.DONE


def _check(options: argparse.Namespace) -> Exit:
    text = _read(options)
    port = translate(
        rmarkdown.code_of(rmarkdown.split(text)) if _is_document(options.script) else text
    )
    os.environ["MPLBACKEND"] = "Agg"
    verdicts = judge(port, run_in_r(port.source), run_in_python(port))
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")  # Only the printout is compared, so no figure is left behind.
    print(report(verdicts))
    if unreached := sum(piece.node is not None for piece in port.pieces) - len(verdicts):
        print(f"R stopped before the last {unreached} statements")
    agrees = not unreached and all(
        verdict.status in (Status.AGREES, Status.BOTH_FAIL) for verdict in verdicts
    )
    return Exit.DONE if agrees else Exit.DISAGREES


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
    sys.argv = [str(path), *options.arguments]
    runpy.run_path(str(path), run_name="__main__")
    return Exit.DONE
