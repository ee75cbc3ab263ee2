"""`readRDS`, `saveRDS`, `load` and `save`."""

from collections.abc import Mapping, MutableMapping

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.files.rds.from_r import Value, from_r, valid_texts
from rstyle.files.rds.nodes import Node, Type
from rstyle.files.rds.serialize import serialize
from rstyle.files.rds.to_r import to_r
from rstyle.files.rds.unserialize import unserialize
from rstyle.files.streams import Connection, binary_output, read_bytes
from rstyle.numerics.random.stream import stream
from rstyle.objects import NA, RList, Vector
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import python_name

_COMPRESSIONS = {"gzip": "gz", "bzip2": "bz2", "xz": "xz", "zstd": "zst"}


def readRDS(file: Connection) -> Value:
    """Read the one object that `saveRDS` wrote, here or in R. No R code is run.

    Parameters
    ----------
    file : path, URL or open binary file

    Returns
    -------
    Frame, Vector, Factor, Matrix, Table, RList or None
        Anything else, such as a function or a fit, is an error that names it.

    Examples
    --------
    >>> saveRDS(c(a=1.5, b=NA), "x.rds")
    >>> readRDS("x.rds")
      a   b
    1.5  NA
    """
    node, is_workspace = unserialize(read_bytes(file))
    if is_workspace:
        raise RError("this file was written by save(), not saveRDS(); read it with load()")
    return _value(node)


def load(file: Connection, envir: MutableMapping[str, object] | None = None) -> RList:
    """Read the objects that `save` wrote, here or in R. No R code is run.

    An object that is not data is left out, with a warning that names it.

    Parameters
    ----------
    file : path, URL or open binary file
    envir : dict, optional
        Where to make each object a variable, with underscores for the dots in its name. Pass
        `globals()` for R's behaviour. As in R, the random stream then goes on from where it was
        when a whole workspace was saved.

    Returns
    -------
    RList
        The objects by their names.

    Examples
    --------
    >>> save(n=3, tag="a", file="work.RData")
    >>> load("work.RData").tag
    [1] "a"
    """
    node, is_workspace = unserialize(read_bytes(file))
    if not is_workspace:
        raise RError("this file was written by saveRDS(), not save(); read it with readRDS()")
    pairs = node.value or []
    objects = {}
    for name, (_, item) in zip(valid_texts([name for name, _ in pairs]), pairs):
        try:
            objects[name] = _value(item)
        except RError as error:
            warn(f"{name!r} is not loaded: {error}")
    if envir is not None:
        envir.update({python_name(name): x for name, x in objects.items() if name[:1] != "."})
        if isinstance(seed := objects.get(".Random.seed"), Vector):
            _resume_stream(seed)
    return RList(objects)


def _resume_stream(seed: Vector) -> None:
    words = np.nan_to_num(doubles(seed, ".Random.seed"), nan=-(2**31))  # One word reads as NA.
    if not stream.resume(words.astype(np.int64)):
        warn("the workspace's random stream is not resumed: rstyle lacks its generator")


def _value(node: Node) -> Value:
    try:
        return from_r(node)
    except RError:
        raise
    except (RecursionError, MemoryError):
        raise RError("the object is too large, or too deeply nested") from None
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise RError(f"the object's attributes do not fit it ({error})") from None


def saveRDS(
    object: object, file: Connection, *, version: int | None = None, compress: bool | str = True
) -> None:
    """Write one object for `readRDS`, here or in R.

    Parameters
    ----------
    object : frame, vector, factor, matrix, table, list or None
        Fits and functions are not data; save those with pickle.
    file : path or open binary file
        An old file is replaced only once the new one is whole.
    version : {3, 2}, optional
        The version of the format. R before 3.5 needs 2.
    compress : bool or {"gzip", "bzip2", "xz", "zstd"}
        True means "gzip".

    Returns
    -------
    None

    Examples
    --------
    >>> saveRDS(data("cars"), "cars.rds")
    >>> dim(readRDS("cars.rds"))
    [1] 50  2
    """
    _write(to_r(object), file, version, compress, is_workspace=False)


def save(
    *objects: object,
    list_: Mapping[str, object] | RList | None = None,
    file: Connection,
    version: int | None = None,
    compress: bool | str = True,
    **named: object,
) -> None:
    """Write named objects for `load`, here or in R.

    Parameters
    ----------
    *objects, **named : data, as for `saveRDS`
        A variable is saved under its own name, and anything else under its keyword.
    list_ : dict, optional
        More objects, by their names.
    file, version, compress
        As for `saveRDS`.

    Returns
    -------
    None

    Examples
    --------
    >>> save(speed=data("cars").speed, n=50, file="work.RData")
    >>> names(load("work.RData"))
    [1] "speed" "n"
    """
    if list_ is not None and not isinstance(list_, Mapping | RList):
        raise RError("'list_' must hold the objects by their names, as in list_={'x': x}")
    pairs = [] if list_ is None else list(list_.items())
    pairs += [(x.heading or "", x.value) for x in call_site(save).arguments(objects, named)]
    if not pairs or not all(name for name, _ in pairs):
        raise RError('give each object a name, as in save(x=x, file="work.RData")')
    workspace = Node(Type.PAIRLIST, [(name, to_r(value)) for name, value in pairs])
    _write(workspace, file, version, compress, is_workspace=True)


def save_workspace(
    variables: Mapping[str, object], file: Connection, version: int | None, compress: bool | str
) -> None:
    """Write those of `variables` that are data, with the random stream."""
    seed = stream.bookmark().random_seed()
    pairs = [(".Random.seed", to_r(Vector(np.where(seed == -(2**31), NA, seed), "integer")))]
    left_out = []
    for name, value in variables.items():
        try:
            pairs.append((name, to_r(value)))
        except RError:
            left_out.append(name)
    if left_out:
        warn(f"these are not data, so they are not saved: {', '.join(left_out)}")
    _write(Node(Type.PAIRLIST, pairs), file, version, compress, is_workspace=True)


def _write(
    node: Node, file: Connection, version: int | None, compress: bool | str, is_workspace: bool
) -> None:
    version = 3 if version is None else count(version, "version")
    if version not in (2, 3):
        raise RError(f"'version' must be 2 or 3, not {version}")
    if isinstance(compress, str):
        compression = _COMPRESSIONS[match_arg(compress, list(_COMPRESSIONS), "compress")]
    else:
        compression = "gz" if flag(compress, "compress") else ""
    with binary_output(file, compression, append=False) as output:
        for piece in serialize(node, version, is_workspace):
            output.write(piece)
