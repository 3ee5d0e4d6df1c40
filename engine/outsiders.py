"""Players written in plain Python. They fill the same arrays as a kernel would, between steps."""

from collections.abc import Callable
from typing import Protocol

from engine.arrays import Bits, Floats, Ints


class OutsideLearners(Protocol):
    """A learner for each of some runs. Arrays have a row a run."""

    def probabilities(self, t: int, pulled: Ints, rewards: Floats) -> Floats:
        """Learn from the last round, if there was one, and give the chances for round t."""
        ...

    def close(self) -> None: ...


class OutsideAdversaries(Protocol):
    def payouts(
        self, t: int, probabilities: Floats, pulled: Ints, totals: Floats, earned: Floats
    ) -> Floats: ...

    def close(self) -> None: ...


StartLearners = Callable[[Bits], OutsideLearners]
StartAdversaries = Callable[[Bits], OutsideAdversaries]
"""Given each run's key, from which to draw its luck."""
