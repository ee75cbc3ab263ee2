"""Runs a case's Python statements as a prompt would, and says where they depart from R."""

import contextlib
import dataclasses
import difflib
import io
import linecache
import re
import sys
import warnings
from unittest import mock

import rstyle
from rstyle.format.settings import Settings
from rstyle.topics import TOPICS

_CALLED = {name for topic in TOPICS.values() for name in topic.calls}
CALL = re.compile(rf"(Call:|Fit:)? *({'|'.join(map(re.escape, sorted(_CALLED)))})\(")


def public_names():
    """A new script's variables after `from rstyle import *`."""
    return {"__name__": "__main__"} | {name: getattr(rstyle, name) for name in rstyle.__all__}


def reset_session():
    """Undo whatever an earlier test did to the seed, the options and the open figures."""
    rstyle.set_seed(99, sample_kind="Rejection")
    rstyle.options(dataclasses.asdict(Settings()), emmeans=None)
    rstyle.Sys_setlocale()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    rstyle.graphics_off()
    rstyle.palette("default")


def faults(case):
    """A description of each statement of the case that does not do what R did."""
    reset_session()
    scope = public_names()
    exact_call = "exact call" in case.title
    found = [(step, _fault(step, scope, exact_call)) for step in case.steps if step.python]
    return [f">>> {step.python}\n{fault}" for step, fault in found if fault]


def _fault(step, scope, exact_call):
    printed, error, caught = _run(step.python, scope)
    if error is not None and not _is_expected(error, step):
        return f"raised {type(error).__name__}: {error}"
    for warning in caught:
        if not _is_tolerated(warning, step):
            return f"unwanted {warning.category.__name__}: {warning.message}"
    if step.expects("error", "refused"):
        return "" if error else f"raised nothing; wanted {step.signals[-1]}"
    if step.signals and not any(issubclass(w.category, rstyle.RWarning) for w in caught):
        return f"gave no RWarning; wanted {step.signals[0]}"
    want, got = _tidy("\n".join(step.output), exact_call), _tidy(printed, exact_call)
    if want == ["NULL"] and not got:  # Python's prompt does not show None.
        return ""
    return "\n".join(list(difflib.unified_diff(want, got, "R", "rstyle", lineterm="", n=1))[:40])


def _run(code, scope):
    # rstyle reads the caller's source for headings and `Call:` lines, so it must be on record.
    name, source = f"<case {len(linecache.cache)}>", code + "\n"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    error = None
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(record=True) as caught,
        mock.patch.object(sys, "displayhook", _display),
    ):
        warnings.simplefilter("always")
        try:
            exec(compile(source, name, "single"), scope)
        except Exception as raised:
            error = raised
    return printed.getvalue(), error, caught


def _display(value):
    """Print as R's prompt would; an rstyle object must also be its own str and repr."""
    if value is None:
        return
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        rstyle.print_(value)
    if type(value).__module__.startswith("rstyle") and not isinstance(value, int | float):
        texts = [_tidy(text, True) for text in (shown.getvalue(), str(value), repr(value))]
        assert texts[0] == texts[1] == texts[2], "str, repr and print_ differ"
    print(shown.getvalue(), end="")


def _is_expected(error, step):
    if step.expects("refused"):
        return isinstance(error, TypeError | ValueError | LookupError)
    return step.expects("error") and isinstance(error, rstyle.RError)


def _is_tolerated(warning, step):
    if issubclass(warning.category, rstyle.RWarning):
        return bool(step.signals)
    return issubclass(warning.category, DeprecationWarning) and "site-packages" in warning.filename


def _tidy(text, exact_call):
    """The lines without trailing blanks, and with a model's call masked unless it is under test."""
    lines, open_brackets = [], 0
    for line in text.rstrip().splitlines():
        if not open_brackets and (exact_call or not CALL.match(line)):
            lines.append(line.rstrip())
            continue
        if not open_brackets:
            lines.append("<call>")
        open_brackets += line.count("(") - line.count(")")
    return lines
