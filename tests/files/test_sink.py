from pathlib import Path

import pytest

from rstyle import RError, RWarning, cat, close, file, sink


def test_diversions_nest(capsys):
    sink("outer.txt")
    cat("a")
    sink("inner.txt")
    print("b")
    sink()
    cat("c")
    sink()
    cat("d")
    assert (Path("outer.txt").read_text(), Path("inner.txt").read_text()) == ("ac", "b\n")
    assert capsys.readouterr().out == "d"


def test_output_reaches_the_file_before_the_end():
    sink("log.txt")
    cat("so far")
    written = Path("log.txt").read_text()
    sink()
    assert written == "so far"


def test_a_connection_is_left_open():
    notes = file("notes.txt", "w")
    sink(notes)
    cat("a")
    sink()
    cat("b", file=notes)
    close(notes)
    assert Path("notes.txt").read_text() == "ab"


def test_a_bad_path_diverts_nothing():
    with pytest.raises(RError, match="cannot open"):
        sink("absent/log.txt")
    with pytest.warns(RWarning, match="no sink"):
        sink()
