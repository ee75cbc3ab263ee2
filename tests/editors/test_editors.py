"""What an editor, `help()` and a type checker see of the public names."""

import builtins
import doctest
import inspect
import os
import pydoc
import runpy
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import rstyle

ROOT = Path(__file__).resolve().parents[2]
USER_SCRIPT = Path(__file__).with_name("user_script.py")
PUBLIC = {name: getattr(rstyle, name) for name in rstyle.__all__}
FUNCTIONS = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}


@pytest.fixture(scope="module", params=["from rstyle import *\n", "import rstyle\nrstyle."])
def completions(request, tmp_path_factory):
    """What jedi offers at the end of a script. It reads the files and runs none of them."""
    jedi.settings.cache_directory = tmp_path_factory.mktemp("jedi")
    script = jedi.Script(
        request.param, project=jedi.Project(ROOT), environment=jedi.InterpreterEnvironment()
    )
    return {each.name: each for each in script.complete()}


def named_arguments(function):
    arguments = inspect.signature(function).parameters.values()
    return {
        each.name for each in arguments if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }


def shown_arguments(completion):
    return {each.name for form in completion.get_signatures() for each in form.params}


def run_python(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False
    )


def test_every_name_is_completed(completions):
    assert PUBLIC.keys() - completions.keys() == set()


def test_an_editor_shows_every_argument(completions):
    hidden = {
        name: missing
        for name, function in FUNCTIONS.items()
        if (missing := named_arguments(function) - shown_arguments(completions[name]))
    }
    assert hidden == {}


def test_an_editor_shows_every_docstring(completions):
    def shown(name):
        return any(">>>" in each.docstring() for each in completions[name].infer())

    assert [name for name in FUNCTIONS if not shown(name)] == []


def test_help_shows_the_signature_and_the_docstring():
    for name, function in FUNCTIONS.items():
        page = pydoc.plain(pydoc.render_doc(function))
        assert f"{function.__name__}(" in page and "(...)\n" not in page, name
        assert inspect.getdoc(function).splitlines()[0] in page, name


def test_every_function_has_an_example():
    examples = doctest.DocTestParser().get_examples
    assert [name for name, value in FUNCTIONS.items() if not examples(value.__doc__ or "")] == []


def test_the_star_import_shadows_no_builtin():
    assert PUBLIC.keys() & vars(builtins).keys() == set()


def test_the_star_import_loads_no_slow_library():
    loaded = run_python(
        "-c", "from rstyle import *; import sys; print(*sys.modules)"
    ).stdout.split()
    assert "rstyle" in loaded
    assert {"numba", "matplotlib", "statsmodels", "scipy.stats"} & set(loaded) == set()


def test_a_users_script_runs():
    assert 0 < runpy.run_path(str(USER_SCRIPT))["error"] < 30


def test_a_users_script_passes_mypy():
    # As for an installed package, mypy reads rstyle's types and reports on the script alone.
    options = ["--follow-imports=silent", f"--cache-dir={os.devnull}"]
    checked = run_python("-m", "mypy", *options, str(USER_SCRIPT))
    assert checked.returncode == 0, checked.stdout + checked.stderr
