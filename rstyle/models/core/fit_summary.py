"""A summary that, as in R, is the fit itself with a few more components."""

from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from rstyle.objects.labels import find_component
from rstyle.results import Result

AnyFit = TypeVar("AnyFit", bound=Result)


@dataclass(frozen=True, repr=False, eq=False)
class FitSummary(Result, Generic[AnyFit]):
    """The fields of a subclass follow the fit's components, unless they are None."""

    _fit: AnyFit

    def component_names(self) -> tuple[str, ...]:
        own = (each.name for each in fields(self)[1:] if getattr(self, each.name) is not None)
        return (*self._fit.component_names(), *(name.replace("_", ".") for name in own))

    def __getitem__(self, name: str) -> Any:
        position = find_component(name, self.component_names())
        is_inherited = position is not None and position < len(self._fit.component_names())
        return self._fit[name] if is_inherited else super().__getitem__(name)
