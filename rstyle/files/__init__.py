"""Reading and writing tables, and reading R's own data files."""

from rstyle.files.r_data import load, readRDS
from rstyle.files.reading import read_csv, read_csv2, read_delim, read_delim2, read_table
from rstyle.files.writing import write_csv, write_csv2, write_table

__all__ = [
    "load",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_table",
    "write_csv",
    "write_csv2",
    "write_table",
]
