"""Functions that call other functions: the apply family and its kin."""
