"""Regret against the best arm with its guarantee, and the same beside tracking regret."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.game import Game
from engine.learners.learner import Guarantee
from game.numbers import amount, exact
from game.play.model.session import Session
from game.widgets.colours import Theme
from game.widgets.plots.buckets import Buckets
from game.widgets.plots.figure import Band, Figure, Label, Line, Reading, Stretch, Weight

RANDOM, TRACKING = range(2)


@dataclass(frozen=True)
class Curve:
    line: Line
    band: Band
    label: Label


class RegretHistory:
    """Row t is the regret after round t."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._buckets = Buckets(
            lambda first, end: game.regrets(slice(first, end)), game.match.rounds + 1
        )

    def curve(
        self, which: int, stretch: Stretch, name: str, colour: str, weight: Weight = Weight.BOLD
    ) -> Curve:
        last = min(stretch.last, self.game.played)
        first = min(stretch.first, last)
        share_of_view = (last - first + 1) / (stretch.last - stretch.first + 1)
        summary = self._buckets.summary(
            first, last + 1, max(int(stretch.points * share_of_view), 1)
        )
        x, y = summary.centres, summary.mean[which]
        band = Band(x, summary.low[which], summary.high[which], colour)
        if not summary.is_exact:
            # A bucket's mean lags, so both ends are the true values.
            start, end = (self.game.regrets(t)[which] for t in (int(summary.edges[0]), last))
            x, y = np.r_[summary.edges[0], x, last], np.r_[start, y, end]
        line = Line(name.replace("\n", " "), x, y, colour, weight)
        return Curve(line, band, Label(x[-1], y[-1], name, colour, marks_point=True))

    def reading(self, which: int, t: int, name: str, colour: str) -> Reading:
        return Reading(name, exact(self.game.regrets(t)[which]), colour)


def _extent(curves: list[Curve], stretch: Stretch, *others: float) -> tuple[float, float]:
    values = [*others, *(edge for c in curves for edge in (c.band.low.min(), c.band.high.max()))]
    if stretch.first == 0:
        values += [0.0, min(5.0, stretch.last)]
    return float(min(values)), float(max(*values, min(values) + 1))


class BestArmRegret:
    def __init__(self, session: Session, history: RegretHistory) -> None:
        self._history, self._match = history, session.match
        self._other = RegretHistory(session.companion) if session.companion else None
        is_trapped = session.selection is not None and session.selection.is_trapped
        self._other_name = "typical run" if is_trapped else "trapped run"

    def figure(self, stretch: Stretch, theme: Theme) -> Figure:
        curves = [self._history.curve(RANDOM, stretch, "this game", theme.ink)]
        if self._other:
            curves.insert(
                0, self._other.curve(RANDOM, stretch, self._other_name, theme.muted, Weight.THIN)
            )
        lines, labels = [c.line for c in curves], [c.label for c in curves]
        guarantee, rounds = self._match.policy.guarantee, self._match.rounds
        legend, heights = "", []
        if guarantee:
            x: Floats = np.linspace(stretch.first, min(stretch.last, rounds), 40)
            lines.insert(0, Line("guarantee", x, guarantee.curve(x), theme.muted, Weight.DASHED))
            legend = f"guarantee on the mean: {guarantee.formula}"
            if stretch.last >= rounds:
                marks = _marks_at_end(guarantee, rounds, theme)
                labels += marks
                # No regret can pass n, so a bound beyond that would only flatten the curve.
                heights = [mark.y for mark in marks if mark.y <= 1.5 * rounds]
        extent = _extent(curves, stretch, *heights)
        return Figure(
            extent=extent, lines=lines, bands=[c.band for c in curves], labels=labels, legend=legend
        )

    def readings(self, t: int, theme: Theme) -> list[Reading]:
        if not 0 <= t <= self._history.game.played:
            return []
        rows = [self._history.reading(RANDOM, t, "This game", theme.ink)]
        if self._other:
            rows.append(self._other.reading(RANDOM, t, self._other_name.capitalize(), theme.muted))
        if guarantee := self._match.policy.guarantee:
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
    return [mark(value, formula), *([] if np.isclose(value, line_end) else [mark(line_end, "")])]


class Yardsticks:
    def __init__(self, history: RegretHistory) -> None:
        self._history = history

    def figure(self, stretch: Stretch, theme: Theme) -> Figure:
        curves = [
            self._history.curve(TRACKING, stretch, "best arm\neach round", theme.tracking),
            self._history.curve(RANDOM, stretch, "best single\narm", theme.ink),
        ]
        return Figure(
            extent=_extent(curves, stretch),
            lines=[curve.line for curve in curves],
            bands=[curve.band for curve in curves],
            labels=[curve.label for curve in curves],
        )

    def readings(self, t: int, theme: Theme) -> list[Reading]:
        if not 0 <= t <= self._history.game.played:
            return []
        return [
            self._history.reading(TRACKING, t, "Best arm each round", theme.tracking),
            self._history.reading(RANDOM, t, "Best single arm", theme.ink),
        ]
