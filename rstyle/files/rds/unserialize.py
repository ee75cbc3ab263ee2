"""Parsing R's files. Code and environments are only passed over, and nothing is ever run.

The rdata library cannot serve: it gives up on a whole file that holds a raw vector, a ggplot or
more objects than Python's recursion limit.
"""

import codecs
import re
import struct
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from rstyle.errors import RError
from rstyle.files.rds.nodes import HAS_ATTRIBUTES, HAS_TAG, LATIN1, UTF8, Node, Type
from rstyle.files.rds.streams import AsciiStream, BinaryStream

_HEADER = re.compile(rb"(RD[XAB][23]\r?\n)?([XAB])\r?\n")
_IS_S4 = 1 << 16
_PAIRS = {Type.PAIRLIST, Type.FUNCTION, Type.PROMISE, Type.CALL, Type.DOTS}
_CODE_WITH_ATTRIBUTES = {Type.PAIRLIST_WITH_ATTRIBUTES, Type.CALL_WITH_ATTRIBUTES}
_NAMED_ENVIRONMENTS = {Type.PERSISTENT_NAME, Type.PACKAGE, Type.NAMESPACE}

# A step of parsing. It yields the steps that it would call, and is sent their results, so that
# deep nesting needs no deep stack.
_Step = Generator["_Step", Any, Any]


def unserialize(content: bytes) -> tuple[Node, bool]:
    """The object in a file, and whether the file is a workspace from `save`."""
    header = _HEADER.match(content)
    if header is None:
        raise RError("cannot read this file, which is not from R's saveRDS() or save()")
    stream = (
        AsciiStream(content, header.end())
        if header[2] == b"A"
        else BinaryStream(content, header.end(), ">" if header[2] == b"X" else "<")
    )
    try:
        return _run(_Parser(stream).item()), header[1] is not None
    except (ValueError, LookupError, TypeError, EOFError, OverflowError, struct.error) as error:
        raise RError(f"cannot read this file, which is damaged or cut off ({error!r})") from None


def _run(step: _Step) -> Any:
    stack, result = [step], None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as finished:
            stack.pop()
            result = finished.value
    return result


class _Parser:
    def __init__(self, stream: BinaryStream | AsciiStream) -> None:
        self._stream = stream
        self._references: list[Node] = []
        self._native_encoding = "utf-8"
        version, _, _ = stream.integers(3)
        if version not in (2, 3):
            raise ValueError(f"version {version} of the format is unknown")
        if version == 3:
            name = stream.string(self._length()).decode()
            with suppress(LookupError):
                # R in the C locale writes UTF-8 text as it found it.
                self._native_encoding = codecs.lookup(name).name.replace("ascii", "utf-8")

    def item(self, flags: int | None = None) -> _Step:
        """The next object, whose flags may have been read already."""
        flags = self._stream.integer() if flags is None else flags
        node = Node(Type(flags & 0xFF), is_s4=bool(flags & _IS_S4))
        if node.type is Type.REFERENCE:
            return self._references[(flags >> 8 or self._stream.integer()) - 1]
        if node.type in _PAIRS:
            node.value = yield self._pairs(flags)
        elif node.type is Type.SYMBOL:
            node.value = self._string(self._stream.integer())
            self._references.append(node)
        elif node.type in _NAMED_ENVIRONMENTS:
            self._stream.integer()
            self._strings()
            self._references.append(node)
        elif node.type is Type.ENVIRONMENT:
            self._references.append(node)
            self._stream.integer()  # Whether it is locked.
            yield self._items(4)  # Its parent, variables, hash table and attributes.
        elif node.type is Type.ALTREP:
            description, state, attributes = yield self._items(3)
            node.value = description.value[0][1].value, state
            node.attributes = dict(attributes.value or ())
        elif node.type < Type.ALTREP:
            node.value = yield self._contents(node, flags)
            if flags & HAS_ATTRIBUTES:
                node.attributes = dict((yield self.item()).value or ())
        return node

    def _items(self, count: int) -> _Step:
        nodes = []
        for _ in range(count):
            nodes.append((yield self.item()))
        return nodes

    def _pairs(self, flags: int) -> _Step:
        """The names and items of a linked list, whose end may be an item too."""
        pairs = []
        while flags & 0xFF in _PAIRS:
            if flags & HAS_ATTRIBUTES:
                yield self.item()
            tag = (yield self.item()).value if flags & HAS_TAG else ""
            pairs.append((tag, (yield self.item())))
            flags = self._stream.integer()
        end = yield self.item(flags)
        return pairs if end.type is Type.NULL else [*pairs, ("", end)]

    def _contents(self, node: Node, flags: int) -> _Step:
        match node.type:
            case Type.LOGICAL | Type.INTEGER:
                return self._stream.integers(self._length())
            case Type.DOUBLE:
                return self._stream.doubles(self._length())
            case Type.CHARACTER:
                return self._strings()
            case Type.LIST | Type.EXPRESSION:
                return (yield self._items(self._length()))
            case Type.STRING | Type.SPECIAL_FUNCTION | Type.BUILTIN_FUNCTION:
                self._string(flags)
            case Type.COMPLEX_VECTOR:
                self._stream.doubles(2 * self._length())
            case Type.RAW_VECTOR:
                self._stream.raw(self._length())
            case Type.EXTERNAL_POINTER | Type.WEAK_REFERENCE:
                self._references.append(node)
                yield self._items(2 if node.type is Type.EXTERNAL_POINTER else 0)
            case Type.BYTE_CODE:
                self._stream.integer()  # The number of shared pieces of code.
                yield self._byte_code()
        return None

    def _length(self) -> int:
        length = self._stream.integer()
        if length < 0:
            raise ValueError("a vector has more than 2^31 - 1 cells")
        return length

    def _strings(self) -> list[str | None]:
        return [self._string(self._stream.integer()) for _ in range(self._length())]

    def _string(self, flags: int) -> str | None:
        """Bytes that are not text in its encoding become surrogates."""
        length = self._stream.integer()
        if length < 0:
            return None
        # R's "latin1" is Windows' extension of it.
        codec = "utf-8" if flags & UTF8 else "cp1252" if flags & LATIN1 else self._native_encoding
        return self._stream.string(length).decode(codec, "surrogateescape")

    def _byte_code(self) -> _Step:
        yield self.item()  # The instructions, and then their constants.
        for _ in range(self._length()):
            code = self._stream.integer()
            yield self._byte_code() if code == Type.BYTE_CODE else self._constant(code)

    def _constant(self, code: int) -> _Step:
        if code == Type.SHARED_CODE_REFERENCE:
            self._stream.integer()
        elif code == Type.SHARED_CODE:
            self._stream.integer()
            yield self._constant(self._stream.integer())
        elif code in (Type.PAIRLIST, Type.CALL, *_CODE_WITH_ATTRIBUTES):
            yield self._items(2 if code in _CODE_WITH_ATTRIBUTES else 1)  # The last is the tag.
            yield self._constant(self._stream.integer())
            yield self._constant(self._stream.integer())
        else:
            yield self.item()
