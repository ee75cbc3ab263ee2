"""R's connections, and readers that take part of an open file."""

from pathlib import Path

import pytest

import rstyle as R


def test_each_reader_goes_on_from_the_last():
    con = R.textConnection("title\n1 2\n3 4\n5 6\na b\nx 7 8\ny 9 10\nthe end")
    assert R.readLines(con, 1).tolist() == ["title"]
    assert R.scan(con, nlines=1, quiet=True).tolist() == [1, 2]
    assert R.read_table(con, nrows=2).V1.tolist() == [3, 5]
    assert R.read_table(con, nrows=2).b.to_dict() == {"x": 8, "y": 10}
    assert R.readLines(con).tolist() == ["the end"]


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt.gz"])
def test_writes_to_an_open_connection_follow_one_another(name):
    for mode in "wa":
        con = R.file(name, mode)
        R.writeLines("é", con)
        R.cat(mode, "\n", sep="", file=con)
        R.close(con)
    assert R.readLines(R.file(name, "r")).tolist() == ["é", "w", "é", "a"]


def test_a_connection_that_is_not_open_starts_afresh():
    con = R.file("notes.txt")
    R.writeLines("old", con)
    R.writeLines(["one", "two"], con)
    assert R.readLines(con, 1).tolist() == R.readLines(con, 1).tolist() == ["one"]
    R.close(con)


def test_encodings_and_bytes():
    Path("latin.txt").write_bytes("é\n".encode("latin1"))
    assert R.readLines(R.file("latin.txt", encoding="latin1")).tolist() == ["é"]
    R.saveRDS(R.c(1, 2), con := R.file("x.rds", "wb"))
    R.close(con)
    assert R.readRDS(R.url(Path("x.rds").absolute().as_uri(), "rb")).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.file("absent.txt", "r"), "cannot open file"),
        (lambda: R.file("absent/x.txt", "w"), "cannot open file"),
        (lambda: R.file("x.txt", "w+"), "open"),
        (R.file, "needs a file's name"),
        (lambda: R.close(3), "must be a path"),
    ],
)
def test_bad_connections(call, message):
    with pytest.raises(R.RError, match=message):
        call()
