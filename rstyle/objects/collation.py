"""The order of text in R under an English locale, the same on every machine."""

import string
import unicodedata
from dataclasses import dataclass

import numpy as np

from rstyle.objects.distinct import coded

_SYMBOLS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_WEIGHTS = {ord(symbol): rank for rank, symbol in enumerate(_SYMBOLS, start=2)}
_WEIGHTS |= str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_UNDECOMPOSED = str.maketrans(
    {"ø": "o\u0338", "ł": "l\u0338", "đ": "d\u0335", "æ": "ae", "œ": "oe"}
)
_OTHER_SYMBOL = chr(len(_SYMBOLS) + 2)
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"


@dataclass
class Collation:
    """What `Sys_setlocale` has chosen."""

    by_code_point: bool = False


collation = Collation()


def collation_key(text: str) -> str:
    """A key that orders by letters first, then by accents, then lower case before upper.

    >>> sorted(["b", "B", "A", "a", "_", "1"], key=collation_key)
    ['_', '1', 'a', 'A', 'b', 'B']
    """
    if text.isascii():
        return f"{text.translate(_WEIGHTS)}\0\0{text.swapcase()}"
    letters, accents = [], []
    for char in unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSED):
        if unicodedata.combining(char):
            accents.append(chr(2 + _ACCENTS.index(char)) if char in _ACCENTS else char)
        else:
            letters.append(char if char.isascii() or char.isalnum() else _OTHER_SYMBOL + char)
            accents.append("\1")
    marks = "".join(accents).rstrip("\1")
    return f"{''.join(letters).translate(_WEIGHTS)}\0{marks}\0{text.swapcase()}"


def collation_order(texts: np.ndarray) -> np.ndarray:
    """The positions from 0 that sort strings, none of them NA."""
    keys = texts.tolist() if collation.by_code_point else list(map(collation_key, texts.tolist()))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.intp)


def collation_ranks(texts: np.ndarray) -> np.ndarray:
    """Numbers that compare as the strings do, with NaN for NA."""
    codes, distinct = coded(texts)
    return np.append(np.argsort(collation_order(distinct)), np.nan)[codes]
