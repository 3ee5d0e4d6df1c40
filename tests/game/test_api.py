import numpy as np
import pytest

from game.api import InputError, best_sequence, play, start


def test_a_table_may_be_an_array_or_lists():
    assert play("ucb", [[1, 0], [0.5, 1]]).rewards.tolist() == [[1, 0], [0.5, 1]]
    assert best_sequence([[1, 0], [0, 1], [0, 1]], 1).arms.tolist() == [0, 1, 1]


def test_playing_by_hand():
    game = start("ucb", arms=3, rounds=30)
    while not game.is_over:
        game.play(1.0, 1 - game.coming_probabilities)
    assert game.random_regret[-1] == 20


@pytest.mark.parametrize(
    "call",
    [
        lambda: play("exp3", [[1, 0], [1]]),
        lambda: play("exp3", [[1, 2]]),
        lambda: play(print, "killer"),
        lambda: play("exp3", "person"),
        lambda: best_sequence(np.eye(2), -1),
        lambda: best_sequence([1, 0], 1),
        lambda: start("exp3").play(1.5, [1, 0]),
        lambda: start("exp3").play(1, [1, np.nan]),
    ],
)
def test_bad_input_raises_input_error(call):
    with pytest.raises(InputError):
        call()
