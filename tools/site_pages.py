"""The hook that gives MkDocs its pages: the README, the manual, the tutorials and the docstrings.

Pages keep their paths in the repository, so that one set of links serves both.
"""

import inspect
import re
import sys
import textwrap
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tools.write_reference import in_r, sections  # noqa: E402

SOURCES = [
    "*.md",
    "docs/*.md",
    "vignettes/*.py",
    "vignettes/pages/**/*.*",
    "tests/editors/user_*.py",
]
_SECTION = re.compile(r"(?m)^([A-Z][\w ]*)\n-{3,}\n")
_EXAMPLE = re.compile(r"(?m)^>>> .*(?:\n.+)*")


def on_config(config: MkDocsConfig) -> MkDocsConfig:
    """The order of the pages is that of the README's table."""
    manual = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    groups = [
        {
            topic.capitalize(): [
                {title: path} for title, path in re.findall(r"\[(.+?)\]\((.+?)\)", row)
            ]
        }
        for topic, row in re.findall(r"(?m)^\| (.+?) \| (\[.+) \|$", manual)
    ]
    functions = [{title: _path(title)} for title in sections()]
    config.nav = [{"Home": "README.md"}, *groups, {"Functions": functions}]
    return config


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """The theme's own files, and ours in place of those that MkDocs found in docs/."""
    paths = [path.relative_to(ROOT).as_posix() for each in SOURCES for path in ROOT.glob(each)]
    pages = [File(path, str(ROOT), config.site_dir, config.use_directory_urls) for path in paths]
    for title, members in sections().items():
        text = "\n\n".join([f"# {title}", *(_entry(*member) for member in members.items())])
        pages.append(File.generated(config, _path(title), content=text))
    return Files([*(file for file in files if file.src_dir != config.docs_dir), *pages])


def _path(title: str) -> str:
    return f"functions/{re.sub(r'[^a-z]+', '-', title.lower())}.md"


def _entry(name: str, value: object) -> str:
    spelling = in_r(name, value)
    heading = f"## `{name}`" + f" (R: `{spelling}`)" * (spelling not in ("", name))
    blocks = [heading]
    if inspect.isfunction(value):
        blocks.append(f"```python\n{_signature(name, value)}\n```")
    summary, *parts = _SECTION.split(inspect.getdoc(value) or "")
    blocks.append(_prose(summary))
    for title, body in zip(parts[::2], parts[1::2]):
        blocks += [f"**{title}**", _prose(body) if ">>>" in body else _definitions(body)]
    return "\n\n".join(blocks)


def _signature(name: str, function: object) -> str:
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    text = name + re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))
    return textwrap.fill(text, 72, subsequent_indent="    ")


def _prose(text: str) -> str:
    """Text whose examples are blocks of code, and in which nothing else is taken for markup."""
    pieces, examples = _EXAMPLE.split(text), _EXAMPLE.findall(text)
    code = [f"\n```pycon\n{each.replace('<BLANKLINE>', '')}\n```\n" for each in examples]
    return "".join(_escaped(piece) + block for piece, block in zip(pieces, [*code, ""]))


def _definitions(text: str) -> str:
    """numpydoc's entries, each a line with its description indented below, as a list."""
    entries = re.findall(r"(?m)^(\S.*)((?:\n(?: .*|(?=\n )))*)", text)
    return "\n\n".join(
        f"`{term}`\n: {_escaped(' '.join(meaning.split()))}" if meaning else _escaped(term)
        for term, meaning in entries
    )


def _escaped(text: str) -> str:
    special = {"<": "&lt;", "*": r"\*", "[": r"\["}
    return re.sub(r"(`.*?`)|[<*\[]", lambda found: found[1] or special[found[0]], text)
