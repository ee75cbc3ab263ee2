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
    fields are the components. Its printout is registered on `report`.
    """

    components: ClassVar[tuple[str, ...]] = ()

    def component_names(self) -> tuple[str, ...]:
        """R's `names`; override this where they depend on the fit."""
        if self.components:
            return self.components
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return tuple(f.name.rstrip("_").replace("_", ".") for f in fields if f.name[0] != "_")

    @property
    def attributes(self) -> dict[str, Any]:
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

    def summary(self, *args: Any, **kwargs: Any) -> Any:
        """The same as `summary(fit)`."""
        return generics.summary(self, *args, **kwargs)

    def predict(self, *args: Any, **kwargs: Any) -> Any:
        """The same as `predict(fit)`."""
        return generics.predict(self, *args, **kwargs)

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str):
            raise TypeError("a result's components go by name; by position, write fit.r.item[i]")
        names = self.component_names()
        position = find_component(name, names)
        if position is None:
            raise NoSuchName.among(name, names, "component")
        attribute = names[position].replace(".", "_")
        return self.__getattribute__(attribute + "_" * keyword.iskeyword(attribute))

    def __getattribute__(self, name: str) -> Any:
        # As in R, changing what was taken from a result leaves the result as it was.
        value = object.__getattribute__(self, name)
        return detached(value) if isinstance(value, Subsettable) else value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]
