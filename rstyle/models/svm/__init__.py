"""Support vector machines and their tuning, as in e1071."""

__all__: list[str] = []
