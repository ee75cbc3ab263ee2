"""clustering."""

__all__: list[str] = []
