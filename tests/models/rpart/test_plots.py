"""What the plots of a tree draw. The coordinates are those that R's `plot` returns."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rstyle as r


@pytest.fixture
def fit():
    return r.rpart("Kyphosis ~ .", r.data("kyphosis"))


def written():
    return [text.get_text() for text in plt.gca().texts]


@pytest.mark.parametrize(
    ("options", "x", "y"),
    [
        ({}, [1, 2, 3, 4, 5], [0.80588, 0.78824, 0.72941, 0.72941, 0.82353]),
        ({"uniform": True}, [1, 2, 3, 4, 5], [0.75, 0.5, 0.25, 0.25, 1]),
        (
            {"compress": True, "branch": 0.5, "minbranch": 0.9},
            [1, 1.6875, 2.4375, 3.4375, 2.984375],
            [0.77059, 0.71765, 0.65882, 0.65882, 0.82353],
        ),
    ],
)
def test_leaves_are_where_r_puts_them(fit, options, x, y):
    r.plot(fit, **options)
    ends = plt.gca().lines[-1].get_xydata()[2::4]
    np.testing.assert_allclose(ends[r.tidy(fit).leaf[1:]], np.column_stack([x, y]), atol=1e-5)


def test_text_gives_left_conditions_and_leaves(fit):
    r.plot(fit)
    r.text(fit, use_n=True)
    assert written()[1:6] == ["Start>=8.5", "Start>=14.5", "Age< 55", "Age>=111", "absent \n29/0"]


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ({}, "Type=adef"),
        ({"pretty": True}, "Type=Cmpc,Smll,Sprt,Van"),
        ({"pretty": 0}, "Type=Compact,Small,Sporty,Van"),
    ],
)
def test_levels_are_shortened_as_asked(options, label):
    fit = r.rpart("Price ~ Type + Country", r.data("cu.summary"))
    r.plot(fit)
    r.text(fit, **options)
    assert label in written()


def test_plotcp_shows_errors_and_the_one_error_line(fit):
    r.plotcp(fit)
    errors, spreads = fit.cptable.values[:, 3:].T
    drawn = [line.get_ydata() for line in plt.gca().lines]
    assert any(np.array_equal(y, errors) for y in drawn)
    np.testing.assert_allclose(drawn[-1], (errors + spreads)[errors.argmin()])
    with pytest.raises(r.RError, match="cross-validation"):
        r.plotcp(r.rpart("mpg ~ wt", r.data("mtcars"), xval=0))


def test_boxes_do_not_overlap_and_leave_par_alone():
    margins = r.par("mar").values.tolist()
    r.rpart_plot(r.rpart("medv ~ .", r.data("Boston"), cp=0.004, xval=0), digits=3)
    plt.gcf().canvas.draw()
    boxes = [t.get_bbox_patch().get_window_extent() for t in plt.gca().texts if t.get_bbox_patch()]
    assert len(boxes) == 27 + 13
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert {"rm < 6.94", "22.5\n100%"} <= set(written())
    assert r.par("mar").values.tolist() == margins


def test_a_root_alone_has_a_box_but_no_dendrogram(fit):
    root = r.prune(fit, cp=1)
    r.rpart_plot(root)
    assert written() == ["absent\n.21\n100%"]
    with pytest.raises(r.RError, match="just a root"):
        r.plot(root)


@pytest.mark.parametrize(
    ("extra", "caption"),
    [(0, ""), (1, "\n8  11"), (2, "\n11 / 19"), (3, "\n8 / 19"), (106, "\n.58\n23%"), (8, "\n.58")],
)
def test_extra_chooses_what_a_box_says(fit, extra, caption):
    r.rpart_plot(fit, type=0, extra=extra)
    assert written()[-1] == "present" + caption
    assert sum(text.startswith(("absent", "present")) for text in written()) == 5


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"Start >= 9", "yes", "no", "present"}),
        ({"roundint": False, "left": False}, {"Start < 8.5"}),
        ({"type": 3}, {"Start >= 9", "< 9"}),
        ({"type": 4, "clip_right_labs": False, "nn": True}, {"Start < 9", "23"}),
        ({"type": 5, "varlen": -2}, {"St", ">= 9", "pr"}),
        ({"extra": 101, "under": True}, {"present", "8  11\n23%"}),
        ({"extra": 7}, {".58"}),
    ],
)
def test_prp_writes_what_is_asked(fit, options, expected):
    r.prp(fit, **options)
    assert expected <= set(written())
