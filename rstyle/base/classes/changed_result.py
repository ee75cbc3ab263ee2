"""Copies of a fit with other parts, which R makes by assignment."""

import dataclasses
from typing import TypeVar

from rstyle.results import Result

AnyResult = TypeVar("AnyResult", bound=Result)


def changed_result(result: AnyResult, /, **parts: object) -> AnyResult:
    """A copy with these fields replaced. Any other part is added, and later copies keep it."""
    fields = {each.name for each in dataclasses.fields(result)}  # type: ignore[arg-type]
    added = added_parts(result) | {name: x for name, x in parts.items() if name not in fields}
    replaced = {name: x for name, x in parts.items() if name in fields}
    changed = dataclasses.replace(result, **replaced)  # type: ignore[type-var]
    vars(changed).update(added, _added=added)
    return changed


def added_parts(result: Result) -> dict[str, object]:
    return dict(vars(result).get("_added", {}))
