"""Regret against the best single arm, under its guarantee."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.learners.learner import Guarantee
from game.numbers import amount, exact
from game.play.model.session import Session
from game.play.subjects.curves import RANDOM, History, figure_of, regret_history
from game.widgets.colours import Theme
from game.widgets.plots.figure import Figure, Label, Line, Reading, Stretch, Weight

GUARANTEE_POINTS = 60


class BestArmRegret:
    def __init__(self, session: Session, history: History) -> None:
        self._history, self._match = history, session.match
        self._other = regret_history(session.companion) if session.companion else None
        is_trapped = session.selection is not None and session.selection.is_trapped
        self._other_name = "typical run" if is_trapped else "trapped run"

    def figure(self, stretch: Stretch, theme: Theme) -> Figure:
        curves = [self._history.curve(RANDOM, stretch, "this game", theme.ink)]
        if self._other:
            curves.insert(
                0, self._other.curve(RANDOM, stretch, self._other_name, theme.muted, Weight.THIN)
            )
        guarantee, rounds = self._match.policy.guarantee, self._match.rounds
        if guarantee is None:
            return figure_of(curves, stretch)
        x: Floats = np.unique(
            np.linspace(stretch.first, min(stretch.last, rounds), GUARANTEE_POINTS).round()
        )
        line = Line("guarantee", x, guarantee.curve(x), theme.muted, Weight.DASHED)
        marks = _marks_at_end(guarantee, rounds, theme) if stretch.last >= rounds else []
        # No regret can pass n, so a bound far beyond that would only flatten the curve.
        figure = figure_of(curves, stretch, *(mark.y for mark in marks if mark.y <= 1.5 * rounds))
        return replace(
            figure,
            lines=[line, *figure.lines],
            labels=[*figure.labels, *marks],
            legend=f"guarantee on the mean: {guarantee.formula}",
        )

    def readings(self, t: int, theme: Theme) -> list[Reading]:
        rows = self._history.reading(RANDOM, t, "This game", theme.ink)
        if self._other:
            rows += self._other.reading(RANDOM, t, self._other_name.capitalize(), theme.muted)
        if (guarantee := self._match.policy.guarantee) and 0 <= t <= self._match.rounds:
            rows.append(Reading("Guarantee", exact(guarantee.after(t)), theme.muted))
        return rows


def _marks_at_end(guarantee: Guarantee, rounds: int, theme: Theme) -> list[Label]:
    def mark(value: float, name: str) -> Label:
        shown = amount(value, 1 if value < 1000 else 0) if value < 1e7 else f"{value:.0e}"
        return Label(rounds, value, f"{shown} at n\n{name}".strip(), theme.muted, marks_point=True)

    line_end = guarantee.after(rounds)
    if guarantee.theorem is None:
        return [mark(line_end, "")]
    formula, value = guarantee.theorem
    return [mark(value, formula), *([] if math.isclose(value, line_end) else [mark(line_end, "")])]
