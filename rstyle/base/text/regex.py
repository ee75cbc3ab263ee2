"""R's regular expressions and replacements, in the terms of the `regex` library."""

import functools
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from rstyle.errors import RError

if TYPE_CHECKING:
    from regex import Match, Pattern

_BRACKETS = r"\[\^?\]?(?:\[:\w+:\]|[^\]])*+\]"
_CHARACTER = rf"(?:{_BRACKETS}|\\[^bB<>0-9]|[^\\()|^$\[])"
_CHOICE_OF_CHARACTERS = rf"\({_CHARACTER}(?:\|{_CHARACTER})+\)"
_POSIX_TOKEN = re.compile(rf"\\.|{_BRACKETS}|{_CHOICE_OF_CHARACTERS}|[*+?}}]\?|\$", re.DOTALL)
_PERL_TOKEN = re.compile(
    r"\\Q.*?(?:\\E|\Z)|\\x\{\w+\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]", re.DOTALL
)
_POSIX_MEMBER = re.compile(r"\[:\w+:\]|.", re.DOTALL)
_PERL_MEMBER = re.compile(r"\[:\^?\w+:\]|\\[pPx]\{[^}]*\}|\\.|.", re.DOTALL)
_LAZY = {"*?", "+?", "??", "}?"}

_POSIX_ESCAPES = {r"\<": r"\m", r"\>": r"\M", "$": r"\Z"}
# In R's locales a symbol such as the euro sign counts as punctuation.
_POSIX_CLASSES = {"[:punct:]": r"[\p{P}\p{S}]"}

# Perl's shorthands match only ASCII, though its properties and its case folding are Unicode's.
_WORD = "[0-9A-Za-z_]"
_PERL_SETS = {
    "d": "[0-9]",
    "w": _WORD,
    "s": r"[\t-\r ]",
    "h": r"[\t\p{Zs}\u180e]",
    "v": r"[\n-\r\x85\u2028\u2029]",
}
_PERL_ESCAPES = {
    **{f"\\{letter}": members for letter, members in _PERL_SETS.items()},
    **{f"\\{letter.upper()}": f"[^{members}]" for letter, members in _PERL_SETS.items()},
}
_PERL_ANCHORS = {
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    r"\Z": r"(?=\n?\Z)",
    r"\z": r"\Z",
}


@functools.lru_cache(maxsize=256)
def compiled_pattern(
    pattern: str, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> "Pattern[str]":
    """A POSIX extended or Perl pattern, or `fixed` text, ready to search with.

    A POSIX pattern takes the longest match, and a Perl pattern the first.

    >>> [compiled_pattern("k|kg", perl=perl).sub("", "12kg") for perl in (False, True)]
    ['12', '12g']
    """
    import regex

    if fixed:
        return regex.compile(re.escape(pattern))
    flags = regex.VERSION1 | regex.IGNORECASE * ignore_case
    if perl:
        translated = _PERL_TOKEN.sub(lambda token: _perl_token(token[0]), pattern)
    else:
        translated = _POSIX_TOKEN.sub(lambda token: _posix_token(token[0]), pattern)
        flags |= regex.DOTALL | regex.POSIX * _needs_longest_match(pattern)
    try:
        return regex.compile(f"(?-f){translated}", flags)  # In R, "ß" does not match "SS".
    except regex.error as error:
        raise RError(
            f"invalid regular expression {pattern!r}: {error.msg}; for plain text give fixed=True"
        ) from None


def replacer(
    replacement: str, perl: bool, fixed: bool, groups: str = "123456789"
) -> Callable[["Match[str]"], str]:
    r"""The text for a match, in which \1 is a group and, for Perl, \U and \L change its case."""
    pieces = [replacement] if fixed else re.split(r"\\(.)", replacement)

    def replace(match: "Match[str]") -> str:
        text, recase = pieces[0], str
        for escape, literal in zip(pieces[1::2], pieces[2::2]):
            if escape in groups:
                text += recase(match[int(escape)] or "") if int(escape) <= match.re.groups else ""
            elif perl and escape in "ULE":
                recase = {"U": str.upper, "L": str.lower, "E": str}[escape]  # type: ignore[assignment]
            else:
                text += escape
            text += literal
        return text

    return replace


def _needs_longest_match(pattern: str) -> bool:
    """Trying every way to match is slow, and R gives it up where a quantifier is lazy."""
    operators = _POSIX_TOKEN.sub("", pattern)
    return bool({"|", "("} & set(operators)) and _LAZY.isdisjoint(_POSIX_TOKEN.findall(pattern))


def _posix_token(token: str) -> str:
    if token[0] == "[":
        return _brackets(token, _POSIX_MEMBER, lambda m: _POSIX_CLASSES.get(m) or _literal(m))
    if token[0] == "(":  # Atomic, or a repeat of overlapping choices takes exponential time.
        return f"((?>{_POSIX_TOKEN.sub(lambda part: _posix_token(part[0]), token[1:-1])}))"
    return _POSIX_ESCAPES.get(token, token)


def _perl_token(token: str) -> str:
    if token[0] == "[":
        return _brackets(token, _PERL_MEMBER, _perl_member)
    if token.startswith(r"\Q"):
        return re.escape(token[2:].removesuffix(r"\E"))
    return _PERL_ANCHORS.get(token) or _perl_member(token)


def _perl_member(member: str) -> str:
    if member.startswith("[:"):
        ascii_only = rf"[[{member.replace('^', '')}]&&\p{{ASCII}}]"
        return f"[^{ascii_only}]" if "^" in member else ascii_only
    if member.startswith(r"\x{"):
        return rf"\U{member[3:-1]:0>8}"
    return _PERL_ESCAPES.get(member, member) if member[0] == "\\" else _literal(member)


def _brackets(token: str, members: re.Pattern[str], translate: Callable[[str], str]) -> str:
    opening = "[^" if token[1] == "^" else "["
    inside = "".join(map(translate, members.findall(token[len(opening) : -1])))
    return opening + inside.replace("--", r"\--" if inside.startswith("--") else r"-\-") + "]"


def _literal(member: str) -> str:
    """Escaped if the library would read it as an operator on sets."""
    return f"\\{member}" if member in "\\[]&|~^" else member
