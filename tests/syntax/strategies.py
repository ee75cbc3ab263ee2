"""Random R, well formed and otherwise."""

from hypothesis import strategies as st

from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_NAMES = st.sampled_from(["x", "a.b", "a_b", "c", "T", "iris", "lambda", "odd name", "f", "..."])
_FUNCTIONS = st.sampled_from(
    sorted(
        words("""
    c f list print return sapply switch with lm tryCatch data attach rm ifelse invisible names
    replicate library curve within try missing stop is.null subset plot
""")
    )
)
_OPERATORS = st.sampled_from(sorted(words("+ - * / ^ : %% %in% %>% < == & || ~ <- <<-")))

_leaves = st.one_of(
    st.builds(n.Name, _NAMES),
    st.builds(n.Number, st.sampled_from([0.0, 1.0, 0.25, 1e5, 1e300])),
    st.builds(n.Number, st.just(2.0), st.just("integer")),
    st.builds(n.String, st.text("a\"'\\\n#é", max_size=3)),
    st.builds(n.Constant, st.sampled_from(["TRUE", "NULL", "NA", "Inf", "NA_character_"])),
    st.builds(n.Jump, st.sampled_from(["break", "next"])),
)


def _compounds(inner):
    # Parentheses keep the tree as it was built, whatever the operators' precedence.
    operand = _leaves | st.builds(n.Paren, inner)
    args = st.lists(st.builds(n.Argument, st.none() | _NAMES, operand), max_size=3).map(tuple)
    subscripts = st.lists(
        st.builds(n.Argument, st.none(), st.none() | inner), min_size=1, max_size=2
    )
    params = st.dictionaries(_NAMES, st.none() | operand, max_size=3)
    return st.one_of(
        st.builds(n.Unary, st.sampled_from("-!~"), operand),
        st.builds(n.Binary, _OPERATORS, operand, operand),
        st.builds(n.Call, st.builds(n.Name, _FUNCTIONS), args),
        st.builds(n.Index, operand, subscripts.map(tuple), st.booleans()),
        st.builds(n.Member, operand, _NAMES),
        st.builds(n.Block, st.lists(inner, max_size=3).map(tuple)),
        st.builds(n.Function, params.map(lambda p: tuple(map(n.Argument, p, p.values()))), inner),
        st.builds(n.If, inner, operand, st.none() | inner),
        st.builds(n.For, _NAMES, inner, inner),
        st.builds(n.While, inner, inner),
    )


expressions = st.recursive(_leaves, _compounds, max_leaves=12)

token_soup = st.lists(
    st.sampled_from(
        [
            *"x1(){}[],;=+-!~$@:%|&<>\"'`#\\_. \n",
            "[[",
            "<-",
            "|>",
            "if",
            "else",
            "function",
            'r"(',
            "1e",
            "0x",
        ]
    ),
    max_size=14,
).map("".join)
