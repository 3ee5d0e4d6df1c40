"""Run, pause, speed and how far the game has got."""

from game.play.model.pace import SPEEDS, speed_name
from game.play.model.session import Session
from game.widgets.boxes import Card, row
from game.widgets.buttons import Button
from game.widgets.look import Look
from game.widgets.picker import Choice, Picker
from game.widgets.progress import Progress
from game.widgets.text import RIGHT, Text


class Transport(Card):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.restart = Button("Restart", "Start again (R)")
        self.run = Button("", "Run")
        self.speed = Picker(
            look, "Speed", [Choice(str(speed), speed_name(speed)) for speed in SPEEDS]
        )
        self.progress = Progress(look)
        self.progress.setAccessibleName("Rounds played")
        self.count = Text(look, bold=True, flags=RIGHT)
        self.seed = Text(look, size=0.85, tone="muted", flags=RIGHT, width=8.5)
        parts = self.restart, self.run, self.speed, (self.progress, 1), self.count, self.seed
        self.setLayout(row(look, *parts, gap=0.5, margin=(0.65, 0.4)))
        self._rounds = 0
        look.changed.connect(self._rescale)

    def _rescale(self) -> None:
        self.run.setFixedWidth(self._look.px(9))
        self.count.set_width(2.4 + 1.35 * len(f"{self._rounds:,}"))

    def show_session(self, session: Session) -> None:
        game, pace, rounds = session.game, session.pace, session.match.rounds
        if rounds != self._rounds:
            self._rounds = rounds
            self._rescale()
        key = "P" if session.person_in_charge else "Space"
        verb = "Pause" if pace.is_running else "Run"
        self.run.relabel(f"{verb}  ({key})", f"{verb} the game")
        self.run.setEnabled(not game.is_over)
        self.speed.show_choice(str(pace.speed), speed_name(pace.speed))
        self.progress.show_share(game.played / rounds)
        self.count.say(f"{game.played:,} / {rounds:,}")
        self.seed.say(f"seed {session.match.seed}")
