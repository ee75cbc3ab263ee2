"""Reading and writing text, workbooks and R's own data files."""

from rstyle.files.connections import close, file, gzfile, textConnection, url
from rstyle.files.download_file import download_file
from rstyle.files.excel.read_excel import excel_sheets, read_excel, read_xls, read_xlsx
from rstyle.files.excel.write_xlsx import write_xlsx
from rstyle.files.file_system import (
    dirname,
    file_choose,
    file_create,
    file_ext,
    file_remove,
    file_rename,
    file_size,
    normalizePath,
    unlink,
)
from rstyle.files.lines import count_fields, readLines, scan
from rstyle.files.rds.save_load import load, readRDS, save, saveRDS
from rstyle.files.read_csv import read_csv, read_csv2, read_delim, read_delim2
from rstyle.files.read_dta import read_dta
from rstyle.files.read_fwf import read_fwf
from rstyle.files.read_table import read_table
from rstyle.files.sink import sink
from rstyle.files.temporary import tempdir, tempfile
from rstyle.files.unzip import unzip
from rstyle.files.write_table import write_csv, write_csv2, write_table
from rstyle.topics import declare_topic

declare_topic(
    __name__,
    "Files",
    packages=["readxl", "tools", "writexl"],
    invisible=["load", "unlink", "unzip", "write_xlsx"],
)

__all__ = [
    "close",
    "count_fields",
    "dirname",
    "download_file",
    "excel_sheets",
    "file",
    "file_choose",
    "file_create",
    "file_ext",
    "file_remove",
    "file_rename",
    "file_size",
    "gzfile",
    "load",
    "normalizePath",
    "readLines",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_dta",
    "read_excel",
    "read_fwf",
    "read_table",
    "read_xls",
    "read_xlsx",
    "save",
    "saveRDS",
    "scan",
    "sink",
    "tempdir",
    "tempfile",
    "textConnection",
    "unlink",
    "unzip",
    "url",
    "write_csv",
    "write_csv2",
    "write_table",
    "write_xlsx",
]
