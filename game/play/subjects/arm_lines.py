"""What the charts with a curve for each arm have in common."""

import numpy as np

from engine.arrays import Floats
from engine.game import Game
from game.widgets.colours import Theme
from game.widgets.plots.buckets import Buckets, Summary
from game.widgets.plots.figure import Crowd, Label, Line, Stretch, Weight
from game.widgets.shapes import arm_name

MOST_NAMED = 5
MOST_CELLS = 6000  # arms × points that a frame can afford


def open_rounds(game: Game) -> int:
    """The rounds whose chances are fixed: those played, and the coming one."""
    return game.played + (game.is_started and not game.is_over)


def summarise(buckets: Buckets, stretch: Stretch, rounds: int, arms: int) -> Summary:
    """For a history whose row t − 1 is round t, of which there are `rounds` so far."""
    first, end = max(stretch.first - 1, 0), min(stretch.last, rounds)
    points = min(stretch.points, MOST_CELLS // arms)
    share_of_view = (end - first) / max(stretch.last - first, 1)
    # Bucket size follows the view, not the rounds played, so that a curve holds still as it grows.
    return buckets.summary(min(first, end), end, max(int(points * share_of_view), 1))


def named_arms(merit: Floats) -> list[int]:
    """Every arm if they are few, or else those with the most merit lately."""
    arms, points = merit.shape
    if arms <= MOST_NAMED or points == 0:
        return list(range(min(arms, MOST_NAMED)))
    lately = merit[:, -max(points // 8, 1) :].mean(axis=1)
    return sorted(np.argsort(-lately, kind="stable")[: MOST_NAMED - 1].tolist())


def arm_line(arm: int, x: Floats, y: Floats, theme: Theme, weight: Weight, marked: bool) -> Line:
    return Line(arm_name(arm), x, y, theme.arm(arm), weight, arm if marked else None)


def crowd_of(x: Floats, values: Floats, named: list[int]) -> Crowd | None:
    return Crowd(x, np.delete(values, named, axis=0)) if len(values) > len(named) else None


def arm_label(arm: int, x: float, y: float, theme: Theme, suffix: str = "") -> Label:
    return Label(x, y, arm_name(arm) + suffix, theme.arm_text(arm), arm, marks_point=True)


def read_arms(merit: Floats, pulled: int | None) -> list[int]:
    """The arms whose values are worth reading out for one round."""
    return sorted({*named_arms(merit[:, None]), *([] if pulled is None else [pulled])})
