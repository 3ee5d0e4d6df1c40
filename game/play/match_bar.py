"""Who plays whom, and the way into the settings."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QSizePolicy, QWidget

from engine.adversaries.catalogue import ADVERSARIES
from engine.learners.catalogue import LEARNERS
from engine.learners.learner import Learner
from engine.match import Match
from engine.parameters import Player
from game.numbers import counted, shortened
from game.players import KINDS, SUFFIXES
from game.widgets.boxes import column, row
from game.widgets.buttons import Button
from game.widgets.look import Look
from game.widgets.picker import Choice, Picker
from game.widgets.text import plain_label

FROM_FILE = ""
FIRST_LEARNERS = 2
LONGEST_TITLE = 14


def _choices(catalogue: Mapping[str, Player]) -> list[Choice]:
    def details(player: Player) -> str:
        facts = [player.summary]
        if isinstance(player, Learner):
            facts += [f"Rule: {player.formula}", f"Guarantee: {player.guarantee}"]
        return "\n".join([*facts, f"Source: {player.source}"])

    return [Choice(player.name, player.title, details(player)) for player in catalogue.values()]


class MatchBar(QWidget):
    learner_picked = Signal(str)
    adversary_picked = Signal(str)

    def __init__(self, look: Look) -> None:
        super().__init__()
        learners = _choices(LEARNERS)
        own_house = Choice(
            FROM_FILE, "Your own…", f"Open {KINDS}. Dropping it on the window works too."
        )
        own_learner = Choice(
            FROM_FILE, "Your own…", "Open a Python script that holds a learner's class."
        )
        self.adversary = Picker(look, "Adversary", [*_choices(ADVERSARIES), own_house])
        self.learner = Picker(
            look, "Learner", learners[:FIRST_LEARNERS], [*learners[FIRST_LEARNERS:], own_learner]
        )
        self.settings = Button("", "Game settings", small=True)
        self.dialog: QFileDialog | None = None
        self._folder = str(Path.cwd())
        for button in (self.adversary, self.learner, self.settings):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        players = row(
            look, (self.adversary, 1), plain_label("vs", "muted"), (self.learner, 1), gap=0.3
        )
        self.setLayout(column(look, players, self.settings, gap=0.4))
        self.adversary.picked.connect(lambda key: self._picked(key, is_learner=False))
        self.learner.picked.connect(lambda key: self._picked(key, is_learner=True))

    def _picked(self, key: str, is_learner: bool) -> None:
        picked = self.learner_picked if is_learner else self.adversary_picked
        if key != FROM_FILE:
            picked.emit(key)
            return
        kinds, suffixes = (
            ("Scripts", [".py"]) if is_learner else ("Tables, plans and scripts", SUFFIXES)
        )
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        self.dialog = QFileDialog(self, "Open your own", self._folder, f"{kinds} ({patterns})")
        self.dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        self.dialog.fileSelected.connect(picked)
        self.dialog.fileSelected.connect(self._remember)
        self.dialog.finished.connect(self.dialog.deleteLater)
        self.dialog.open()

    def _remember(self, path: str) -> None:
        self._folder = str(Path(path).parent)

    def show_match(self, match: Match) -> None:
        for picker, spec in ((self.adversary, match.adversary), (self.learner, match.learner)):
            key = FROM_FILE if spec.player.is_from_file else spec.player.name
            picker.show_choice(key, shortened(spec.player.title, LONGEST_TITLE))
        facts = f"{match.arms} arms", counted(match.rounds, "round"), match.policy.rate_label
        summary = " · ".join(filter(None, facts))
        self.settings.relabel(f"{summary}  ▾", f"Game settings: {summary}")
