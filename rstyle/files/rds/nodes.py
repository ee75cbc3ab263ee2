"""R's objects as its files hold them. "Serialization Formats" in *R Internals* has the format."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

NA_INTEGER = -(2**31)
NA_INTEGER64 = -(2**63)
NA_DOUBLE_BITS = 0x7FF0_0000_0000_07A2

IS_OBJECT, HAS_ATTRIBUTES, HAS_TAG = 1 << 8, 1 << 9, 1 << 10
LATIN1, UTF8, ASCII = 1 << 14, 1 << 15, 1 << 18


class Type(IntEnum):
    """The code that begins each object. Messages use the names."""

    SYMBOL = 1
    PAIRLIST = 2
    FUNCTION = 3
    ENVIRONMENT = 4
    PROMISE = 5
    CALL = 6
    SPECIAL_FUNCTION = 7
    BUILTIN_FUNCTION = 8
    STRING = 9
    LOGICAL = 10
    INTEGER = 13
    DOUBLE = 14
    COMPLEX_VECTOR = 15
    CHARACTER = 16
    DOTS = 17
    LIST = 19
    EXPRESSION = 20
    BYTE_CODE = 21
    EXTERNAL_POINTER = 22
    WEAK_REFERENCE = 23
    RAW_VECTOR = 24
    S4_OBJECT = 25
    ALTREP = 238
    PAIRLIST_WITH_ATTRIBUTES = 239
    CALL_WITH_ATTRIBUTES = 240
    BASE_ENVIRONMENT = 241
    EMPTY_ENVIRONMENT = 242
    SHARED_CODE_REFERENCE = 243
    SHARED_CODE = 244
    PERSISTENT_NAME = 247
    PACKAGE = 248
    NAMESPACE = 249
    BASE_NAMESPACE = 250
    MISSING_ARGUMENT = 251
    UNBOUND_VALUE = 252
    GLOBAL_ENVIRONMENT = 253
    NULL = 254
    REFERENCE = 255


@dataclass
class Node:
    """One object.

    Its `value` is an array of numbers, a list of strings or of nodes, or a symbol's name. For a
    pairlist it is a list of names with nodes, and for a compact vector its class and state.
    """

    type: Type
    value: Any = None
    attributes: dict[str, "Node"] = field(default_factory=dict)
    is_s4: bool = False
