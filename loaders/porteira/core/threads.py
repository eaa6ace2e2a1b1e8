"""Many slow calls at once, without reading the whole of their input first."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_QUEUED_PER_WORKER = 4


def in_parallel(
    function: Callable[[T], R],
    items: Iterable[T],
    workers: int,
    *,
    weigh: Callable[[T], float] = lambda _: 0,
) -> Iterator[R]:
    """Yield `function` of each item, in order, computed on threads.

    No item is started while the results that are not yet yielded weigh 1 or more together.
    """
    ahead: deque[tuple[Future[R], float]] = deque()
    weight = 0.0
    pool = ThreadPoolExecutor(workers)
    try:
        for item in items:
            ahead.append((pool.submit(function, item), weigh(item)))
            weight += ahead[-1][1]
            while ahead and (len(ahead) >= workers * _QUEUED_PER_WORKER or weight >= 1):
                weight -= ahead[0][1]
                yield ahead.popleft()[0].result()
        while ahead:
            yield ahead.popleft()[0].result()
    finally:
        pool.shutdown(cancel_futures=True)
