"""Neural networks with one hidden layer."""

__all__: list[str] = []
