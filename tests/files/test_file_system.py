import os
import zipfile
from pathlib import Path

import pytest

from rstyle import (
    RError,
    RWarning,
    basename,
    file_copy,
    file_create,
    file_exists,
    file_remove,
    readLines,
    scan,
    unlink,
    unzip,
)


@pytest.fixture
def folder():
    Path("data").mkdir()
    file_create("data/kept.txt")
    return Path("data")


def test_a_folder_is_removed_only_on_request(folder):
    assert unlink(folder) == 1 and folder.exists()
    with pytest.warns(RWarning, match="cannot remove"):
        assert list(file_remove(folder)) == [False]
    assert unlink(folder, recursive=True) == 0 and not folder.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("name", ["link", "link/"])
def test_a_link_is_removed_and_not_what_it_leads_to(folder, name):
    Path("link").symlink_to(folder)
    assert unlink(name, recursive=True) == 0
    assert os.listdir() == ["data"] and os.listdir(folder) == ["kept.txt"]


def test_the_working_folder_is_never_removed(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert unlink(".", recursive=True) == 1 and unlink("", recursive=True) == 0
    assert os.listdir() == ["kept.txt"]


def test_only_stars_and_question_marks_are_wildcards():
    file_create("a1.txt", "a[1].txt", "b.txt")
    unlink(["a[1].txt", "?.txt"])
    assert os.listdir() == ["a1.txt"]


def test_an_archive_cannot_write_outside_its_folder():
    with zipfile.ZipFile("x.zip", "w") as archive:
        archive.writestr("fine.txt", "a")
        archive.writestr("../outside.txt", "b")
    with pytest.raises(RError, match="outside"):
        unzip("x.zip", exdir="parts")
    assert os.listdir() == ["x.zip"]
    assert list(readLines(unzip("x.zip", "fine.txt", exdir="parts"))) == ["a"]


def test_too_few_lines_and_broken_records_are_errors():
    Path("x.txt").write_text("1 2 3")
    with pytest.raises(RError, match="too few lines"):
        readLines("x.txt", 2, ok=False)
    with pytest.raises(RError, match="whole records"):
        scan("x.txt", [0, 0])
    with pytest.raises(RError, match="found 'a'"):
        scan(text="1 a")


def test_pathlib_paths_serve_as_text_does(folder):
    assert file_copy(folder / "kept.txt", Path("copy.txt")) is True
    assert list(file_exists([Path("copy.txt"), "absent"])) == [True, False]
    assert basename(folder / "kept.txt") == "kept.txt"
