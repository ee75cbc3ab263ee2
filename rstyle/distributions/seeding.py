"""Starting the random stream, and choosing how it is sampled."""

import re

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.random.stream import stream
from rstyle.objects import Vector
from rstyle.objects.convert import as_vector
from rstyle.objects.storage import LONGEST
from rstyle.typing import NumberLike

_GENERATOR = "Mersenne-Twister"
_NORMAL_METHOD = "Inversion"


def set_seed(
    seed: NumberLike | str | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start the stream where R's `set.seed` does, or with None at an unpredictable place.

    `sample_kind="Rounding"` chooses the sampler of R before 3.6, until another is chosen.

    >>> set_seed(1)
    >>> runif(2)
    [1] 0.2655087 0.3721239
    """
    start = None if seed is None else _valid_seed(seed)
    _choose(kind, normal_kind, sample_kind)
    if start is None:
        stream.start_afresh()
    else:
        stream.seed(start)


def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> Vector | None:
    """Choose the sampler or, with no arguments, name the generator, normal method and sampler.

    >>> RNGkind()
    [1] "Mersenne-Twister" "Inversion"        "Rejection"
    """
    if kind is normal_kind is sample_kind is None:
        sampler = "Rounding" if stream.rounding else "Rejection"
        return as_vector([_GENERATOR, _NORMAL_METHOD, sampler])
    _choose(kind, normal_kind, sample_kind)
    if kind is not None:  # R seeds a generator that is chosen, even anew, from the one before.
        stream.seed(int(stream.uniform() * (2**32 - 1)))
    return None


def RNGversion(vstr: str) -> None:
    """Draw as that version of R did, from 1.7.0 on.

    >>> RNGversion("4.0.0")
    >>> RNGkind().r[3]
    'Rejection'
    """
    parts = re.match(r"(\d+)\.(\d+)", str(vstr))
    if parts is None or (version := (int(parts[1]), int(parts[2]))) < (1, 7):
        raise RError(f"'vstr' must be a version of R from '1.7.0' on, not {vstr!r}")
    RNGkind(_GENERATOR, _NORMAL_METHOD, "Rounding" if version < (3, 6) else "Rejection")


def _valid_seed(seed: object) -> int:
    try:
        value = number(float(seed) if isinstance(seed, str) else seed, "seed")
    except ValueError:
        value = float("nan")
    if not abs(value) < LONGEST + 1:
        raise RError(
            f"supplied seed is not a valid integer: give one whole number within +-{LONGEST}"
        )
    return int(value)


def _choose(kind: str | None, normal_kind: str | None, sample_kind: str | None) -> None:
    if kind is not None:
        match_arg(kind, [_GENERATOR, "default"], "kind")
    if normal_kind is not None:
        match_arg(normal_kind, [_NORMAL_METHOD, "default"], "normal_kind")
    if sample_kind is not None:
        sampler = match_arg(sample_kind, ["Rejection", "Rounding", "default"], "sample_kind")
        stream.rounding = sampler == "Rounding"
        if stream.rounding:
            warn("non-uniform 'Rounding' sampler used")
