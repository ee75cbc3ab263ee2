"""discriminant."""

__all__: list[str] = []
