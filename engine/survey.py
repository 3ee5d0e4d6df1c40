"""Many matches at once, in batches that grow, so that a rough answer comes first."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from engine.ensemble import run_many, usable_cores, usual_runs
from engine.match import Match
from engine.regret import Outcome

FIRST_BATCH, GROWTH = 16, 8


class _Abandoned(Exception):
    pass


def affordable_runs(match: Match, runs: int) -> int:
    if match.is_deterministic:
        return 1
    return min(runs, usual_runs(match)) if match.has_script else runs


def batch_ends(runs: int) -> list[int]:
    """How many runs are done after each batch."""
    growing = (FIRST_BATCH * GROWTH**power for power in range(8))
    return [*(end for end in growing if 2 * end <= runs), runs]


def survey(
    matches: Sequence[Match], runs: int, check: Callable[[], None], switches: int | None = None
) -> Iterator[tuple[list[Outcome | None], float]]:
    """Yields every match's outcome so far, and the share of the work done. `check` cancels."""
    batches = [
        (index, done + 1, count)
        for done, end in pairwise([0, *batch_ends(runs)])
        for index, match in enumerate(matches)
        if (count := affordable_runs(match, end) - done) > 0
    ]
    abandoned = threading.Event()
    threads = max(usable_cores() // len(matches), 1)

    def keep_going(_: float) -> None:
        check()
        if abandoned.is_set():
            raise _Abandoned

    def play(index: int, first_run: int, count: int) -> Outcome:
        keep_going(0)
        return run_many(
            matches[index], count, threads, keep_going, first_run=first_run, switches=switches
        )

    outcomes: list[Outcome | None] = [None] * len(matches)
    costs = [count * matches[index].rounds for index, _, count in batches]
    with ThreadPoolExecutor(usable_cores()) as pool:
        try:
            futures = [pool.submit(play, *batch) for batch in batches]
            for number, ((index, _, _), future) in enumerate(zip(batches, futures, strict=True), 1):
                earlier, outcome = outcomes[index], future.result()
                outcomes[index] = earlier.followed_by(outcome) if earlier else outcome
                yield list(outcomes), sum(costs[:number]) / sum(costs)
        finally:
            abandoned.set()
