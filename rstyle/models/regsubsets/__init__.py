"""Best subsets and stepwise selection, as in leaps."""

__all__: list[str] = []
