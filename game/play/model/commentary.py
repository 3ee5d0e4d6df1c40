"""The last round in words, with the reason for anything that looks like a fault."""

import math

import numpy as np

from game.numbers import amount, chance
from game.play.model.session import Session


def commentary(session: Session) -> str:
    game, name = session.game, session.learner_name
    if not game.is_started:
        return "Getting the engine ready, which is slow only the first time. Your moves will keep."
    if game.played == 0:
        return _opening(session)
    arm = int(game.pulls[-1])
    got = f"got {amount(game.rewards[-1, arm], 3)}"
    if session.match.policy.is_deterministic:
        return f"{name} pulled arm {arm + 1} and {got}. {_next_choice(session)}"
    odds = chance(game.probabilities[-1, arm])
    return f"{name} pulled arm {arm + 1} (chance {odds}) and {got}. {_new_chance(session, arm)}"


def _opening(session: Session) -> str:
    name, match = session.learner_name, session.match
    if match.strategy.note:
        return f"Nothing yet. {match.strategy.note}"
    if match.policy.is_deterministic:
        return (
            f"Nothing yet. {name} never gambles, so one arm always has chance 100%. "
            "It starts by trying each in turn."
        )
    return f"Nothing yet. {name} draws its arm at random, and only after the payouts are fixed."


def _next_choice(session: Session) -> str:
    game = session.game
    arm = int(np.argmax(game.coming_probabilities))
    if game.is_over:
        return "That was the last round."
    mean, bonus = game.record.readings[:, game.played, arm]
    if np.isinf(mean):
        return f"Next is arm {arm + 1}, which it has not tried yet."
    return (
        f"Next is arm {arm + 1}: its mean {amount(mean)} plus its bonus {amount(bonus)} leads. "
        "The bonus favours arms that it has seldom tried."
    )


def _new_chance(session: Session, arm: int) -> str:
    game, policy = session.game, session.match.policy
    reward = game.rewards[-1, arm]
    before, after = game.probabilities[-1, arm], game.coming_probabilities[arm]
    if reward == policy.neutral_reward:
        return (
            "No chance moved, and that is right: it learns only from losses, "
            "and a payout of 1 is a loss of 0."
        )
    if policy.exp3_rate == 0:
        return "With η = 0 its chances never move."
    digits = next((n for n in range(3, 8) if chance(before, n) != chance(after, n)), None)
    if digits is None:
        return _stuck(session, arm)
    moved = f"That arm went from {chance(before, digits)} to {chance(after, digits)}"
    if after < before and reward > 0:
        return f"{moved}: anything short of 1 counts as a loss."
    return f"{moved}."


def _stuck(session: Session, arm: int) -> str:
    game = session.game
    rows = game.probabilities[-1], game.coming_probabilities
    before, after = (float(np.delete(row, arm).sum()) for row in rows)
    if not 0 < before < after < 1e-5:
        return "Its chances barely moved."
    wait = math.ceil(math.log(after) / math.log(before / after))
    return (
        f"Every other arm is buried, at {chance(after)} in all. At this rate they need "
        f"{wait:,} more rounds to climb back."
    )
