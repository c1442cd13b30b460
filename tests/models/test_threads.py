"""Threads return results in order, and an error stops them."""

import pytest

from biotopics import GibbsLDA, fit_restarts
from biotopics.models.threads import Workers


def test_results_come_in_the_order_of_the_pieces():
    with Workers(2) as workers:
        assert workers.map(str, range(1000)) == [str(number) for number in range(1000)]


def test_an_interrupt_ends_restarts_that_would_never_finish():
    def interrupt(now):
        if now.restart == 0 and now.iteration == 3:
            raise KeyboardInterrupt

    endless = GibbsLDA(2, max_iter=10**6, n_jobs=2)
    with pytest.raises(KeyboardInterrupt):
        fit_restarts(endless, [[1, 2], [3, 4]], 4, callback=interrupt)
