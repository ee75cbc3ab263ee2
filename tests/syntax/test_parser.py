import pickle
import subprocess

import pytest
from hypothesis import given

from rstyle import RError
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse, deparse_lines
from rstyle.syntax.parser import MAX_NESTING, parse, parse_script
from tests.harness.record import find_rscript
from tests.syntax.strategies import expressions, token_soup


def bracketed(node):
    match node:
        case n.Binary(op, left, right):
            return f"({bracketed(left)} {op} {bracketed(right)})"
        case n.Unary(op, operand):
            return f"({op}{bracketed(operand)})"
    return deparse(node)


@pytest.mark.parametrize(
    ("text", "grouped"),
    [
        ("-1:3", "((-1) : 3)"),
        ("-2^2", "(-(2 ^ 2))"),
        ("2**-1^3", "(2 ^ (-(1 ^ 3)))"),
        ("!a == b & c", "((!(a == b)) & c)"),
        ("a - b - c * d %in% e", "((a - b) - (c * (d %in% e)))"),
        ("y ~ a | b", "(y ~ (a | b))"),
        ("a = b <- 1 -> c", "(a = (b <- (c <- 1)))"),
        ("x |> f(1) |> g(b = _)", "g(b = f(x, 1))"),
    ],
)
def test_precedence(text, grouped):
    assert bracketed(parse(text)) == grouped


@pytest.mark.parametrize(
    ("text", "node"),
    [
        ("0x1FL", n.Number(31, "integer")),
        (".5e1", n.Number(5)),
        (r"'a\x41\u{e9}\101\n'", n.String("aAéA\n")),
        (r'r"-(a\d)")-"', n.String('a\\d)"')),
        ("`a b`", n.Name("a b")),
        ("x[[1]]", n.Index(n.Name("x"), (n.Argument(None, n.Number(1)),), double=True)),
    ],
)
def test_literals(text, node):
    assert parse(text) == node


def test_a_line_end_finishes_a_statement_only_where_it_can():
    script = parse_script("a +\n b\n-c\nf(d\n- e)\n{if (a) b\nelse c}")
    assert [type(each) for each in script.statements] == [n.Binary, n.Unary, n.Call, n.Block]


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("x <- 1\ny <- (2 +)", 2, 10),
        ("if (a) b\nelse c", 2, 1),
        ("x <- 'a", 1, 6),
        ("1 < 2 < 3", 1, 7),
        ('"\\d"', 1, 2),
    ],
)
def test_an_error_gives_its_place(text, line, column):
    with pytest.raises(RError, match=f"line {line}, column {column}") as caught:
        parse_script(text)
    assert pickle.loads(pickle.dumps(caught.value)).column == column


@pytest.mark.parametrize(
    "pattern", ["({})", "f({})", "-{}", "{}$a", "if (a) b else {}", "{} |> f()", "{} -> a"]
)
def test_nesting_has_a_limit(pattern):
    text = "x"
    for _ in range(MAX_NESTING // 2):
        text = pattern.format(text)
    assert parse(text)
    for _ in range(MAX_NESTING):
        text = pattern.format(text)
    with pytest.raises(RError, match="nested more than"):
        parse(text)


def test_a_formula_of_thousands_of_terms_needs_no_recursion():
    text = "y ~ " + " + ".join(f"x{i}" for i in range(5000))
    node = parse(text)
    assert deparse(node) == text
    assert {pickle.loads(pickle.dumps(node))} == {node}


@given(expressions)
def test_what_is_written_reads_back(node):
    assert parse_script("\n".join(deparse_lines(node, 20))).statements == (node,)


@given(token_soup)
def test_anything_parses_or_is_refused_with_its_place(text):
    try:
        statements = parse_script(text).statements
    except RError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert all(text[each.start : each.end].strip() for each in statements)


DEPARSE_EXAMPLES = """
for (page in tools::Rd_db("splines")) {
  tools::Rd2ex(page, "page.R", commentDontrun = TRUE)
  cat(readLines("page.R"), sep = "\\n", file = "examples.R", append = TRUE)
}
for (each in parse("examples.R", keep.source = FALSE)) writeLines(deparse(each, backtick = TRUE))
"""


@pytest.mark.skipif(find_rscript() is None, reason="needs R")
def test_help_page_examples_parse_and_deparse_as_in_r(tmp_path):
    (tmp_path / "deparse.R").write_text(DEPARSE_EXAMPLES, encoding="utf-8")
    in_r = subprocess.check_output([find_rscript(), "deparse.R"], encoding="utf-8")
    script = parse_script((tmp_path / "examples.R").read_text(encoding="utf-8"))
    assert [line for each in script.statements for line in deparse_lines(each)] == in_r.splitlines()
