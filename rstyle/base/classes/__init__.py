"""S3: a user's own classes, and generics that dispatch on them."""

from rstyle.base.classes.dput import deparse, dput
from rstyle.base.classes.generic import generic
from rstyle.base.classes.structure import set_class, structure
from rstyle.topics import declare_topic

declare_topic(__name__, "Classes of your own")

__all__ = ["deparse", "dput", "generic", "set_class", "structure"]
