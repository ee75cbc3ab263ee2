"""One piece of work, timed in rstyle and in its peers, as a row of a table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from benchmarks.timing import Measure, agrees, in_python, in_r, ratio, shown
from rstyle import coef
from rstyle.results import Result

Work = Callable[[pd.DataFrame], object]
HEADINGS = ["work", "rstyle", "peers", "ratio", "target", "answers"]

# The Python peers stop by other rules, and divide by n where R divides by n - k.
_R_TOLERANCE, _PEER_TOLERANCE = 1e-9, 1e-3


@dataclass(frozen=True)
class Job:
    """The ratio is to the fastest of `r`, `peers` and `rivals`. Work given as text is R code."""

    name: str
    target: float
    frame: Callable[[], pd.DataFrame]
    ours: Work
    r: str
    #: Give R's answer, and are checked for it.
    peers: dict[str, Work] = field(default_factory=dict)
    #: Do the same job with other random draws or ties.
    rivals: dict[str, Work | str] = field(default_factory=dict)
    #: Solve another problem, or have more threads, and are only shown, in brackets.
    beside: dict[str, Work | str] = field(default_factory=dict)


def compared(jobs: Iterable[Job], only: str) -> Iterator[list[str]]:
    """A row of the table for each job with `only` in its name."""
    return (_row(job) for job in jobs if only in job.name)


def _row(job: Job) -> list[str]:
    frame = job.frame()
    ours = in_python(partial(job.ours, frame), _answer)
    same = _measured({"R": job.r, **job.peers}, frame)
    counted = same | _measured(job.rivals, frame)
    beside = _measured(job.beside, frame)
    differing = [
        name
        for name, theirs in same.items()
        if not agrees(ours, theirs, _R_TOLERANCE if name == "R" else _PEER_TOLERANCE)
    ]
    return [
        job.name,
        shown(ours.seconds),
        _fastest_first(counted) + (f" ({_fastest_first(beside)})" if beside else ""),
        ratio(min(counted.values()).seconds, ours.seconds) if counted else "",
        f"{job.target:g}x",
        f"DIFFER from {', '.join(differing)}" if differing else "agree" if same else "",
    ]


def _answer(result: object) -> object:
    """Of a summary, the estimates, which are all that some peers give."""
    return coef(result).r[:, 1] if isinstance(result, Result) else result


def _measured(works: dict[str, Work | str], frame: pd.DataFrame) -> dict[str, Measure]:
    """The measure of each peer that is installed."""
    found = {name: _measure(work, frame) for name, work in works.items()}
    return {name: measure for name, measure in found.items() if measure}


def _measure(work: Work | str, frame: pd.DataFrame) -> Measure | None:
    if isinstance(work, str):
        return in_r(frame, [work])[0]
    try:
        return in_python(partial(work, frame))
    except ImportError:
        return None


def _fastest_first(measures: dict[str, Measure]) -> str:
    return ", ".join(
        f"{name} {shown(measures[name].seconds)}" for name in sorted(measures, key=measures.get)
    )
