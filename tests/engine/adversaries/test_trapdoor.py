from itertools import islice

import pytest

from engine.adversaries.trapdoor import solve, staircase
from engine.game import Game
from engine.learners.exp3 import best_rate
from engine.match import set_up


@pytest.mark.parametrize(
    ("rounds", "steps", "x"), [(10**5, 531, 0.499794357052), (10**4, 171, 0.497220657515)]
)
def test_solves_part_c(rounds, steps, x):
    eta = best_rate(2, rounds)
    trap = solve(eta, rounds)
    assert (trap.steps, round(trap.x, 12)) == (steps, x)
    assert next(islice(staircase(trap.x, eta), steps, None)) == pytest.approx(1 / (8 * rounds))


def first_loss(learner):
    game = Game(set_up(learner, "trapdoor"))
    game.play(1)
    return 1 - game.rewards[0, 1]


def test_aims_at_exp3s_own_rate_and_otherwise_at_the_theorems():
    assert first_loss("exp3:eta=0.02") == pytest.approx(solve(0.02, 10**4).x, abs=1e-15)
    assert first_loss("ucb") == first_loss("exp3") == pytest.approx(0.497220657515, abs=1e-12)


@pytest.mark.parametrize("eta", [0, 1e-9, 1000])
def test_says_when_no_x_exists(eta):
    assert first_loss(f"exp3:eta={eta}") == 0.5
    assert "x = 1/2" in set_up(f"exp3:eta={eta}", "trapdoor").strategy.note


def test_turns_after_half_of_an_odd_number_of_rounds():
    game = Game(set_up("exp3", "trapdoor:x=0.25", rounds=5))
    game.play()
    assert game.rewards.tolist() == [[1, 0.75]] * 2 + [[0, 1]] * 3
