"""The figures by which many runs are judged. Each is the mean of a value that every run has."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from engine.arrays import Floats
from engine.policy_regret import policy_regrets
from engine.regret import Estimate, Outcome

_replayed: WeakKeyDictionary[Outcome, Floats] = WeakKeyDictionary()


@dataclass(frozen=True)
class Measure:
    title: str
    per_run: Callable[[Outcome], Floats]
    switches: int | None = None
    """What `run_many` must be asked for."""

    def of(self, outcome: Outcome) -> Estimate:
        return outcome.estimate(self.per_run(outcome))


def _switching_regrets(outcome: Outcome) -> Floats:
    assert outcome.switching_regrets is not None
    return outcome.switching_regrets


def _policy_regrets(outcome: Outcome) -> Floats:
    if outcome not in _replayed:
        _replayed[outcome] = policy_regrets(outcome)
    return _replayed[outcome]


MEASURES = {
    "expected": Measure("expected regret", lambda outcome: outcome.best_arm_deficits),
    "random": Measure("mean random regret", lambda outcome: outcome.random_regrets),
    "tracking": Measure("tracking regret", lambda outcome: outcome.tracking_regrets),
    "switching": Measure("regret against one switch", _switching_regrets, switches=1),
    "policy": Measure("policy regret", _policy_regrets),
    "quarter": Measure(
        "chance of regret ≥ n/4", lambda outcome: outcome.reached_quarter.astype(np.float64)
    ),
}
