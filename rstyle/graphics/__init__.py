"""graphics."""

__all__: list[str] = []
