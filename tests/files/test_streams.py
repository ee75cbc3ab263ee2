import bz2
import functools
import gzip
import http.server
import io
import lzma
import threading
from pathlib import Path

import pytest

from rstyle import RError, RWarning, data_frame, read_csv, write_csv, write_table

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


def test_a_dos_end_mark_is_no_row():
    Path("d.csv").write_bytes(TEXT.encode() + b"\x1a")
    assert_clean(read_csv("d.csv"))


def test_a_url_may_hold_any_letters(site):
    Path("données 1.csv").write_bytes(TEXT.encode())
    assert_clean(read_csv(f"{site}/données 1.csv"))
    assert_clean(read_csv(f"{site}/donn%C3%A9es%201.csv"))


def test_a_web_page_is_named_as_such(site):
    with pytest.raises(RError, match="web page"):
        read_csv(f"{site}/")


@pytest.mark.parametrize("encoding", ["cp1252", "latin1", "UTF-16", "UTF-16LE"])
def test_another_encoding_may_be_named(encoding):
    Path("d.csv").write_bytes(TEXT.encode(encoding))
    assert_clean(read_csv("d.csv", fileEncoding=encoding))


def test_bytes_that_are_not_utf8_are_read_as_escapes():
    Path("d.csv").write_bytes(TEXT.encode("latin1"))
    with pytest.warns(RWarning, match="line 2 .*fileEncoding="):
        assert list(read_csv("d.csv").name) == ["Zo\\xeb", "Bob"]


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("a,b".encode("UTF-16LE"), "fileEncoding"),
        (b"PK\x03\x04\0\0", "read_excel"),
        (gzip.compress(b"X\n\0\0\0\3"), "readRDS"),
        (gzip.compress(TEXT.encode())[:-9], "cut off"),
    ],
    ids=["UTF-16", "workbook", "RDS", "truncated"],
)
def test_what_is_not_text_is_refused(content, remedy):
    Path("d.csv").write_bytes(content)
    with pytest.raises(RError, match=remedy):
        read_csv("d.csv")


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", ["d.csv", "d.csv.gz"])
def test_compression_is_known_by_content(compress, name):
    Path(name).write_bytes(compress(TEXT.encode()))
    assert_clean(read_csv(name))


@pytest.mark.parametrize("name", ["d.csv", "d.csv.gz", "d.csv.bz2", "d.csv.xz", "d.csv.zst"])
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


@pytest.mark.parametrize(("name", "encoding"), [("d.gz", ""), ("d.txt", "UTF-16")])
def test_rows_can_be_appended_in_any_form(name, encoding):
    options = {"col_names": False, "row_names": False, "fileEncoding": encoding}
    write_table(data_frame(n=1), name, **options)
    write_table(data_frame(n=2), name, append=True, **options)
    assert list(read_csv(name, header=False, fileEncoding=encoding).V1) == [1, 2]


def test_rows_can_be_appended():
    write_table(data_frame(n=1), "d.txt", row_names=False)
    write_table(data_frame(n=2), "d.txt", row_names=False, col_names=False, append=True)
    assert Path("d.txt").read_bytes() == b'"n"\n1\n2\n'
