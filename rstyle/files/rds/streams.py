"""The numbers and strings of R's files, in their binary and their ASCII form."""

import struct

import numpy as np

from rstyle.files.rds.nodes import NA_DOUBLE_BITS, NA_INTEGER


class BinaryStream:
    """Numbers in a byte order, ">" or "<"."""

    def __init__(self, content: bytes, position: int, order: str) -> None:
        self._content, self._position, self._order = content, position, order
        self._unpack = struct.Struct(order + "i").unpack_from

    def integer(self) -> int:
        self._position += 4
        return self._unpack(self._content, self._position - 4)[0]

    def integers(self, count: int) -> np.ndarray:
        return self._array("i4", count)

    def doubles(self, count: int) -> np.ndarray:
        return self._array("f8", count)

    def string(self, length: int) -> bytes:
        self._position += length
        if self._position > len(self._content):
            raise EOFError
        return self._content[self._position - length : self._position]

    raw = string

    def _array(self, code: str, count: int) -> np.ndarray:
        values = np.frombuffer(self._content, self._order + code, count, self._position)
        self._position += values.nbytes
        return values


class AsciiStream:
    """One number or one string on each line."""

    def __init__(self, content: bytes, position: int) -> None:
        self._lines = content[position:].splitlines()[::-1]

    def integer(self) -> int:
        word = self._lines.pop()
        return NA_INTEGER if word == b"NA" else int(word)

    def integers(self, count: int) -> np.ndarray:
        return np.array([self.integer() for _ in range(count)], dtype=np.int32)

    def doubles(self, count: int) -> np.ndarray:
        words = [self._lines.pop().decode() for _ in range(count)]
        numbers = [float.fromhex(w) if "x" in w else 0.0 if w == "NA" else float(w) for w in words]
        values = np.array(numbers, dtype=np.float64)
        values.view(np.uint64)[[word == "NA" for word in words]] = NA_DOUBLE_BITS
        return values

    def string(self, length: int) -> bytes:
        # The escapes are C's, which are Python's but for the question mark.
        parts = [part.replace(b"\\?", b"?") for part in self._lines.pop().split(b"\\\\")]
        return b"\\\\".join(parts).decode("unicode_escape").encode("latin-1")

    def raw(self, length: int) -> bytes:
        return bytes(int(self._lines.pop(), 16) for _ in range(length))
