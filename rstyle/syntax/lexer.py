"""R source text to tokens."""

import re
from typing import NamedTuple

from rstyle.errors import RError
from rstyle.syntax.names import CONSTANTS, KEYWORDS, NAME_PATTERN

_EXCERPT_WIDTH = 70


class RSyntaxError(RError):
    """Text that is not R. `line` and `column` count from 1."""

    def __init__(self, problem: str, source: str, offset: int) -> None:
        self.problem, self.source, self.offset = problem, source, offset
        self.line = source.count("\n", 0, offset) + 1
        self.column = offset - source.rfind("\n", 0, offset)
        place = f"line {self.line}, column {self.column}"
        super().__init__(f"{place}: {problem}\n{point_at(source, offset, offset + 1)}")

    def __reduce__(self) -> tuple[type, tuple[str, str, int]]:
        return type(self), (self.problem, self.source, self.offset)


def point_at(source: str, start: int, end: int) -> str:
    """Two indented lines for an error message: the source near a span, and carets beneath it."""
    first = max(source.rfind("\n", 0, start) + 1, start - _EXCERPT_WIDTH)
    line = source[first : start + _EXCERPT_WIDTH].partition("\n")[0]
    shown = "".join(character if character.isprintable() else " " for character in line)
    carets = "^" * max(1, min(end, first + len(line)) - start)
    return f"    {shown.rstrip()}\n    {' ' * (start - first)}{carets}"


class Token(NamedTuple):
    """`kind` is name, number, string, constant, comment or end; else it is the symbol itself."""

    kind: str
    value: str
    start: int
    end: int


_TOKEN = re.compile(
    rf"""[^\S\n]*+(?:
      (?P<raw>[rR](?P<mark>["'])(?P<dashes>-*+)
          (?:\(.*?\)|\[.*?\]|\{{.*?\}})(?P=dashes)(?P=mark))
    | (?P<unclosed>[rR]["'])
    | (?P<name>{NAME_PATTERN})
    | (?P<number>(?:0[xX][0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?(?:[pP][+-]?[0-9]+)?
          | (?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[Li]?)
    | (?P<symbol><<-|->>|:::|<-|->|<=|>=|==|!=|&&|\|\||\|>|::|:=|\*\*|\[\[|%[^%\n]*%
          | [-+*/^<>=!&|~?:$@(){{}}\[\],;\\\n_])
    | (?P<quoted>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)
    | (?P<comment>\#[^\n]*)
    | (?P<end>\Z)
    | (?P<stray>.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"\\(?:(?P<octal>[0-7]{1,3})|(?P<hex>x\h{1,2}|u\h{1,4}|U\h{1,8}|[uU]\{\h{1,8}\})|.)".replace(
        r"\h", "[0-9a-fA-F]"
    ),
    re.DOTALL,
)
_SIMPLE_ESCAPES = dict(zip("abfnrtv\\\"'` \n", "\a\b\f\n\r\t\v\\\"'` \n"))
_SYNONYMS = {"**": "^", "\\": "function"}
_WORD_KINDS = dict.fromkeys(CONSTANTS, "constant") | {word: word for word in KEYWORDS}


def tokenize(source: str) -> list[Token]:
    """Every token of `source`, comments and line ends included, and last an `end`."""
    tokens = []
    for found in _TOKEN.finditer(source):
        kind = str(found.lastgroup)
        text, start = found[kind], found.start(kind)
        if kind == "name":
            kind = _WORD_KINDS.get(text, kind)
        elif kind == "symbol":
            kind = _SYNONYMS.get(text, text)
        elif kind == "quoted":
            kind = "name" if text[0] == "`" else "string"
            text = _unescape(source, start + 1, found.end() - 1)
            if kind == "name" and not text:
                raise RSyntaxError("a name cannot be empty", source, start)
        elif kind == "raw":
            margin = len(found["dashes"]) + 2
            kind, text = "string", text[margin + 1 : -margin]
        elif kind in ("stray", "unclosed"):
            is_quote = text[-1] in "\"'`"
            problem = f"this {text[-1]} is never closed" if is_quote else f"unexpected {text!r}"
            raise RSyntaxError(problem, source, start)
        tokens.append(Token(kind, text, start, found.end()))
        if kind == "end":
            break
    return tokens


def _unescape(source: str, start: int, end: int) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape["octal"] or escape["hex"]:
            code = (
                int(escape["octal"], 8) if escape["octal"] else int(escape[0].strip("\\xuU{}"), 16)
            )
            if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF:
                return chr(code)
        elif escape[0][1] in _SIMPLE_ESCAPES:
            return _SIMPLE_ESCAPES[escape[0][1]]
        problem = f"'{escape[0]}' is not an escape that R knows; write a backslash as \\\\"
        raise RSyntaxError(problem, source, start + escape.start())

    return _ESCAPE.sub(character, source[start:end])
