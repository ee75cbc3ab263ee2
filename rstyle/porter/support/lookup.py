"""Variables and columns that are found by name when the port runs."""

from typing import Any

from rstyle.base.arguments import string
from rstyle.datasets.catalogue import entries
from rstyle.datasets.loading import data
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library
from rstyle.formulas.scope import ATTACHED
from rstyle.objects.protocol import detached
from rstyle.porter.support.values import copy_of
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import R_NAMES


def attached(name: str) -> Any:
    """What R finds for a name that is no variable: an attached frame's column, or its own value."""
    for _, frame in ATTACHED:
        if name in (columns := DataColumns(frame)):
            return copy_of(columns[name])
    if name in entries():
        return data(name)
    if python_name(name) in library():
        return library()[python_name(name)]
    raise NameError(f"object {name!r} not found")


def assign_variable(name: object, value: object, script: dict[str, Any]) -> None:
    """R's `assign`, among a script's global variables."""
    name = string(name, "x")
    spelling = python_spellings(name, script)[-1]
    script[spelling] = detached(value)
    script.setdefault(R_NAMES, {})[spelling] = name


def get_variable(name: object, script: dict[str, object]) -> Any:
    """R's `get`, from a script's global variables outwards."""
    name = string(name, "x")
    own = (script[each] for each in python_spellings(name, script) if each in script)
    found = [value for value in own if value is not library().get(python_name(name), script)]
    return detached(found[0]) if found else attached(name)
