"""What every model's result has in common."""

import dataclasses
import keyword
from typing import Any, ClassVar, Self

from rstyle import generics
from rstyle.objects import RList, as_r
from rstyle.objects.labels import NoSuchName, find_component
from rstyle.objects.protocol import Indexer, Subsettable, detached


class Result(Subsettable):
    """The base of a `@dataclass(frozen=True, repr=False, eq=False)` that reads like R's list.

    `components` holds R's names in R's order. Each is a field or a property, spelled with
    underscores: "df.residual" is `df_residual` and "class" is `class_`. Without `components`, the
    fields are the components. Its printout is registered on `report`. As in R, changing what was
    taken from a result leaves the result as it was.
    """

    components: ClassVar[tuple[str, ...]] = ()

    def component_names(self) -> tuple[str, ...]:
        """R's `names`; override this where they depend on the fit."""
        if self.components:
            return self.components
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return tuple(f.name.rstrip("_").replace("_", ".") for f in fields if f.name[0] != "_")

    @property
    def attributes(self) -> dict[str, object]:
        """R's attributes, apart from the names."""
        return {"class": as_r(getattr(self, "r_class", None))}

    def as_list(self) -> RList:
        """Every component under R's name."""
        return RList({name: self[name] for name in self.component_names()})

    @property
    def r(self) -> Indexer:
        """R's brackets on the list of components."""
        return Indexer(self, self.as_list())

    def copy(self) -> Self:
        """The result itself, since it cannot be changed."""
        return self

    __copy__ = copy

    def summary(self, *args: object, **kwargs: object) -> Any:
        """The same as `summary(fit)`."""
        return generics.summary(self, *args, **kwargs)

    def predict(self, *args: object, **kwargs: object) -> Any:
        """The same as `predict(fit)`."""
        return generics.predict(self, *args, **kwargs)

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str):
            raise TypeError("a result's components go by name; by position, write fit.r.item[i]")
        names = self.component_names()
        position = find_component(name, names)
        if position is None:
            raise NoSuchName.among(name, names, "component")
        return detached(object.__getattribute__(self, _attribute(names[position])))

    def __getattribute__(self, name: str) -> Any:
        try:
            return detached(object.__getattribute__(self, name))
        except AttributeError:
            # An error from inside a property is a fault, not the abbreviation of a component.
            if name.startswith("_") or hasattr(type(self), name):
                raise
        return self[name]

    def __dir__(self) -> list[str]:
        """For completion: R's components, and the methods that are meant for users."""
        conversions = [name for name in dir(type(self)) if name.startswith("to_")]
        return [*map(_attribute, self.component_names()), *conversions, "predict", "r", "summary"]


def _attribute(component: str) -> str:
    name = component.replace(".", "_")
    return name + "_" * keyword.iskeyword(name)
