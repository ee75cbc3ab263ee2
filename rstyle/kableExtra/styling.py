"""The look of a whole table: `kable_styling`, the themes and `scroll_box`."""

from collections.abc import Callable, Mapping

from rstyle.base.arguments import flag, string
from rstyle.base.text.paste import as_strings
from rstyle.errors import match_arg
from rstyle.frames.kable import Kable
from rstyle.kableExtra import css
from rstyle.kableExtra.elements import Element
from rstyle.kableExtra.table import opened
from rstyle.objects import RList
from rstyle.typing import NumberLike, VectorLike

_BOOTSTRAP = ["basic", "striped", "bordered", "hover", "condensed", "responsive", "none"]
_POSITIONS = {
    "center": "margin-left: auto; margin-right: auto;",
    "left": "",
    "right": "margin-right: 0; margin-left: auto",
    "float_left": "float: left; margin-right: 10px;",
    "float_right": "float: right; margin-left: 10px;",
}
_WHITE = "#FFFFFF"


def kable_styling(
    kable_input: Kable,
    bootstrap_options: VectorLike = "basic",
    latex_options: VectorLike = "basic",
    full_width: bool | None = None,
    position: str = "center",
    font_size: NumberLike | str | None = None,
    *,
    fixed_thead: bool | Mapping[str, object] | RList = False,
    htmltable_class: str | None = None,
    html_font: str | None = None,
) -> Kable:
    """Set a table's stripes and borders, its width, its place on the page and its font.

    `bootstrap_options` are any of "striped", "bordered", "hover", "condensed" and "responsive".
    `fixed_thead` keeps the header in view, and may be a dict of `enabled` and `background`.
    As in R, `latex_options` do nothing to HTML.

    >>> from rstyle.kableExtra import *
    >>> styled = kable_styling(kbl(data("cars")), "striped", full_width=False, position="left")
    >>> styled.splitlines()[0]
    '<table class="table table-striped" style="width: auto !important; ">'
    """
    if (table := opened(kable_input, "kable_styling")) is None:
        return kable_input
    classes = _classes("table", bootstrap_options, _BOOTSTRAP, "bootstrap_options")
    if htmltable_class is not None:
        table.element.attributes.setdefault("class", "")
        table.element.extend("class", string(htmltable_class, "htmltable_class"), " ")
    elif classes != ["table-none"]:
        table.element.extend("class", " ".join(["table", *classes]), " ")
    is_narrow = full_width is not None and not flag(full_width, "full_width")
    styles = [css.size(font_size), css.declared("font-family: {};", html_font, "html_font")]
    styles = [*filter(None, styles), *["width: auto !important;"] * is_narrow]
    styles.append(_POSITIONS[match_arg(position, list(_POSITIONS), "position")])
    table.element.extend("style", " ".join(styles), " ")
    for caption in table.element.within("caption") * (font_size is not None):
        caption.attributes["style"] = "font-size: initial !important;"
    given = fixed_thead if isinstance(fixed_thead, Mapping | RList) else {"enabled": fixed_thead}
    fixed = {match_arg(k, ["enabled", "background"], "fixed_thead"): x for k, x in given.items()}
    if flag(fixed.get("enabled", False), "fixed_thead"):
        table.fix_header(css.value(fixed.get("background", _WHITE), "fixed_thead"))
    return table.written()


def _classes(prefix: str, options: VectorLike, choices: list[str], argument: str) -> list[str]:
    chosen = (match_arg(option, choices, argument) for option in as_strings(options))
    return [f"{prefix}-{option}" for option in chosen if option != "basic"]


def _theme(name: str, font: str) -> Callable[..., Kable]:
    r_class = name.replace("kable", "lightable").replace("_", "-")

    def theme(
        kable_input: Kable,
        lightable_options: VectorLike = "basic",
        html_font: str | None = f"{font}, sans-serif",
        **styling: VectorLike,
    ) -> Kable:
        choices = ["basic", "striped", "hover"]
        classes = [r_class, *_classes("lightable", lightable_options, choices, "lightable_options")]
        own = {"htmltable_class": " ".join(classes), "html_font": html_font}
        return kable_styling(kable_input, **own, **styling)  # type: ignore[arg-type]

    theme.__name__ = theme.__qualname__ = name
    theme.__doc__ = f"""The theme {r_class}, which may also be "striped" or "hover".

    Further arguments are those of `kable_styling`.

    >>> from rstyle.kableExtra import *
    >>> "{r_class} lightable-hover" in {name}(kbl(data("cars")), "hover")
    True
    """
    return theme


kable_classic = _theme("kable_classic", '"Arial Narrow", "Source Sans Pro"')
kable_classic_2 = _theme("kable_classic_2", '"Arial Narrow", "Source Sans Pro"')
kable_material = _theme("kable_material", '"Source Sans Pro", helvetica')
kable_material_dark = _theme("kable_material_dark", '"Source Sans Pro", helvetica')
kable_minimal = _theme("kable_minimal", '"Trebuchet MS", verdana')
kable_paper = _theme("kable_paper", '"Arial Narrow", arial, helvetica')


def scroll_box(
    kable_input: Kable,
    height: str | None = None,
    width: str | None = None,
    box_css: str = "border: 1px solid #ddd; padding: 5px; ",
    extra_css: str | None = None,
    fixed_thead: bool = True,
) -> Kable:
    """Put a table in a box of this height or width, in which it scrolls.

    >>> from rstyle.kableExtra import *
    >>> scroll_box(kbl(data("cars")), width="50%", box_css="").splitlines()[0]
    '<div style="overflow-x: scroll; width:50%; "><table>'
    """
    if (table := opened(kable_input, "scroll_box")) is None:
        return kable_input
    if height is not None and flag(fixed_thead, "fixed_thead"):
        table.fix_header(_WHITE)
        box_css = "border: 1px solid #ddd; padding: 0px; "
    style = string(box_css, "box_css") + css.extra(extra_css)
    style += css.declared("overflow-y: scroll; height:{}; ", height, "height")
    style += css.declared("overflow-x: scroll; width:{}; ", width, "width")
    table.root = Element("div", [table.root], {"style": style})
    return table.written()
