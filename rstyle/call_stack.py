"""The one module that walks the call stack.

R sees its caller's variables and source text. Formulas, labels and warnings need the same.
"""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

_DECORATORS = ("functools", "numpy._core._ufunc_config")


def frames_to_user() -> list[FrameType]:
    """The running frames, from the one that asks out to the user's, which is the last."""
    frames = [frame := sys._getframe(1)]
    while frame.f_back is not None and _is_ours(frame):
        frames.append(frame := frame.f_back)
    return frames


def user_frame() -> FrameType:
    """The nearest running frame outside rstyle."""
    return frames_to_user()[-1]


def user_globals() -> dict[str, Any]:
    """The global variables of the script or module that called rstyle."""
    return user_frame().f_globals


def enclosing_frames(frame: FrameType) -> Iterator[FrameType]:
    """`frame`, and the running functions in whose text it is defined, innermost first.

    Python cannot see that a string uses their variables, so it puts none in a closure.
    """
    yield frame
    name = frame.f_code.co_qualname
    for outer in _callers(frame):
        if "<locals>" not in name:
            return
        if outer.f_globals is frame.f_globals and name.startswith(f"{outer.f_code.co_qualname}."):
            yield outer
            name = outer.f_code.co_qualname


def author_frame(frame: FrameType, text: str) -> FrameType:
    """The running function that spells out `text` and passed it down to `frame`, else `frame`."""
    for outer in (frame, *_callers(frame)):
        if text in outer.f_code.co_consts or outer.f_code.co_name == "<module>":
            return outer
    return frame


def _callers(frame: FrameType) -> Iterator[FrameType]:
    while frame.f_back is not None:
        yield (frame := frame.f_back)


def _is_ours(frame: FrameType) -> bool:
    """Whether a frame runs rstyle's own code, or a decorator on the way to it."""
    module = frame.f_globals.get("__name__", "")
    return module.partition(".")[0] == "rstyle" or module in _DECORATORS
