import os
from itertools import count, islice
from operator import call

from bot.records.parallel import map_batches


def test_results_keep_their_order():
    assert list(map_batches(sum, ([n, n] for n in range(50)))) == list(range(0, 100, 2))


def test_only_a_few_batches_are_read_ahead():
    numbers = count()
    results = map_batches(sum, ([n] for n in numbers))
    assert list(islice(results, 10)) == list(range(10))
    results.close()
    assert next(numbers) < 40


def test_only_a_long_stream_leaves_this_process():
    assert set(map_batches(call, iter([os.getpid] * 2))) == {os.getpid()}
    assert os.getpid() != list(map_batches(call, iter([os.getpid] * 9)))[-1]
