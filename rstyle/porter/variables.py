"""A script's own variables, as R's `ls`, `rm` and `exists` see them."""

import sys
from types import ModuleType
from typing import Any

from rstyle.base import c, grep, sort
from rstyle.base import mode as mode_of
from rstyle.base.arguments import string
from rstyle.call_stack import user_globals
from rstyle.errors import warn
from rstyle.files.rds.save_load import save_workspace
from rstyle.files.streams import Connection
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library
from rstyle.formulas.scope import ATTACHED
from rstyle.objects import Vector
from rstyle.objects.storage import text_array
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import R_NAMES
from rstyle.topics import OWN_IMPORTS
from rstyle.typing import VectorLike

_PORTS_IMPORT = (
    "rstyle",
    "rstyle.porter.support",
    "rstyle.porter.evaluation",
    *OWN_IMPORTS,
    "rstyle.ggplot",
    "plotnine",
)


def own_names(script: dict[str, Any]) -> list[str]:
    """The names that the script assigned, rather than imported or was given by IPython."""
    shell = script["get_ipython"]() if "get_ipython" in script else None
    hidden = getattr(shell, "user_ns_hidden", {})
    return [
        name
        for name, value in script.items()
        if not (name.startswith("__") or name in hidden or _is_imported(name, value))
    ]


def _is_imported(name: str, value: object) -> bool:
    modules = (sys.modules[each] for each in _PORTS_IMPORT if each in sys.modules)
    is_ours = any(vars(module).get(name, module) is value for module in modules)
    return is_ours or isinstance(value, ModuleType)


def ls(*, all_names: bool = False, pattern: str = "") -> Vector:
    """The names of the script's variables that match; hidden ones start with a dot in R.

    >>> weight = 70
    >>> is_element(c("weight", "mean"), ls())
    [1]  TRUE FALSE
    """
    script = user_globals()
    spelled = script.get(R_NAMES, {})
    names = [spelled.get(name, name) for name in own_names(script)]
    names = [name for name in names if all_names or name[0] not in "._"]
    return sort(grep(pattern, Vector(text_array(names)), value=True))


def save_image(
    file: Connection = ".RData", version: int | None = None, *, compress: bool | str = True
) -> None:
    """Write the script's variables and the random stream, for `load`, here or in R.

    Parameters
    ----------
    file, version, compress
        As for `save`.

    Returns
    -------
    None
        A variable that is not data, such as a fit or a function, is left out with a warning.

    Examples
    --------
    >>> weight = 70
    >>> suppressWarnings(lambda: save_image("work.RData"))
    >>> load("work.RData").weight
    [1] 70
    """
    script = user_globals()
    spelled = script.get(R_NAMES, {})
    names = (name for name in own_names(script) if not name.startswith("_"))
    save_workspace(
        {spelled.get(name, name): script[name] for name in names}, file, version, compress
    )


def rm(*names: str, list: VectorLike | None = None) -> None:
    """Remove the script's variables of these names. A name that hid one of rstyle's is its again.

    >>> t = 3
    >>> rm("t")
    >>> t(c(1, 2))
         [,1] [,2]
    [1,]    1    2
    """
    script = user_globals()
    own, ours = set(own_names(script)), library()
    for name in c(*names, list):
        spelling = next((each for each in python_spellings(name, script) if each in own), None)
        if spelling is None:
            warn(f"object {name!r} not found")
        elif spelling in ours:
            script[spelling] = ours[spelling]
        else:
            script.pop(spelling, None)


def exists(x: str, *, mode: str = "any", inherits: bool = True) -> bool:
    """Whether the script, an attached frame or rstyle has something of this name and `mode`.

    Without `inherits`, only the script's own variables count.

    >>> exists("mean"), exists("mean", mode="numeric"), exists("no such thing")
    (True, False, False)
    """
    x, mode, script = string(x, "x"), string(mode, "mode"), user_globals()
    visible = script if inherits else own_names(script)
    found = [script[spelling] for spelling in python_spellings(x, script) if spelling in visible]
    if inherits:
        found += [columns[x] for _, frame in ATTACHED if x in (columns := DataColumns(frame))]
        found += [library()[python_name(x)]] if python_name(x) in library() else []
    wanted = "numeric" if mode in ("integer", "double") else mode
    return any(wanted == "any" or mode_of(value) == wanted for value in found)
