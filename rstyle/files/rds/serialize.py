"""Writing data in the binary form of R's files."""

import struct
from collections.abc import Iterable, Iterator

from rstyle.errors import RError
from rstyle.files.rds.nodes import ASCII, HAS_ATTRIBUTES, HAS_TAG, IS_OBJECT, UTF8, Node, Type

# For each version of the format: R's version that wrote the file, and the oldest that reads it.
_R_VERSIONS = {2: (0x04_05_00, 0x02_03_00), 3: (0x04_05_00, 0x03_05_00)}
_TWO_INTEGERS = struct.Struct(">2i").pack


def serialize(node: Node, version: int, is_workspace: bool) -> Iterator[bytes]:
    """The pieces of a file that holds one object, or for a workspace a pairlist of them."""
    if is_workspace:
        yield b"RDX%d\n" % version
    yield b"X\n" + _integers(version, *_R_VERSIONS[version])
    if version == 3:
        yield _integers(5) + b"UTF-8"
    yield from _item(node)


def _integers(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)


def _item(node: Node) -> Iterator[bytes]:
    if node.type in (Type.NULL, Type.PAIRLIST):
        yield from _pairs(node.value or ())
        return
    flags = HAS_ATTRIBUTES * bool(node.attributes) | IS_OBJECT * ("class" in node.attributes)
    yield _integers(node.type | flags, len(node.value))
    if node.type is Type.LIST:
        for item in node.value:
            yield from _item(item)
    elif node.type is Type.CHARACTER:
        yield b"".join(map(_string, node.value))
    else:
        yield node.value.astype(">f8" if node.type is Type.DOUBLE else ">i4").tobytes()
    if node.attributes:
        yield from _pairs(node.attributes.items())


def _pairs(pairs: Iterable[tuple[str, Node]]) -> Iterator[bytes]:
    for name, item in pairs:
        yield _integers(Type.PAIRLIST | HAS_TAG, Type.SYMBOL) + _string(name)
        yield from _item(item)
    yield _integers(Type.NULL)


def _string(text: str | None) -> bytes:
    if text is None:
        return _TWO_INTEGERS(Type.STRING, -1)
    if "\0" in text:
        raise RError(f"R's text cannot hold the NUL character in {text[:40]!r}")
    encoded = text.encode(errors="backslashreplace")
    flags = Type.STRING | (ASCII if text.isascii() else UTF8)
    return _TWO_INTEGERS(flags, len(encoded)) + encoded
