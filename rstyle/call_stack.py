"""The one module that walks the call stack.

R sees its caller's variables and source text. Formulas, labels and warnings need the same.
"""

import inspect
import sys
import traceback
from collections.abc import Iterator
from itertools import chain
from types import CodeType, FrameType, FunctionType, TracebackType
from typing import Any

_ON_THE_WAY = ("rstyle", "functools", "numpy._core._ufunc_config")
_FUNCTIONS = (FunctionType, staticmethod, classmethod)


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


def users_lines(trace: TracebackType | None) -> list[traceback.FrameSummary]:
    """The lines of a traceback that are neither rstyle's nor those of the shell that runs it."""
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(trace)
        if not (_is_ours(frame) or frame.f_globals.get("__name__", "").startswith("IPython."))
    ]
    return traceback.StackSummary.extract(iter(own))


def enclosing_scopes(frame: FrameType) -> Iterator[FrameType | CodeType | None]:
    """`frame`, and the functions in whose text it is defined, innermost first.

    Python cannot see that a string uses their variables, so it puts none in a closure. A function
    that is running gives its frame, and one that has returned only its code. None stands for any
    whose code cannot be found.
    """
    yield frame
    code = frame.f_code
    if not _is_nested(code):
        return
    running = [outer for outer in _callers(frame) if outer.f_globals is frame.f_globals]
    nesting = [code]
    for root in chain((outer.f_code for outer in running), _definitions(frame.f_globals)):
        nesting = max(nesting, _nesting(code, root), key=len)
        if not _is_nested(nesting[-1]):
            break
    for parent in nesting[1:]:
        if parent.co_flags & inspect.CO_OPTIMIZED:  # Not a module or the body of a class.
            yield next((outer for outer in running if outer.f_code is parent), parent)
    if _is_nested(nesting[-1]):
        yield None


def author_frame(frame: FrameType, text: str) -> FrameType:
    """The running function that spells out `text` and passed it down to `frame`, else `frame`."""
    for outer in (frame, *_callers(frame)):
        if text in outer.f_code.co_consts or outer.f_code.co_name == "<module>":
            return outer
    return frame


def _callers(frame: FrameType) -> Iterator[FrameType]:
    while frame.f_back is not None:
        yield (frame := frame.f_back)


def _is_nested(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_NESTED)


def _nesting(code: CodeType, root: CodeType) -> list[CodeType]:
    """The definitions from `code` out to `root`; empty if it is not inside `root`."""
    if root is code:
        return [code]
    for constant in root.co_consts:
        if isinstance(constant, CodeType) and (inner := _nesting(code, constant)):
            return [*inner, root]
    return []


def _definitions(module: dict[str, Any]) -> Iterator[CodeType]:
    """The code of the functions and methods that a module defines."""
    for value in list(module.values()):
        for member in vars(value).values() if isinstance(value, type) else [value]:
            function = inspect.unwrap(member) if isinstance(member, _FUNCTIONS) else None  # type: ignore[arg-type]
            if isinstance(function, FunctionType) and function.__globals__ is module:
                yield function.__code__


def _is_ours(frame: FrameType) -> bool:
    """Whether a frame runs rstyle's own code, or a decorator or pandas' `pipe` on the way to it."""
    module = frame.f_globals.get("__name__", "")
    if module.startswith("rstyle.") or module in _ON_THE_WAY:
        return True
    return frame.f_code.co_name == "pipe" and module.startswith("pandas.")
