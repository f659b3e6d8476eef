import os
import threading
from contextlib import closing
from functools import partial
from itertools import count, islice
from operator import call

import pytest

from jasocial.errors import JaSocialError
from jasocial.parallel import ALONE_ITEMS, ordered_map

# Other tests leave threads in pytest's process; the command forks before it has any.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
MANY = ALONE_ITEMS * 5


def test_results_keep_the_order_of_their_items():
    assert list(ordered_map(str, range(MANY), workers=2)) == list(map(str, range(MANY)))


def test_only_large_input_starts_workers():
    assert set(ordered_map(call, [os.getpid] * ALONE_ITEMS, workers=2)) == {os.getpid()}
    assert len(set(ordered_map(call, [os.getpid] * MANY, workers=2))) > 1


def test_endless_input_is_read_only_a_little_ahead():
    items = count()
    with closing(ordered_map(str, items, workers=2)) as results:
        assert len(list(islice(results, 2000))) == 2000
        assert next(items) < 2500


def test_a_result_does_not_wait_for_the_next_item():
    answered = threading.Semaphore(0)

    def one_at_a_time():
        for item in range(ALONE_ITEMS + 20):
            yield item
            assert answered.acquire(timeout=30)

    results = []
    for result in ordered_map(abs, one_at_a_time(), workers=2):
        results.append(result)
        answered.release()
    assert results == list(range(ALONE_ITEMS + 20))


def test_a_fault_in_the_input_comes_after_the_results_before_it():
    def items():
        yield from range(MANY)
        raise JaSocialError("damaged")

    results = []
    with pytest.raises(JaSocialError, match="damaged"):
        results.extend(ordered_map(abs, items(), workers=2))
    assert len(results) == MANY


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(JaSocialError, match="worker process was killed"):
        list(ordered_map(call, [int] * ALONE_ITEMS + [partial(os._exit, 1)], workers=2))
