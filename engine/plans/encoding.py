"""Packs a plan into the arrays that the interpreter reads."""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.plans.plan import (
    After,
    ByArm,
    Chance,
    Coins,
    Condition,
    Cycle,
    Fixed,
    Go,
    Payout,
    Plan,
    Pulled,
    Ramp,
    Regret,
    Stage,
)
from engine.state import EXIT, NO_ARM, STAGE

FIXED, CYCLE, RAMP, COINS, BY_ARM = range(5)
ELAPSED, CHANCE_ABOVE, CHANCE_BELOW, PULLED, REGRET_ABOVE, REGRET_BELOW = range(6)


class Program(NamedTuple):
    """The part of a `Script` that all runs share."""

    stages: Any
    exits: Any
    vectors: Floats


def numbers_only(*numbers: float) -> Program:
    """For an adversary with a kernel of its own, which finds them in `vectors[0]`."""
    return Program(np.empty(0, STAGE), np.empty(0, EXIT), np.array([numbers], dtype=np.float64))


def encode(plan: Plan, arms: int) -> Program:
    """Stopping is one more stage, in which nothing is paid and so no regret moves."""
    stop = len(plan.stages)
    named = {stage.name: index for index, stage in enumerate(plan.stages)}
    stages, vectors = [], []
    exits: list[tuple[int, int, int, float]] = []
    rows = 0
    for index, stage in enumerate([*plan.stages, Stage(Fixed((0.0,) * arms))]):
        kind, own, period, arm, hold = _payout(stage.pay, arms)
        stages.append((kind, rows, len(own), period, arm, len(exits), len(stage.exits), hold))
        vectors.append(np.asarray(own, dtype=np.float64))
        rows += len(own)
        for way_out in stage.exits:
            kind, arm, level = _condition(way_out.when)
            to = way_out.to
            target = named[to] if isinstance(to, str) else index + 1 if to is Go.NEXT else stop
            exits.append((kind, arm, target, level))
    packed = np.concatenate(vectors, out=np.empty((rows, arms)))
    return Program(np.array(stages, STAGE), np.array(exits, EXIT), packed)


def _payout(payout: Payout, arms: int) -> tuple[int, Any, int, int, bool]:
    match payout:
        case Fixed(vector):
            return FIXED, [vector], 1, NO_ARM, False
        case Cycle(vectors, every):
            return CYCLE, vectors, every, NO_ARM, False
        case Ramp(start, end, length):
            return RAMP, [start, end], length, NO_ARM, False
        case Coins(means):
            return COINS, [means], 1, NO_ARM, False
        case ByArm(which, pays, others, hold):
            return BY_ARM, [(pays,) * arms, (others,) * arms], 1, which, hold


def _condition(condition: Condition) -> tuple[int, int, float]:
    match condition:
        case After(length):
            return ELAPSED, NO_ARM, length
        case Chance(arm, level, above):
            return CHANCE_ABOVE if above else CHANCE_BELOW, arm, level
        case Pulled(arm):
            return PULLED, arm, 0.0
        case Regret(level, above):
            return REGRET_ABOVE if above else REGRET_BELOW, NO_ARM, level
