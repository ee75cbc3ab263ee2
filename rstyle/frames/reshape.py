"""Repeated measurements, between a column for each time and a row for each."""

import re
from typing import Any

import numpy as np

from rstyle.base import as_character, paste, seq_len, unique
from rstyle.base.arguments import as_texts
from rstyle.base.vectors.combining import join_cells
from rstyle.base.vectors.match import first_matches
from rstyle.errors import RError, match_arg, warn
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import Frame, RList, Vector, as_frame, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.extraction import column_positions
from rstyle.objects.labels import label_texts, take_labels
from rstyle.typing import DataLike, ListLike, VectorLike

_LETTERS_THEN_DIGITS = re.compile(r"(.*?[A-Za-z])(\d.*)")


def reshape(
    data: DataLike,
    varying: VectorLike | ListLike | None = None,
    v_names: VectorLike | None = None,
    timevar: str = "time",
    idvar: VectorLike = "id",
    ids: VectorLike | None = None,
    times: VectorLike | None = None,
    drop: VectorLike | None = None,
    direction: str | None = None,
    new_row_names: VectorLike | None = None,
    sep: str = ".",
) -> Frame:
    """A frame in "long" form, with a row for each subject and time, or in "wide" form.

    Parameters
    ----------
    data : frame
    varying : vector or list
        For "long", the columns that become one; a list has those of each new column. Without
        `v_names`, a vector's names are read as a variable, `sep` and a time, as in "x.1".
    v_names : vector of str
        The long form's columns of measurements.
    timevar, idvar : str
        The long form's columns that tell the time and the subject.
    ids, times : vector
        For "long", the subjects and the times; by default their numbers.
    drop : vector
        Columns to leave out.
    direction : {"long", "wide"}
    new_row_names : vector
    sep : str
        What stands between a variable and a time in the wide form's names.

    Returns
    -------
    Frame

    Examples
    --------
    >>> reshape(data_frame(x1=c(5, 6), x2=c(7, 8)), c("x1", "x2"), "x", direction="long")
        time x id
    1.1    1 5  1
    2.1    1 6  2
    1.2    2 7  1
    2.2    2 8  2
    """
    frame = as_frame(data)
    dropped = [] if drop is None else _names(frame, drop)
    if match_arg(direction or "", ["long", "wide"], "direction") == "wide":
        if any(each is not None for each in (varying, ids, times)):
            raise RError("'varying', 'ids' and 'times' are only for direction=\"long\"")
        result = _wide(frame.drop(columns=dropped), v_names, timevar, _names(frame, idvar), sep)
    else:
        groups, times = _varying(frame, varying, v_names, times, sep)
        result = _long(
            frame.drop(columns=dropped), groups, as_cells(times), timevar, as_texts(idvar), ids
        )
    return as_data_frame(result, new_row_names)


def _names(frame: Frame, columns: object) -> list[str]:
    return label_texts(frame.columns[column_positions(frame, columns)])


def _varying(
    frame: Frame, varying: object, v_names: object, times: VectorLike | None, sep: str
) -> tuple[dict[Any, list[str]], VectorLike]:
    """The wide columns behind each long one, and the times that they stand for."""
    if varying is None:
        raise RError("give 'varying', the columns that hold one variable at several times")
    new = as_texts(v_names)
    is_nested = isinstance(varying, list | tuple) and any(map(np.ndim, varying))
    if is_nested or isinstance(as_r(varying), RList):
        sets = [_names(frame, each) for each in varying]  # type: ignore[attr-defined]
    elif new:
        sets = [_names(frame, varying)[i :: len(new)] for i in range(len(new))]
    else:
        new, sets, read = _guessed(_names(frame, varying), sep)
        times = read if times is None else times
    times = seq_len(len(sets[0])) if times is None else times
    if len(new) not in (0, len(sets)) or {*map(len, sets)} != {len(as_cells(times))}:
        raise RError("'varying' must have a column for each of 'v_names' at each of 'times'")
    return dict(zip(new or [each[0] for each in sets], sets)), times


def _guessed(names: list[str], sep: str) -> tuple[list[Any], list[list[str]], Vector]:
    pattern = re.compile(f"(.+?){re.escape(sep)}(.+)") if sep else _LETTERS_THEN_DIGITS
    found: dict[str, dict[str, str]] = {}
    for name in names:
        if not (parts := pattern.fullmatch(name)):
            raise RError(f"{name!r} is not a variable, {sep!r} and a time; give 'v_names' or 'sep'")
        found.setdefault(parts[1], {})[parts[2]] = name
    times = list(next(iter(found.values())))
    if any(each.keys() != set(times) for each in found.values()):
        raise RError("the variables in 'varying' do not have the same times")
    cells = as_r(list(map(int, times)) if all(map(str.isdecimal, times)) else times)
    return list(found), [[each[time] for time in times] for each in found.values()], cells


def _long(
    frame: Frame,
    groups: dict[Any, list[str]],
    times: Any,
    timevar: str,
    idvar: list[Any],
    ids: object,
) -> Frame:
    columns, varying = dict(frame.vectors()), {name for each in groups.values() for name in each}
    moments, rows = np.divmod(np.arange(len(frame) * len(times)), max(len(frame), 1))
    long = {name: cells.at(rows) for name, cells in columns.items() if name not in varying}
    long[timevar] = times.with_names(None).at(moments)
    long |= {new: join_cells([columns[name] for name in old]) for new, old in groups.items()}
    if idvar[0] not in long:
        subjects = as_cells(seq_len(len(frame)) if ids is None else ids, "ids")
        if len(subjects) != len(frame):
            raise RError(f"there are {len(subjects)} 'ids' for {len(frame)} rows")
        long[idvar[0]] = subjects.at(rows)
    result = Frame.of(long)
    return as_data_frame(result, paste(*(result.r[:, name] for name in [*idvar, timevar]), sep="."))


def _wide(frame: Frame, v_names: object, timevar: str, idvar: list[str], sep: str) -> Frame:
    columns, time = dict(frame.vectors()), frame.r[:, timevar]
    others = [name for name in columns if name not in (*idvar, timevar)]
    measured = others if v_names is None else _names(frame, v_names)
    subject = paste(*(columns[name] for name in idvar), sep="\r")
    firsts = np.unique(first_matches(subject, subject))
    wide = {name: columns[name].at(firsts) for name in columns if name not in (*measured, timevar)}
    moments = as_character(time)
    for moment in unique(moments):
        rows = np.flatnonzero(moments.values == moment)
        if len(unique(present := subject.at(rows))) < len(rows):
            warn(f"several rows of a subject have {timevar}={moment}; the first is taken")
        at = np.append(rows, -1)[first_matches(subject.at(firsts), present)]
        wide |= {f"{name}{sep}{moment}": columns[name].at(at) for name in measured}
    return Frame.of(wide, take_labels(frame.index, firsts))
