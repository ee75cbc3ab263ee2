"""porter."""

__all__: list[str] = []
