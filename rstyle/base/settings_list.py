"""Arguments such as `control`, which are lists of named settings."""

from collections.abc import Sequence

from rstyle.errors import RError, did_you_mean
from rstyle.objects import RList, Vector, as_r


def named_settings(
    control: object, known: Sequence[str], argument: str = "control"
) -> dict[str, object]:
    """The settings in a list, a dict or a named vector, by their Python names.

    >>> named_settings({"trace.hat": "exact"}, ["cell", "trace_hat"])
    {'trace_hat': 'exact'}
    """
    listed = RList() if control is None else as_r(control)
    if isinstance(listed, Vector):
        listed = RList(listed, listed.names)
    if not isinstance(listed, RList) or not all(listed.keys()):
        raise RError(f"'{argument}' must name each setting, as in {{'{known[-1]}': ...}}")
    settings = {name.replace(".", "_"): value for name, value in listed.items()}
    for name in settings.keys() - known:
        raise RError(f"unknown name in '{argument}': {name}{did_you_mean(name, known)}")
    return settings
