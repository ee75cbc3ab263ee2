"""Reading and writing tables, and reading R's own data files."""

from rstyle.files.reading import read_csv, read_csv2, read_delim, read_delim2, read_table

__all__ = ["read_csv", "read_csv2", "read_delim", "read_delim2", "read_table"]
