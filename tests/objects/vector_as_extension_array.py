"""A pytest plugin that makes pandas' tests of `NumpyExtensionArray` build a `Vector` instead."""

from rstyle import Vector


def pytest_collection_modifyitems(items):
    for module in {item.module for item in items}:
        module.NumpyExtensionArray = Vector
    # A vector holds no complex numbers and no tuples, and has one dimension.
    items[:] = [
        item
        for item in items
        if item.cls.__name__ == "TestNumpyExtensionArray"
        and getattr(item, "callspec", None)
        and item.callspec.params.get("dtype") == "float"
    ]
