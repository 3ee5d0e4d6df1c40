"""One run of a match, with its history."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Flags, Floats, Ints
from engine.block import Block, blank_record
from engine.limits import MAX_ROUNDS, MAX_RUNS, InputError, check_count, check_recordable
from engine.match import Match
from engine.state import Memory


class Game:
    """Run number `run` of a match: the same game as that run of any ensemble with its seed.

    Histories have a row for each round played. Arms count from 0 in arrays.
    """

    def __init__(self, match: Match, run: int = 1) -> None:
        check_recordable(match.arms, match.rounds)
        check_count("The run", run, 1, MAX_RUNS)
        self.match = match
        self.run = run
        self.played = 0
        self.failure = ""
        self.record = blank_record(match.rounds + 1, match.arms, len(match.policy.readings))
        self._dictated = np.zeros(match.rounds, dtype=np.bool_)
        self._block = Block(match, run - 1, 1, self.record)

    def start(self) -> None:
        """Open round 1. Playing does so too, but this compiles, so a window picks its moment."""
        with self._ending_on_failure():
            self._block.start()

    def close(self) -> None:
        """Stop any scripts. The history stays."""
        self._block.close()

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        """A script that fails ends the game, and the rounds before it stand."""
        try:
            yield
        except InputError as error:
            self.failure = str(error)
            raise
        finally:
            self.played = min(self._block.played, self._last_round)
            if self.is_over:
                self.close()

    @property
    def is_started(self) -> bool:
        return self._block.is_started

    def play(self, rounds: int | None = None, payouts: ArrayLike | None = None) -> None:
        """Play some rounds, or all that remain. `payouts` replaces the adversary's in them."""
        check_count("The number of rounds", rounds or 0, 0, MAX_ROUNDS)
        dictated = None if payouts is None else self._checked(payouts)
        if dictated is None and self.match.strategy.needs_person:
            raise InputError("The adversary is a person, so give the payouts.")
        if self.failure:
            return
        self.start()
        count = self.remaining if rounds is None else min(int(rounds), self.remaining)
        self._dictated[self.played : self.played + count] = dictated is not None
        with self._ending_on_failure():
            self._block.play(count, dictated)

    def _checked(self, payouts: ArrayLike) -> Floats:
        rows = np.array(payouts, dtype=np.float64, ndmin=2, order="C")
        fits = rows.ndim == 2 and len(rows) > 0 and rows.shape[1] == self.match.arms
        if not (fits and np.all((rows >= 0) & (rows <= 1))):
            raise InputError(f"Give a payout from 0 to 1 for each of the {self.match.arms} arms.")
        return rows

    @property
    def _last_round(self) -> int:
        if self.failure:
            return self._block.played
        script = self._block.script
        stopped = script.stage[0] == self.match.strategy.stop_stage
        return int(script.entered[0]) - 1 if stopped else self.match.rounds

    @property
    def remaining(self) -> int:
        return self._last_round - self.played

    @property
    def is_over(self) -> bool:
        return self.remaining == 0

    @property
    def memory(self) -> Memory:
        return self._block.memory

    @property
    def coming_probabilities(self) -> Floats:
        return np.array(self.record.probabilities[self.played])

    @property
    def coming_payouts(self) -> Floats:
        """What the adversary has set for the coming round."""
        return np.array(self._block.table.rewards[:, 0])

    @property
    def totals(self) -> Floats:
        """What each arm has paid so far, pulled or not."""
        return np.array(self._block.table.totals[:, 0])

    @property
    def probabilities(self) -> Floats:
        return self.record.probabilities[: self.played]

    @property
    def rewards(self) -> Floats:
        return self.record.rewards[1 : self.played + 1]

    @property
    def pulls(self) -> Ints:
        return self.record.pulls[1 : self.played + 1]

    @property
    def dictated(self) -> Flags:
        """Whether a person, not the scripted adversary, set each round's payouts."""
        return self._dictated[: self.played]

    @property
    def random_regret(self) -> Floats:
        """After each round: the best arm's total minus the learner's."""
        return self.regrets(slice(1, self.played + 1))[:, 0]

    @property
    def tracking_regret(self) -> Floats:
        """After each round: the total of each round's best payout minus the learner's."""
        return self.regrets(slice(1, self.played + 1))[:, 1]

    def regrets(self, played: int | slice) -> Floats:
        """Random and tracking regret, along the last axis, once `played` rounds are played."""
        record = self.record
        yardsticks = record.best_total[played], record.attainable[played]
        return np.stack([each - record.earned[played] for each in yardsticks], axis=-1)
