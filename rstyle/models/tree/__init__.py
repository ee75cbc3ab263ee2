"""Classification and regression trees, as in the tree package."""

__all__: list[str] = []
