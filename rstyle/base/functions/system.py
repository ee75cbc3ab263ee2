"""The machine that a script runs on."""

import getpass
import platform

from rstyle.base.arguments import text_vector
from rstyle.objects import Vector


def Sys_info() -> Vector:
    """The names of the system, the machine and the user, by which scripts choose their folders.

    >>> Sys_info()["sysname"] in ("Darwin", "Linux", "Windows")
    True
    """
    system, user = platform.uname(), getpass.getuser()
    found = {
        "sysname": system.system,
        "release": system.release,
        "version": system.version,
        "nodename": system.node,
        "machine": system.machine,
        "user": user,
    }
    return text_vector(found.values(), list(found))
