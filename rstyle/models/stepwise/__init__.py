"""Adding and dropping terms."""

__all__: list[str] = []
