"""Adversaries that single out one arm each round."""

from engine.adversaries.adversary import Adversary, following
from engine.plans.plan import ByArm, Plan, Stage, Which

KILLER = Adversary(
    name="killer",
    title="Killer",
    summary="Pays 0 for the likeliest arm and 1 for the rest. No predictable learner survives it.",
    source="Exercise 11.2, on deterministic learners",
    prepare=lambda _, arena: following(
        Plan(Stage(ByArm(Which.LIKELIEST, pays=0.0, others=1.0))), arena
    ),
)
