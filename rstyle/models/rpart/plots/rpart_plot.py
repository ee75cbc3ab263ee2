"""`rpart_plot` and `prp`: a tree of boxes that can be read without a key."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag, number, string
from rstyle.errors import RError
from rstyle.format.settings import settings
from rstyle.graphics import par, title
from rstyle.models.rpart.plots.box_text import node_texts, split_texts, usual_extra, wrapped
from rstyle.models.rpart.plots.boxes import Labels, Look, draw_boxes
from rstyle.models.rpart.plots.palettes import box_colours
from rstyle.models.rpart.result import RpartFit, as_rpart
from rstyle.models.trees.layout import Layout
from rstyle.objects import NA, as_vector
from rstyle.typing import ListLike, NumberLike, TextLike, VectorLike

_LEAVES, _ALL_NODES, _SPLITS_BELOW, _BRANCHES, _BRANCHES_AND_NODES, _VARIABLES = range(6)


def rpart_plot(
    x: RpartFit,
    type: NumberLike = 2,
    extra: NumberLike | str = "auto",
    under: bool = False,
    fallen_leaves: bool = True,
    digits: NumberLike = 2,
    varlen: NumberLike = 0,
    faclen: NumberLike = 0,
    roundint: bool = True,
    cex: NumberLike | None = None,
    tweak: NumberLike = 1,
    clip_facs: bool = False,
    clip_right_labs: bool = True,
    snip: bool = False,
    box_palette: VectorLike | ListLike = "auto",
    shadow_col: VectorLike = 0,
    **options: Any,
) -> None:
    """Draw a tree as coloured boxes. Rows that meet the condition under a box go left.

    Parameters
    ----------
    x : RpartFit
    type, extra, under, fallen_leaves, digits, varlen, faclen, roundint, cex, tweak
        As for `prp`, but with fuller defaults.
    clip_facs, clip_right_labs, snip, box_palette, shadow_col, **options
        Likewise.

    Returns
    -------
    None

    Examples
    --------
    >>> rpart_plot(rpart("Species ~ .", data("iris")))
    """
    prp(
        x, type, extra, under, fallen_leaves, digits=digits, varlen=varlen, faclen=faclen,
        roundint=roundint, cex=cex, tweak=tweak, clip_facs=clip_facs,
        clip_right_labs=clip_right_labs, snip=snip, box_palette=box_palette, shadow_col=shadow_col,
        **options,
    )  # fmt: skip


def prp(
    x: RpartFit,
    type: NumberLike = 0,
    extra: NumberLike | str = 0,
    under: bool = False,
    fallen_leaves: bool = False,
    nn: bool = False,
    ni: bool = False,
    yesno: NumberLike = True,
    branch: NumberLike | None = None,
    uniform: bool = True,
    left: bool = True,
    xflip: bool = False,
    yflip: bool = False,
    digits: NumberLike = 2,
    varlen: NumberLike = -8,
    faclen: NumberLike = 3,
    roundint: bool = True,
    cex: NumberLike | None = None,
    tweak: NumberLike = 1,
    clip_facs: bool = False,
    clip_right_labs: bool = True,
    compress: bool = True,
    *,
    Margin: NumberLike = 0,
    snip: bool = False,
    box_col: VectorLike = 0,
    box_palette: VectorLike | ListLike = 0,
    border_col: VectorLike = "gray30",
    round: NumberLike = 1,
    shadow_col: VectorLike = 0,
    prefix: TextLike = "",
    suffix: TextLike = "",
    split_cex: NumberLike = 1,
    split_font: NumberLike = 2,
    split_col: VectorLike = 1,
    split_box_col: VectorLike = 0,
    split_border_col: VectorLike = 0,
    split_round: NumberLike = 0,
    split_prefix: TextLike = "",
    split_suffix: TextLike = "",
    branch_col: VectorLike = "gray40",
    branch_lty: VectorLike = 1,
    branch_lwd: VectorLike = 1,
    yes_text: TextLike = "yes",
    no_text: TextLike = "no",
    col: VectorLike = 1,
    font: NumberLike = 1,
    main: TextLike | None = None,
    sub: TextLike | None = None,
    cex_main: NumberLike = 1.2,
) -> None:
    """Draw a tree, with a choice of what its nodes and branches say.

    Parameters
    ----------
    x : RpartFit
    type : int
        0 boxes only the leaves; 1 and 2 box every node, with its condition above or below; 3 and 4
        label both branches, without and with inner boxes; 5 puts the variables in the boxes.
    extra : int or "auto"
        Under a prediction: 1 the counts; 2 or 3 how many are right or wrong; 4, 6 or 8 the
        probability of each class, the second or the predicted one; 9 or 10 those of each or the
        second as shares of all rows. 5, 7 and 11 are 4, 6 and 10 without the prediction. Adding 100
        appends the node's share of the data.
    under, fallen_leaves : bool
        Whether the extra text is under the box, and whether all leaves are at the bottom.
    nn, ni : bool
        Whether to show each node's number, and its row in `frame`.
    yesno : {0, 1, 2}
        Whether `yes_text` and `no_text` are at no split, at the first or at all.
    branch, uniform, compress
        As for `plot` of the tree.
    left, xflip, yflip : bool
        Whether conditions are those for going left, and whether to mirror the tree.
    digits, roundint
        The digits of numbers, and whether cuts of whole-numbered predictors are rounded up.
    varlen, faclen : int
        The length of variables' and levels' names: 0 in full, abbreviated if positive, and cut if
        negative. A `faclen` of 1 gives letters.
    cex, tweak : float
        The text's size, which by default shrinks to fit, and a factor for it.
    clip_facs, clip_right_labs : bool
        Whether to leave out the variable's name before levels, and on right branches.
    Margin : float
        Extra space around the tree, as a share of its size.
    snip : bool
        Pruning with the mouse, which is not provided.
    box_col, box_palette
        The boxes' colours by node, or by fitted value: "auto", a name such as "Blues", "RdBu" or
        "-GnRd", some colours, or a list with an entry for each class.
    border_col, round, shadow_col, prefix, suffix, col, font
        The boxes' outline, corners and shadow, text to add in them, and its colour and font.
    split_cex, split_font, split_col, split_box_col, split_border_col, split_round
        The look of the conditions.
    split_prefix, split_suffix, branch_col, branch_lty, branch_lwd
        Text around each condition, and the look of the lines.
    yes_text, no_text, main, sub, cex_main
        Words for the branches, and titles.

    Returns
    -------
    None

    Examples
    --------
    >>> prp(rpart("Species ~ .", data("iris")), type=4, extra=1)
    """
    fit, kind = as_rpart(x), count(type, "type")
    if kind > _VARIABLES or flag(snip, "snip"):
        raise RError("'type' must be from 0 to 5, and for 'snip' there is snip_rpart()")
    nodes, digits = fit.tree.nodes, abs(int(number(digits, "digits"))) or settings.digits
    varlen, faclen = int(number(varlen, "varlen")), int(number(faclen, "faclen"))
    extra = usual_extra(fit) if str(extra).lower() == "auto" else count(extra, "extra")
    values, details = node_texts(fit, extra, digits, varlen)
    values = [string(prefix, "prefix") + value for value in values]
    details = [(detail + string(suffix, "suffix")) for detail in details]
    names, rules = split_texts(
        fit, digits, varlen, faclen, flag(roundint, "roundint"), flag(clip_facs, "clip_facs")
    )
    is_left = flag(left, "left")
    labels = _labels(
        nodes,
        kind,
        values,
        details,
        flag(under, "under"),
        names,
        rules,
        is_left,
        flag(clip_right_labs, "clip_right_labs"),
    )
    before, after = string(split_prefix, "split_prefix"), string(split_suffix, "split_suffix")
    for texts in (labels.forks, labels.branches):
        texts[:] = [text and before + text + after for text in texts]
    if kind < _BRANCHES and (where := count(yesno, "yesno")):
        words = np.array([string(yes_text, "yes_text"), string(no_text, "no_text")], object)
        is_answered = (nodes["depth"] == 1) | ((nodes["depth"] > 0) & (where > 1))
        labels.answers[is_answered] = words[(nodes["number"][is_answered] + (not is_left)) % 2]
    for index, node in enumerate(nodes["number"].tolist()):
        labels.tags[index] = " ".join(
            [str(node)] * flag(nn, "nn") + [f"[{index + 1}]"] * flag(ni, "ni")
        )
    is_fallen = flag(fallen_leaves, "fallen_leaves")
    shape = (1 if is_fallen else 0.2) if branch is None else number(branch, "branch")
    slides = flag(compress, "compress") and not is_fallen
    fills = box_colours(fit, box_palette) if _is_none(box_col) else as_vector(box_col).values
    look = Look(
        layout=Layout(flag(uniform, "uniform"), shape, shape if slides else None),
        fallen_leaves=is_fallen,
        forks_above=kind == _ALL_NODES,
        flips=(flag(xflip, "xflip"), flag(yflip, "yflip")),
        margin=number(Margin, "Margin"),
        cex=None if cex is None else number(cex, "cex"),
        tweak=number(tweak, "tweak"),
        split_cex=number(split_cex, "split_cex"),
        fills=np.resize(fills, len(nodes)),
        shadow=None if _is_none(shadow_col) else shadow_col,
        box_pars={"border": border_col, "rounding": 0.4 * number(round, "round")},
        text_pars={"col": col, "font": font},
        split_pars={
            "font": split_font,
            "col": split_col,
            "fill": "white" if _is_none(split_box_col) else split_box_col,
            "border": NA if _is_none(split_border_col) else split_border_col,
            "rounding": 0.4 * number(split_round, "split_round"),
        },
        branch_pars={"col": branch_col, "lty": branch_lty, "lwd": branch_lwd},
    )
    old = par(mar=[0.5 if sub is None else 5, 0.5, 0.5 if main is None else 3, 0.5])
    try:
        draw_boxes(nodes, labels, look)
        title(main, sub, cex_main=cex_main)
    finally:
        par(old)


def _labels(
    nodes: np.ndarray,
    kind: int,
    values: list[str],
    details: list[str],
    under: bool,
    names: list[str],
    rules: list[str],
    left: bool,
    clip_right: bool,
) -> Labels:
    """Put the texts where a `kind` of plot has them."""
    labels = Labels(*np.full((len(Labels._fields), len(nodes)), "", object))
    for index, right in enumerate(nodes["right"].tolist()):
        if not right or kind in (_ALL_NODES, _SPLITS_BELOW, _BRANCHES_AND_NODES):
            labels.boxes[index] = f"{values[index]}\n{'' if under else details[index]}".strip("\n")
            labels.under[index] = details[index] if under else ""
        if right and kind < _BRANCHES:
            child = index + 1 if left else right
            labels.forks[index] = wrapped(names[child], rules[child])
        elif right:
            for child, is_clipped in (
                (index + 1, kind == _VARIABLES),
                (right, clip_right or kind == _VARIABLES),
            ):
                rule = rules[child].removeprefix("= ") if is_clipped else rules[child]
                labels.branches[child] = wrapped("" if is_clipped else names[child], rule)
            if kind == _VARIABLES:
                labels.boxes[index] = names[right]
    return labels


def _is_none(colour: VectorLike) -> bool:
    """R's colour 0 is the background."""
    return as_vector(colour).values.tolist() == [0]
