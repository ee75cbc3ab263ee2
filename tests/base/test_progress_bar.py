"""A script's progress bar writes what R 4.5's does."""

import pytest

from rstyle import close, setTxtProgressBar, txtProgressBar

FRAMES = ["    |   0%", "=   |  25%", "=== |  75%", "==  |  50%"]
FRAMED = "".join(f"\r  |          \r  |{frame}" for frame in FRAMES)


@pytest.mark.parametrize(("style", "expected"), [(1, "===\r   \r=="), (3, FRAMED)])
def test_the_bar_moves_both_ways_and_ignores_values_out_of_range(capsys, style, expected):
    bar = txtProgressBar(0, 4, width=4, style=style)
    for value in (1, 1, 3, 2, 9):
        setTxtProgressBar(bar, value)
    close(bar)
    assert capsys.readouterr().out == expected + "\n"
