"""Moved to `rstyle.models.core.tidying`."""

from rstyle.models.core.tidying import class_columns, named_columns, plain_frame, with_columns

__all__ = ["class_columns", "named_columns", "plain_frame", "with_columns"]
