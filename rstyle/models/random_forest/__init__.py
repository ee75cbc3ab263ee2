"""Random forests and bagging."""

__all__: list[str] = []
