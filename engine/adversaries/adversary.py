"""What an adversary declares, and what it becomes once set against a learner."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.arrays import Floats
from engine.compiled.kernel import Kernel
from engine.limits import MAX_ROUNDS
from engine.outsiders import StartAdversaries
from engine.parameters import Options, Player
from engine.plans.encoding import Program, encode
from engine.plans.interpreter import follow_plan
from engine.plans.plan import After, Cycle, Exit, Plan, Stage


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
    is_reactive: bool = True
    outside: StartAdversaries | None = None
    needs_person: bool = False
    stop_stage: int | None = None
    """The stage that a run is in once the adversary has stopped the game."""
    note: str = ""
    """What it worked out for this match, for the user to read."""
    arm_names: tuple[str, ...] = ()


def replaying(payouts: Floats, arena: Arena, note: str = "") -> Strategy:
    """Pays row t of a table in round t, whatever the learner does, and stops when it runs out."""
    stage = Stage(Cycle(payouts), (Exit(After(len(payouts))),))
    return following(Plan(stage), arena, note)


def following(plan: Plan, arena: Arena, note: str = "") -> Strategy:
    return Strategy(
        pay=follow_plan,
        program=encode(plan, arena.arms),
        is_deterministic=plan.is_deterministic,
        is_reactive=plan.is_reactive,
        stop_stage=len(plan.stages),
        note=note,
    )


@dataclass(frozen=True, kw_only=True)
class Adversary(Player):
    prepare: Callable[[Options, Arena], Strategy]
    only_arms: int | None = None
    usual_rounds: int = 1000
    most_rounds: int = MAX_ROUNDS
    is_about_policy_regret: bool = False
    is_trap: bool = False
    """Whether it works in rare runs only, by driving a chance down to almost nothing."""
