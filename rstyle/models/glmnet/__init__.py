"""The lasso, ridge regression and the elastic net."""

__all__: list[str] = []
