"""Analysis of variance and of deviance."""

__all__: list[str] = []
