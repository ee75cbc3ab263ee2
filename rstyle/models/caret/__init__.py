"""Data splitting, preprocessing and model tuning, as in caret."""

__all__: list[str] = []
