"""naive_bayes."""

__all__: list[str] = []
