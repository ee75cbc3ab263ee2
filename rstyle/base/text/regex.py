"""R's regular expressions and replacements, in the terms of Python's `re`."""

import functools
import re
import string
from collections.abc import Callable

from rstyle.errors import RError

# Each matches one character. Those that Unicode widens cannot be listed inside brackets.
_CLASSES = {
    "alpha": r"[^\W\d_]",
    "alnum": r"[^\W_]",
    "digit": "[0-9]",
    "xdigit": "[0-9A-Fa-f]",
    "space": r"\s",
    "blank": r"[ \t]",
    "punct": f"[{re.escape(string.punctuation)}]|[^\\w\\s\\x00-\\xa0]",
    "cntrl": r"[\x00-\x1f\x7f-\x9f]",
    "print": r"[^\x00-\x1f\x7f-\x9f]",
    "graph": r"[^\s\x00-\x1f\x7f-\x9f]",
}
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\$", re.DOTALL)
_PERL_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]", re.DOTALL)
_CLASS = re.compile(r"\[:(\w+):\]")
# Perl's horizontal and vertical blanks, as members of brackets.
_BLANKS = {
    r"\h": "\t \xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    r"\v": "\n-\r\x85\u2028\u2029",
}
_ANCHORS = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)", "$": r"\Z"}


@functools.lru_cache(maxsize=256)
def compiled_pattern(
    pattern: str, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> re.Pattern[str]:
    """A POSIX extended or Perl pattern, or `fixed` text, ready to search with.

    >>> compiled_pattern("[^[:alpha:] ]+").sub("", "né 12")
    'né '
    """
    if fixed:
        return re.compile(re.escape(pattern))
    translated = (_PERL_TOKEN if perl else _TOKEN).sub(lambda m: _token(m[0], perl), pattern)
    if perl:
        translated = re.sub(r"(?<!\\)\(\?<(?=\w)", "(?P<", translated)
    try:
        return re.compile(
            translated, re.IGNORECASE * ignore_case | (re.ASCII if perl else re.DOTALL)
        )
    except re.error as error:
        raise RError(
            f"invalid regular expression {pattern!r}: {error.msg}; for plain text give fixed=True"
        ) from None


def replacer(replacement: str, perl: bool, fixed: bool) -> Callable[[re.Match[str]], str]:
    r"""The text for a match, in which \1 is a group and, for Perl, \U and \L change its case."""
    pieces = [replacement] if fixed else re.split(r"\\(.)", replacement)

    def replace(match: re.Match[str]) -> str:
        text, recase = pieces[0], str
        for escape, literal in zip(pieces[1::2], pieces[2::2]):
            if escape in "123456789":
                text += recase(match[int(escape)] or "") if int(escape) <= match.re.groups else ""
            elif perl and escape in "ULE":
                recase = {"U": str.upper, "L": str.lower, "E": str}[escape]  # type: ignore[assignment]
            else:
                text += escape
            text += literal
        return text

    return replace


def _token(token: str, perl: bool) -> str:
    if perl:
        token = f"[{token}]" if token in _BLANKS else token
        token = re.sub(r"\\.", lambda escape: _BLANKS.get(escape[0], escape[0]), token)
    if token[0] != "[":
        return token if perl else _ANCHORS.get(token, token)
    is_negated = token[1] == "^"
    members = token[1 + is_negated : -1]
    choices = [_named_class(name, perl) for name in _CLASS.findall(members)]
    if listed := _CLASS.sub("", members):
        # In POSIX brackets a backslash is itself; the others would be Python's set operators.
        special = r"(?<!\\)[\[\]&~|^]" if perl else r"[\\\[\]&~|^]"
        choices.append("[" + re.sub(special, r"\\\g<0>", listed) + "]")
    either = "|".join(choices)
    return f"(?:(?!{either})(?s:.))" if is_negated else f"(?:{either})"


@functools.cache
def _named_class(name: str, is_ascii: bool) -> str:
    if name in ("upper", "lower"):
        has_case = str.isupper if name == "upper" else str.islower
        return f"[{''.join(filter(has_case, map(chr, range(0x80 if is_ascii else 0x2000))))}]"
    if name not in _CLASSES:
        raise RError(f"no character class is named [:{name}:]")
    return _CLASSES[name]
