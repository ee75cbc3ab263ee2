import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rstyle.numerics import parallel
from rstyle.numerics.parallel import in_threads, on_one_team


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)


def workers():
    return set(in_threads(lambda _: threading.current_thread(), range(8)))


def test_the_passes_of_a_team_share_threads_that_end_with_it():
    used = on_one_team(lambda: workers() | workers() | on_one_team(workers)())()
    assert 1 <= len(used) <= 2
    assert not any(thread.is_alive() for thread in used)


def test_a_task_may_use_threads_of_its_own():
    def total(count):
        return sum(in_threads(abs, range(count)))

    assert on_one_team(lambda: list(in_threads(total, [3, 4, 5])))() == [3, 6, 10]


def test_an_error_in_a_task_reaches_the_caller_and_leaves_no_thread():
    before = threading.active_count()
    with pytest.raises(ZeroDivisionError):
        on_one_team(lambda: list(in_threads(lambda x: 1 / x, [1, 0, 2, 3])))()
    assert threading.active_count() == before


def test_teams_that_overlap_on_two_threads_leave_blas_as_it_was():
    def threads():
        return {pool["num_threads"] for pool in parallel._blas().select(user_api="blas").info()}

    before, first, second = threads(), parallel._Team(), parallel._Team()
    with ThreadPoolExecutor(1) as other_thread:
        first.hold_blas()
        other_thread.submit(second.hold_blas).result()
        first.close()
        assert threads() <= {1}
        other_thread.submit(second.close).result()
        assert threads() == before
