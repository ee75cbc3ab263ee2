import functools
import http.server
import io
import threading
from pathlib import Path

import pytest

from rstyle import RError, data_frame, read_csv, write_csv, write_table

TEXT = "name,n\nZoë,1\nBob,2\n"


def assert_clean(frame):
    assert frame.equals(read_csv(text=TEXT))


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_url_is_read(site):
    Path("d.csv").write_bytes(TEXT.encode())
    assert_clean(read_csv(f"{site}/d.csv"))
    with pytest.raises(RError, match="404"):
        read_csv(f"{site}/absent.csv")


def test_open_files_and_lines_are_read():
    assert_clean(read_csv(io.StringIO(TEXT)))
    assert_clean(read_csv(io.BytesIO(TEXT.encode())))
    assert_clean(read_csv(text=TEXT.splitlines()))


def test_a_byte_order_mark_is_no_part_of_the_first_name():
    Path("d.csv").write_bytes(TEXT.encode("utf-8-sig"))
    assert_clean(read_csv("d.csv"))


@pytest.mark.parametrize("encoding", ["cp1252", "latin1", "UTF-16", "UTF-16LE"])
def test_another_encoding_must_be_named(encoding):
    Path("d.csv").write_bytes(TEXT.encode(encoding))
    with pytest.raises(RError, match="fileEncoding"):
        read_csv("d.csv")
    assert_clean(read_csv("d.csv", fileEncoding=encoding))


@pytest.mark.parametrize("name", ["d.csv", "d.csv.gz", "d.csv.bz2", "d.csv.xz"])
def test_what_is_written_is_read_back(name):
    write_csv(read_csv(text=TEXT), Path(name), row_names=False)
    assert_clean(read_csv(name))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("absent.csv", "cannot open file"),
        (".", "cannot open file"),
        (TEXT, "text="),
        (3, "a path"),
        (None, "give one"),
    ],
)
def test_what_is_no_file_is_refused(file, cause):
    with pytest.raises(RError, match=cause):
        read_csv(file)


@pytest.mark.parametrize(
    "mistake", [{"fileEncoding": "ascii"}, {"append": True}, {"row_names": ["a"]}]
)
def test_a_refused_write_leaves_the_file_as_it_was(mistake):
    Path("d.csv").write_bytes(b"precious")
    with pytest.raises(RError):
        write_csv(read_csv(text=TEXT), "d.csv", **mistake)
    assert Path("d.csv").read_bytes() == b"precious"


def test_rows_can_be_appended():
    write_table(data_frame(n=1), "d.txt", row_names=False)
    write_table(data_frame(n=2), "d.txt", row_names=False, col_names=False, append=True)
    assert Path("d.txt").read_bytes() == b'"n"\n1\n2\n'
