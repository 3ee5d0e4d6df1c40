"""A block of runs of one match, which the round loop moves on together."""

import numpy as np

from engine.arrays import Floats
from engine.compiled.kernel import Kernel
from engine.compiled.lanes import LANES
from engine.compiled.streams import run_keys
from engine.loop import take_steps
from engine.match import Match
from engine.state import NO_ARM, Feedback, Memory, Record, Script, Table, zeros


def kernels_of(match: Match) -> tuple[Kernel, ...]:
    """The loop, then the phases that it takes."""
    policy = match.policy
    return take_steps, policy.distribution, match.strategy.pay, policy.draw, policy.update


def blank_record(rows: int, arms: int, readings: int) -> Record:
    return Record(
        probabilities=zeros(rows, arms),
        readings=zeros(readings, rows, arms),
        rewards=zeros(rows, arms),
        pulls=zeros(rows, dtype=np.int64),
        best_total=zeros(rows),
        earned=zeros(rows),
        attainable=zeros(rows),
    )


class Block:
    """Consecutive runs, counted from 0. Once started, the coming round is always open."""

    def __init__(self, match: Match, first_run: int, runs: int, record: Record | None = None):
        arms, policy, program = match.arms, match.policy, match.strategy.program
        width = -(-runs // LANES) * LANES
        self.played = 0
        self.table = Table(
            probabilities=zeros(arms, width),
            rewards=zeros(arms, width),
            pulled=zeros(width, dtype=np.int64),
            totals=zeros(arms, width),
            earned=zeros(width),
            attainable=zeros(width),
            keys=run_keys(match.seed, first_run, width),
        )
        self.table.pulled[:] = NO_ARM
        self.memory = Memory(
            np.array(policy.tuning, dtype=np.float64),
            zeros(len(policy.by_arm), arms, width),
            zeros(len(policy.by_run), width),
        )
        starts = (*policy.by_arm, *policy.by_run)
        for row, start in zip((*self.memory.by_arm, *self.memory.by_run), starts, strict=True):
            row.T[:] = start
        self.script = Script(
            *program,
            stage=zeros(width, dtype=np.int64),
            entered=np.ones(width),
            chosen=np.full(width, NO_ARM, dtype=np.int64),
            span=zeros(2, dtype=np.int64),
            spare=zeros(arms, width),
            coin_seeds=zeros(width, dtype=np.uint32),
        )
        self._feedback = Feedback(self.table.pulled, zeros(width), zeros(width))
        self._record = record or blank_record(0, arms, 0)
        self._nothing_dictated = np.empty((0, arms))
        self._kernels = kernels_of(match)
        self.is_started = False

    def start(self) -> None:
        if not self.is_started:
            self._take_steps(0, 1, self._nothing_dictated)
            self.is_started = True

    def play(self, rounds: int, dictated: Floats | None = None) -> None:
        """Play on. The rows of `dictated` replace the adversary's payouts, in a cycle."""
        self.start()
        first = 2 * self.played + 1
        self._take_steps(
            first, first + 2 * rounds, self._nothing_dictated if dictated is None else dictated
        )
        self.played += rounds

    def _take_steps(self, first: int, end: int, dictated: Floats) -> None:
        state = self.memory, self.script, self.table, self._feedback, self._record
        loop, *phases = (each.load() for each in self._kernels)
        loop(*phases, *state, dictated, first, end)
