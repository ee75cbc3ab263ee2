"""A flat table's brackets reach the same cells, however those were chosen."""

import rstyle as R

TITANIC = R.data("Titanic")


def test_a_mask_or_a_position_gives_the_cells_that_it_came_from():
    flat = R.ftable(TITANIC)
    assert sorted(flat.r[flat > 100]) == [118, 140, 154, 192, 387, 670]
    assert sorted(flat.r[R.which(flat > 300)]) == [387, 670]
    assert flat.r[R.which_max(flat)] == 670


def test_a_subscript_writes_the_cell_that_it_reads():
    flat = R.ftable(TITANIC)
    flat.r[2] = flat.r[2] + 1
    flat.r[6, 2] = -1
    flat.r[flat > 600] = 600
    assert flat.r["1st", "Male", "Adult", "No"] == 119
    assert flat.r["2nd", "Male", "Adult", "Yes"] == -1
    assert flat.r["Crew", "Male", "Adult", "No"] == 600
    assert TITANIC.r["1st", "Male", "Adult", "No"] == 118


def test_the_labels_still_serve():
    flat = R.ftable(R.margin_table(TITANIC, [1, 2]))
    assert flat.r["Crew", "Female"] == 23
    assert list(R.rownames(R.tail(flat, 2))) == ["3rd", "Crew"]
    assert str(R.head(R.ftable(TITANIC), 1)) == str(R.head(TITANIC, 1))
