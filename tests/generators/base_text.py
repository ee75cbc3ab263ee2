"""Random numbers and strings through the formatting and string functions."""

from tests.generators.base_vectors import coin, pick, random_cells
from tests.harness.literals import assign, call, same

PATTERNS = ["a", "^[ab]", "[[:upper:]]", "(b+)|9", "\\d+$", "[^[:alpha:]]", " *b", ".b", "\\s"]
NAMES = ["setosa", "Virginia", "area", "queue", "NYC", "a", "B2b", "idea", "Idaho"]
X, S = same("x"), same("s")


def generate(rng):
    size = int(rng.integers(1, 5))
    numbers = rng.normal(size=size) * 10.0 ** rng.integers(-6, 9)
    numbers = [float(f"{x:.{rng.integers(1, 9)}g}") for x in numbers] + [None] * coin(rng)
    words = [" ".join(filter(None, random_cells(rng, 3, "character"))) for _ in range(size)]
    return [
        assign("x", numbers),
        assign("s", words + [None] * coin(rng)),
        *_of_numbers(rng),
        *_of_strings(rng),
    ]


def _of_numbers(rng):
    digits, width = int(rng.integers(1, 8)), int(rng.integers(0, 14))
    flag, mark = pick(rng, "", "-", "+", "0"), pick(rng, "", ",")
    return [
        call("sprintf", f"<%{flag}{width + 1}.{digits}{pick(rng, *'feg')}|%s>", X, X),
        call("format", X, digits=digits, nsmall=int(rng.integers(3)), trim=coin(rng)),
        call("format", X, scientific=coin(rng), big_mark=mark),
        call("format", X, width=width),
        call("formatC", X, width=width, digits=digits, format=pick(rng, *"feg"), flag=flag),
        call("formatC", X, digits=digits, format=pick(rng, "f", "fg"), big_mark=mark),
        call("cat", X, S, sep=pick(rng, " ", ", ", "\n")),
        call("paste", X, collapse="|"),
    ]


def _of_strings(rng):
    pattern, first = pick(rng, *PATTERNS), int(rng.integers(0, 4))
    return [
        call(pick(rng, "nchar", "toupper", "tolower", "format", "make.names"), S),
        call("substr", S, first, first + int(rng.integers(-1, 5))),
        call(pick(rng, "grepl", "grep"), pattern, S, ignore_case=coin(rng)),
        call(pick(rng, "sub", "gsub"), pattern, pick(rng, "", "-", "<\\1>"), S, perl=coin(rng)),
        call(
            "abbreviate",
            [" ".join(rng.choice(NAMES, rng.integers(1, 4))) for _ in "abc"],
            first + 2,
        ),
        call("strsplit", S, pick(rng, " ", "", "b", "[ab] ")),
        call("regmatches", S, call("regexpr", pattern, S)),
    ]
