"""The game's figures, each with what it means."""

import numpy as np
from PySide6.QtWidgets import QWidget

from game.numbers import MINUS, amount
from game.play.model.commentary import arm_called
from game.play.model.session import Session
from game.widgets.boxes import Box, Card, column, row
from game.widgets.look import Look
from game.widgets.text import CENTRE, Text


class Figure:
    def __init__(self, look: Look, title: str = "", bold: bool = True) -> None:
        self.title = Text(look, title, size=0.88, tone="muted", flags=CENTRE)
        self.value = Text(look, size=1.6, bold=bold, flags=CENTRE)
        self.box = column(look, self.title, self.value, gap=0)

    def show(self, value: str, title: str = "") -> None:
        self.title.say(title or self.title.text())
        self.value.say(value)
        self.value.setAccessibleName(f"{self.title.text()}: {value}")


class Scoreboard(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.regret = Figure(look, "Regret in this game")
        self.best, self.earned = Figure(look, bold=False), Figure(look, bold=False)
        self.guarantee = Figure(look, "Guarantee")
        self.tracking = Figure(look, "Tracking regret")
        self.regret_note, self.guarantee_note, tracking_note = (
            Text(look, size=0.8, tone="muted", flags=CENTRE) for _ in range(3)
        )
        tracking_note.say("vs the best of each round")

        def sign(symbol: str) -> Box:
            return column(
                look,
                None,
                Text(look, symbol, size=1.6, tone="muted", flags=CENTRE, width=1.4),
                gap=0,
            )

        def tile(top: Box, note: Text) -> Card:
            card = Card()
            card.setLayout(column(look, top, note, gap=0, margin=(0.7, 0.45)))
            return card

        terms = (
            (self.regret.box, 10),
            sign("="),
            (self.best.box, 8),
            sign(MINUS),
            (self.earned.box, 7),
        )
        self.setLayout(
            row(
                look,
                (tile(row(look, *terms, gap=0), self.regret_note), 21),
                (tile(self.guarantee.box, self.guarantee_note), 10),
                (tile(self.tracking.box, tracking_note), 10),
            )
        )

    def show_session(self, session: Session) -> None:
        game, policy, t = session.game, session.match.policy, session.game.played
        decimals = 2 if t < 1000 else 0
        # Rounded before subtracting, so that the sum on the screen always adds up.
        best, earned, attainable = (
            round(float(total[t]), decimals)
            for total in (game.record.best_total, game.record.earned, game.record.attainable)
        )
        name = session.learner_name if len(session.learner_name) <= 7 else "Learner"
        self.regret.show(amount(best - earned))
        self.best.show(amount(best), "Best arm's total")
        self.earned.show(amount(earned), f"{name}'s total")
        self.tracking.show(amount(attainable - earned))
        if session.selection:
            self.regret_note.say("a selected run, not a fair draw", "accent")
        elif best < earned:
            self.regret_note.say(
                "below 0: by changing arms, it has beaten every single arm", "muted"
            )
        else:
            arm = arm_called(session, int(np.argmax(game.totals))) if t else "one arm"
            self.regret_note.say(
                f"how much more it would have won by always pulling {arm}", "muted"
            )
        if policy.guarantee:
            bound = policy.guarantee.after(t)
            self.guarantee.show(amount(bound, 1) if bound < 1e9 else f"{bound:.2g}")
            self.guarantee_note.say("on the mean, at this round")
        else:
            self.guarantee.show("none")
            self.guarantee_note.say(policy.why_no_guarantee)
