"""Many runs of a match, in blocks, on all cores."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import numpy as np

from engine.block import Block, kernels_of
from engine.compiled.lanes import LANES
from engine.limits import MAX_RUNS, MAX_THREADS, InputError, check_count
from engine.match import Match
from engine.regret import Outcome

CACHED_CELLS = 1000  # arms × runs at which a block's arrays still fit the nearest caches
WORTHWHILE_CELLS = 4_000_000  # arms × runs × rounds that dwarf the cost of a call from Python
WIDEST = 4096
PROGRESS_SECONDS = 0.05


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_many(
    match: Match,
    runs: int,
    threads: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Outcome:
    """Play runs 1 to `runs`. `progress` is told the share done, and cancels by raising."""
    threads = usable_cores() if threads is None else threads
    check_count("The number of runs", runs, 1, MAX_RUNS)
    check_count("The number of threads", threads, 1, MAX_THREADS)
    if match.strategy.needs_person:
        raise InputError(
            "A person cannot be simulated. Choose a scripted adversary, such as killer."
        )
    for kernel in kernels_of(match):
        kernel.load()
    started = time.perf_counter()
    job = _Job(match, int(runs), int(threads))
    with ThreadPoolExecutor(len(job.shares)) as pool:
        try:
            pending = {pool.submit(job.work, worker) for worker in range(len(job.shares))}
            while pending:
                finished, pending = wait(pending, PROGRESS_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if progress:
                    progress(sum(job.shares))
        finally:
            job.abandoned.set()
    return Outcome(match, job.deficits, job.tracking, job.earned, time.perf_counter() - started)


def _block_width(match: Match, runs: int, threads: int) -> int:
    """Runs a block: few enough to stay in cache, and to give the threads equal shares."""
    short_games = WORTHWHILE_CELLS // (match.arms * match.rounds)
    widest = min(WIDEST, max(CACHED_CELLS // match.arms, short_games, LANES))
    blocks = -(-runs // (widest * threads)) * threads
    packs = -(-runs // (blocks * LANES))
    # An odd number keeps a table's rows from contending for the same cache sets.
    return (packs | 1 if blocks > 4 * threads else packs) * LANES


class _Job:
    def __init__(self, match: Match, runs: int, threads: int) -> None:
        self.deficits = np.empty((match.arms, runs))
        self.tracking = np.empty(runs)
        self.earned = np.empty(runs)
        self.abandoned = threading.Event()
        self._match = match
        self._width = _block_width(match, runs, threads)
        firsts = range(0, runs, self._width)
        self._firsts = iter(firsts)
        self._taking = threading.Lock()
        self.shares = [0.0] * min(threads, len(firsts))

    def work(self, worker: int) -> None:
        match, runs = self._match, len(self.earned)
        stride = max(1, 4 * WORTHWHILE_CELLS // (match.arms * self._width))
        while (first := self._take()) is not None:
            count = min(self._width, runs - first)
            block = Block(match, first, count)
            while block.played < match.rounds:
                if self.abandoned.is_set():
                    return
                rounds = min(stride, match.rounds - block.played)
                block.play(rounds)
                self.shares[worker] += rounds * count / (match.rounds * runs)
            table, into = block.table, slice(first, first + count)
            self.deficits[:, into] = (table.totals - table.earned)[:, :count]
            self.tracking[into] = (table.attainable - table.earned)[:count]
            self.earned[into] = table.earned[:count]

    def _take(self) -> int | None:
        with self._taking:
            return next(self._firsts, None)
