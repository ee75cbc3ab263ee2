import os
import stat
import threading
from pathlib import Path

import pytest

from rstyle import RError
from rstyle.base.atomic_write import atomic_write, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")


@pytest.fixture
def old():
    path = Path("kept.txt")
    path.write_text("old")
    return path


@pytest.mark.parametrize("append", [False, True])
@pytest.mark.parametrize("name", ["kept.txt", "new.txt"])
def test_an_interrupted_write_changes_nothing(old, name, append):
    with pytest.raises(KeyboardInterrupt), atomic_write(name, append) as stream:
        stream.write(b"x" * 100_000)
        raise KeyboardInterrupt
    assert old.read_text() == "old"
    assert os.listdir() == ["kept.txt"]


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    with atomic_write(old) as stream:
        stream.write(b"new")
        stream.flush()
        assert old.read_text() == "old"
    write_text("er", old, append=True)
    assert old.read_text() == "newer"


@posix
def test_a_link_is_followed_and_permissions_are_kept(old):
    old.chmod(0o640)
    Path("link").symlink_to(old)
    write_text("new", "link")
    assert Path("link").is_symlink() and old.read_text() == "new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_new_file_has_the_usual_permissions(old):
    write_text("new", "new.txt")
    assert Path("new.txt").stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(RError, match="cannot write"):
        write_text("new", old)
    assert old.read_text() == "old"


@posix
def test_a_pipe_is_written_and_stays_a_pipe():
    os.mkfifo("pipe")
    writer = threading.Thread(target=write_text, args=["through", "pipe"])
    writer.start()
    assert Path("pipe").read_text() == "through"
    writer.join()
    assert Path("pipe").is_fifo()


@posix
def test_an_open_descriptor_keeps_its_file(old):
    with old.open("a") as stream:
        write_text("er", f"/dev/fd/{stream.fileno()}")
    assert old.read_text() == "older"


@pytest.mark.parametrize("name", [".", "absent/x.txt", "kept.txt/x.txt"])
def test_what_cannot_be_a_file_is_refused(old, name):
    with pytest.raises(RError, match="cannot write"):
        write_text("new", name)
