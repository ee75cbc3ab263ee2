"""R's rules for names."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONSTANTS = words("TRUE FALSE NULL Inf NaN NA NA_integer_ NA_real_ NA_character_ NA_complex_")
KEYWORDS = words("if else for in while repeat function break next")
RESERVED = CONSTANTS | KEYWORDS

PYTHON_BUILTINS = frozenset(dir(builtins))

NAME_PATTERN = r"(?:[^\W\d_]|\.(?![0-9]))[\w.]*"
_NAME = re.compile(NAME_PATTERN)
_UNDERSCORED_IN_R = frozenset(
    {"rep_len", "seq_along", "seq_len", "file_ext", "F_meas"}
    | {"excel_sheets", "read_excel", "read_xls", "read_xlsx", "write_xlsx"}
)
_PYTHON_MODULES = frozenset({"time"})
"""R's functions whose names would hide a module that scripts import."""
_ESCAPES = (
    {code: f"\\{code:03o}" for code in (*range(0x20), 0x7F)}
    | {code: f"\\u{code:04x}" for code in (*range(0x80, 0xA0), 0x2028, 0x2029)}
    | {ord(char): "\\" + letter for char, letter in zip("\\\a\b\f\n\r\t\v", "\\abfnrtv")}
)


def is_syntactic(name: str) -> bool:
    """Whether R reads `name` as a name without backticks.

    >>> is_syntactic("Sepal.Length"), is_syntactic("2nd"), is_syntactic("if")
    (True, False, False)
    """
    return name not in RESERVED and _NAME.fullmatch(name) is not None


def quote_name(name: str) -> str:
    """`name` as it is written in R code: in backticks if it needs them.

    >>> quote_name("wt"), quote_name("unit price")
    ('wt', '`unit price`')
    """
    return name if is_syntactic(name) else quote_string(name, "`")


def quote_string(text: str, mark: str = '"') -> str:
    r"""`text` between quotation marks, escaped as R escapes it.

    >>> print(quote_string('say "a"\n'))
    "say \"a\"\n"
    """
    return mark + escape(text).replace(mark, "\\" + mark) + mark


def escape(text: str) -> str:
    """`text` with its backslashes and control characters spelled out."""
    return text if text.isprintable() and "\\" not in text else text.translate(_ESCAPES)


def syntactic_name(name: str) -> str:
    """The valid name that R's `make.names` makes of one string.

    >>> syntactic_name("unit price"), syntactic_name("2nd"), syntactic_name("if")
    ('unit.price', 'X2nd', 'if.')
    """
    prefix = "" if _NAME.match(name) else "X"
    name = prefix + re.sub(r"[^\w.]", ".", name)
    return name + "." if name in RESERVED else name


def unique_names(names: Iterable[str], sep: str = ".") -> list[str]:
    """Number the repeats, as R's `make.unique` does.

    >>> unique_names(["a", "a", "a.1"])
    ['a', 'a.2', 'a.1']
    """
    result = list(names)
    taken = set(result)
    last_number: dict[str, int] = {}
    for position, name in enumerate(result):
        if name not in last_number:
            last_number[name] = 0
            continue
        while result[position] in taken:
            last_number[name] += 1
            result[position] = f"{name}{sep}{last_number[name]}"
        taken.add(result[position])
    return result


def syntactic_names(names: Iterable[str], unique: bool = False) -> list[str]:
    """R's `make.names`. Of two names that collide, one that was already valid stays as it is.

    >>> syntactic_names(["a b", "a.b"], unique=True)
    ['a.b.1', 'a.b']
    """
    given = list(names)
    made = [syntactic_name(name) for name in given]
    if unique:
        order = sorted(range(len(made)), key=lambda i: made[i] != given[i])
        for position, name in zip(order, unique_names([made[i] for i in order])):
            made[position] = name
    return made


def identifier_form(name: str) -> str:
    r"""A name as Python's compiler stores it, with the Greek mu for the micro sign, and so on.

    >>> identifier_form("\u00b5g") == "\u03bcg"
    True
    """
    return unicodedata.normalize("NFKC", name) if name.replace(".", "_").isidentifier() else name


def matching_name(name: str, known: Collection[str]) -> str | None:
    """`name` if it is known, or else a known name that Python cannot tell from it."""
    if name in known:
        return name
    if name.isascii():
        return None
    form = identifier_form(name)
    return next((each for each in known if identifier_form(each) == form), None)


def python_name(name: str) -> str:
    """How rstyle spells one of R's functions.

    >>> python_name("set.seed"), python_name("sum"), python_name("with")
    ('set_seed', 'sum_', 'with_')
    """
    name = name.replace(".", "_")
    is_taken = keyword.iskeyword(name) or name in PYTHON_BUILTINS or name in _PYTHON_MODULES
    return name + "_" * is_taken


def r_name(name: str) -> str:
    """How R spells one of rstyle's functions or arguments.

    >>> r_name("rpart_control"), r_name("sum_"), r_name("seq_len"), r_name("scale_")
    ('rpart.control', 'sum', 'seq_len', 'scale.')
    """
    if name in _UNDERSCORED_IN_R:
        return name
    return name[:-1] if python_name(name[:-1]) == name else name.replace("_", ".")
