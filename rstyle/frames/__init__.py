"""frames."""

__all__: list[str] = []
