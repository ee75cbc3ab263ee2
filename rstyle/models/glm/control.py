"""When the iterations of `glm` stop."""

from dataclasses import dataclass
from typing import Any

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.objects import RList, as_r
from rstyle.typing import ListLike


@dataclass(frozen=True)
class Control:
    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False

    def __post_init__(self) -> None:
        if not (number(self.epsilon, "epsilon") > 0):
            raise RError(f"value of 'epsilon' must be > 0, not {self.epsilon!r}")
        if not (number(self.maxit, "maxit") >= 1):
            raise RError(f"maximum number of iterations must be > 0, not {self.maxit!r}")

    def show(self, iteration: int, deviance: float) -> None:
        if self.trace:
            print(f"Deviance = {format_number(deviance)} Iterations - {iteration}")


_USUAL = Control()


def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> RList:
    """The stopping rule of `glm`.

    Parameters
    ----------
    epsilon : float, default 1e-8
        Stop when the deviance changes by less than this share.
    maxit : int, default 25
        The most iterations.
    trace : bool, default False
        Print the deviance at each.

    Returns
    -------
    list
        For `glm`'s `control`.

    Examples
    --------
    >>> glm("am ~ wt", binomial, data("mtcars"), control=glm_control(epsilon=0.01)).iter
    4
    """
    return RList(vars(Control(epsilon, maxit, trace)))


def as_control(control: ListLike | None, **settings: Any) -> Control:
    """A control list, overridden by those `settings` that were given."""
    if control is None and all(value is None for value in settings.values()):
        return _USUAL
    listed = RList() if control is None else as_r(control)
    if not isinstance(listed, RList):
        raise RError("'control' must be a list, such as glm_control(maxit=50)")
    named = {match_arg(name, list(settings), "control"): value for name, value in listed.items()}
    return Control(**named | {name: value for name, value in settings.items() if value is not None})
