"""Jupyter's file format."""

import json
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

_CELL_MARK = re.compile(r"^# %%(.*)\n", re.MULTILINE)


class Cell(NamedTuple):
    kind: Literal["code", "markdown", "raw"]
    text: str


def notebook_json(cells: Iterable[Cell]) -> str:
    """A notebook of those cells that are not empty."""
    filled = (cell for cell in cells if cell.text.strip("\n"))
    contents = {
        "cells": [_record(cell, number) for number, cell in enumerate(filled, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(contents, indent=1) + "\n"


def percent_cells(script: str) -> list[Cell]:
    r"""The cells of a script in which `# %%` starts each.

    >>> percent_cells("# %% [markdown]\n# Hello\n# %%\nx = 1")
    [Cell(kind='markdown', text='Hello\n'), Cell(kind='code', text='x = 1')]
    """
    _, *parts = _CELL_MARK.split(script)
    return [
        Cell("markdown", re.sub("(?m)^# ?", "", text))
        if "[markdown]" in mark
        else Cell("code", text)
        for mark, text in zip(parts[::2], parts[1::2])
    ]


def _record(cell: Cell, number: int) -> dict[str, object]:
    record: dict[str, object] = {
        "cell_type": cell.kind,
        "id": f"cell-{number}",
        "metadata": {},
        "source": cell.text.strip("\n").splitlines(keepends=True),
    }
    return record | {"execution_count": None, "outputs": []} if cell.kind == "code" else record
