"""Finds the rare run in which a trap closes, and an ordinary one to set beside it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.ensemble import run_many, usable_cores, usual_runs
from engine.match import Match


@dataclass(frozen=True)
class TrapRuns:
    searched: int
    trapped_count: int
    """Runs of those searched whose regret reached a quarter of the rounds."""
    typical: int
    trapped: int | None


@dataclass(frozen=True)
class Selection:
    """A run picked for how it ends, and so no fair draw."""

    found: TrapRuns
    is_trapped: bool

    @property
    def run(self) -> int:
        return (self.is_trapped and self.found.trapped) or self.found.typical

    @property
    def other_run(self) -> int | None:
        return self.found.typical if self.is_trapped else self.found.trapped


def search(match: Match, progress: Callable[[float], None]) -> TrapRuns:
    # One core is left to the window.
    outcome = run_many(match, usual_runs(match), max(1, usable_cores() - 1), progress)
    trapped = np.flatnonzero(outcome.reached_quarter) + 1
    return TrapRuns(
        outcome.runs, len(trapped), outcome.median_run, int(trapped[0]) if len(trapped) else None
    )
