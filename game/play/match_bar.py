"""Who plays whom, and the way into the settings."""

from collections.abc import Mapping

from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.adversaries.catalogue import ADVERSARIES
from engine.learners.catalogue import LEARNERS
from engine.match import Match
from engine.parameters import Player
from game.numbers import counted
from game.widgets.boxes import column, row
from game.widgets.buttons import Button, Choice, Picker
from game.widgets.look import Look
from game.widgets.text import plain_label


def _choices(catalogue: Mapping[str, Player]) -> list[Choice]:
    return [
        Choice(player.name, player.title, f"{player.summary}\nFrom {player.source}.")
        for player in catalogue.values()
    ]


class MatchBar(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.adversary = Picker("Adversary", _choices(ADVERSARIES))
        self.learner = Picker("Learner", _choices(LEARNERS))
        self.settings = Button("", "Game settings", small=True)
        for button in (self.adversary, self.learner, self.settings):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        players = row(look, (self.adversary, 1), plain_label("vs", "muted"), (self.learner, 1))
        self.setLayout(column(look, players, self.settings, gap=0.4))

    def show_match(self, match: Match) -> None:
        self.adversary.show_choice(match.adversary.player.name, match.adversary.player.title)
        self.learner.show_choice(match.learner.player.name, match.learner.player.title)
        facts = f"{match.arms} arms", counted(match.rounds, "round"), match.policy.rate_label
        summary = " · ".join(filter(None, facts))
        self.settings.relabel(f"{summary}  ▾", f"Game settings: {summary}")
