"""Old paths, until their importers have moved."""

__all__: list[str] = []
