import numpy as np
import pytest

from engine.game import Game, whole_game
from engine.match import set_up


def played(adversary, **sizes):
    game = Game(set_up("exp3", adversary, seed=5, **sizes))
    game.play()
    return game


@pytest.mark.parametrize(
    ("at", "rounds", "paid"), [(0.25, 10, 2), (0.29, 100, 29), (0, 4, 0), (1, 4, 4)]
)
def test_switch(at, rounds, paid):
    rewards = played(f"switch:at={at}", arms=3, rounds=rounds).rewards
    assert rewards.tolist() == [[1, 0, 0]] * paid + [[0, 1, 0]] * (rounds - paid)


def test_killer_starves_the_likeliest_arm():
    game = played("killer", arms=7)
    assert np.array_equal(game.rewards, 1 - np.eye(7)[game.probabilities.argmax(axis=1)])


def test_coins_have_their_means_and_are_independent():
    means = np.array([0, 1, 0.001, 0.3, 0.5, 0.5, 0.5, 0.5, 0.9])
    rounds = 400_000
    game = played(f"bernoulli:means={'/'.join(map(str, means))}", rounds=rounds)
    spread = np.sqrt(means * (1 - means) / rounds)
    assert np.all(np.abs(game.rewards.mean(axis=0) - means) <= 4.5 * spread)
    coins = game.rewards[:, 2:]
    correlations = np.corrcoef(np.hstack([coins[1:], coins[:-1]]).T)
    assert np.abs(correlations - np.eye(14)).max() < 4.5 / np.sqrt(rounds)


def test_a_hundred_coins_add_up_as_independent_ones_do():
    heads = played("bernoulli:means=" + "/".join(["0.5"] * 100), rounds=200_000).rewards.sum(axis=1)
    assert heads.var() == pytest.approx(25, abs=4.5 * 25 * np.sqrt(2 / 200_000))


def test_taking_over_leaves_the_script_on_schedule():
    game = Game(set_up("ucb", "switch:at=0.5", rounds=8))
    game.play(2)
    game.play(3, [0.3, 0.6])
    game.play()
    assert game.rewards.tolist() == [[1, 0]] * 2 + [[0.3, 0.6]] * 3 + [[0, 1]] * 3
    assert game.dictated.tolist() == [False] * 2 + [True] * 3 + [False] * 3


def test_coins_are_independent_across_arms_rounds_and_runs():
    match = set_up("fixed", "bernoulli:means=" + "/".join(["0.5"] * 12), rounds=200_000, seed=3)
    one, other = (2 * whole_game(match, run).rewards - 1 for run in (1, 2))
    columns = np.hstack([one[2:], one[1:-1], one[:-2], other[2:], np.ones((len(one) - 2, 1))])
    scores = (columns.T @ columns / np.sqrt(len(columns)))[np.triu_indices(49, 1)]
    assert np.abs(scores).max() < 4.5
    assert scores.std() == pytest.approx(1, abs=0.15)


def test_coins_of_0_and_1_are_certain():
    game = whole_game(set_up("fixed", "bernoulli:means=0/1", rounds=100_000, seed=1))
    assert game.totals.tolist() == [0, 100_000]
