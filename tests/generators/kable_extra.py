"""Chains of kableExtra's styles on small tables."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same

TEXTS = ["plain", "a < b & c", "<b>tag</b>", 'it\'s "so"', "é", "&amp;"]
COLOURS = ["red", "lightgray", "#D7261E", "#00ff0080", "gray80", "rgb(1, 2, 3)"]
THEMES = ["classic", "classic_2", "minimal", "paper", "material", "material_dark"]


def named(function, *args, **options):
    """kableExtra's names have underscores in R too."""
    twin = call(function, *args, **options)
    for name in options:
        twin = Twin(twin.r.replace(f"{name.replace('_', '.')} = ", f"{name} = "), twin.python)
    return twin


def generate(rng):
    def pick(choices):
        return choices[rng.integers(len(choices))]

    def some(**options):
        return {name: value for name, value in options.items() if rng.random() < 0.35}

    def looks(*faces):
        return some(color=pick(COLOURS), background=pick(COLOURS), **dict.fromkeys(faces, True))

    def step(kind):
        k, faces = same("k"), ("bold", "italic", "monospace", "underline", "strikeout")
        whole = some(
            full_width=pick([True, False]),
            position=pick(["left", "right", "float_left"]),
            font_size=pick([9, "1.2em"]),
            html_font="Cambria",
            fixed_thead=True,
        )
        match kind:
            case "styling":
                options = pick(["basic", "striped", ["hover", "bordered", "condensed"]])
                return named("kable_styling", k, options, **whole)
            case "theme":
                return named(f"kable_{pick(THEMES)}", k, pick(["basic", "hover"]), **whole)
            case "row":
                more = some(align=pick("lcr"), font_size=8, angle=45, extra_css="cursor: help;")
                return named("row_spec", k, pick([0, 1, [2, 3]]), **looks(*faces), **more)
            case "column":
                more = some(width="4cm", border_left=True, border_right="2px solid red")
                return named("column_spec", k, pick([1, [2, 3]]), **looks(*faces), **more)
            case "header":
                header = same(pick(['c(" ", AB=2)', "c(A=1, B=2)", "c(All=3)"]))
                more = some(line=False, align="l", font_size=7)
                return named("add_header_above", k, header, **looks(*faces), **more)
            case "pack":
                return named("pack_rows", k, pick(TEXTS), pick([1, 2]), 3, **looks("italic"))
        notes = some(number=TEXTS[:2], alphabet="x", symbol=TEXTS, footnote_as_chunk=True)
        return named("footnote", k, pick(TEXTS), **notes)

    frame = pd.DataFrame(
        {
            "n": [1, 20, 3],
            "x": np.round(rng.normal(size=3), 2),
            "text": rng.choice(TEXTS, 3).tolist(),
        }
    )
    kinds = rng.permutation(["styling", "theme", "row", "column", "header", "pack", "note"])[:4]
    made = call(pick(["kbl", "knitr::kable"]), frame, **some(caption="Title", align="lc"))
    return [
        Twin("library(kableExtra)", "from rstyle.kableExtra import *"),
        assign("k", Twin(made.r, made.python.removeprefix("knitr::"))),
        *(assign("k", step(kind)) for kind in kinds),
        named("scroll_box", same("k"), **some(height="9em", width="50%"))
        if rng.random() < 0.3
        else same("k"),
    ]
