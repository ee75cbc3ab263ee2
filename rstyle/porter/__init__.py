"""R scripts to Python. The translator itself loads on first use."""

from rstyle.porter.entry import port
from rstyle.porter.variables import exists, ls, rm, save_image
from rstyle.syntax.caller import r_names

__all__ = ["exists", "ls", "port", "r_names", "rm", "save_image"]
