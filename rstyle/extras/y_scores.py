"""pls' scores and loadings on the side of the responses."""

from rstyle.generics import component
from rstyle.objects import Matrix
from rstyle.results import Result
from rstyle.topics import declare_topic

declare_topic(__name__, "Extras: other packages", packages=["pls"])


def Yloadings(object: Result) -> Matrix:
    """The responses' loadings in a fit from `pcr` or `plsr`.

    >>> dim(Yloadings(pcr("mpg ~ .", 2, data=data("mtcars"))))
    [1] 1 2
    """
    return component(Yloadings, object, "Yloadings")


def Yscores(object: Result) -> Matrix | None:
    """The responses' scores in a fit from `plsr`. One from `pcr` has none.

    >>> dim(Yscores(plsr("mpg ~ .", 2, data=data("mtcars"))))
    [1] 32  2
    """
    Yloadings(object)
    return object["Yscores"] if "Yscores" in object.component_names() else None
