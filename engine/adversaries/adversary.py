"""What an adversary declares, and what it becomes once set against a learner."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.compiled.kernel import Kernel
from engine.parameters import Options, Player
from engine.plans.encoding import Program, encode
from engine.plans.interpreter import follow_plan
from engine.plans.plan import Plan


@dataclass(frozen=True)
class Arena:
    """What an adversary knows before the first round."""

    arms: int
    rounds: int
    exp3_rate: float | None


@dataclass(frozen=True, kw_only=True)
class Strategy:
    pay: Kernel
    program: Program
    is_deterministic: bool = True
    needs_person: bool = False
    stop_stage: int | None = None
    """The stage that a run is in once the adversary has stopped the game."""
    note: str = ""
    """What it worked out for this match, for the user to read."""


def following(plan: Plan, arena: Arena, note: str = "") -> Strategy:
    return Strategy(
        pay=follow_plan,
        program=encode(plan, arena.arms, arena.rounds),
        is_deterministic=plan.is_deterministic,
        stop_stage=len(plan.stages),
        note=note,
    )


@dataclass(frozen=True, kw_only=True)
class Adversary(Player):
    prepare: Callable[[Options, Arena], Strategy]
    only_arms: int | None = None
    usual_rounds: int = 1000
    is_trap: bool = False
    """Whether it works in rare runs only, by driving a chance down to almost nothing."""
