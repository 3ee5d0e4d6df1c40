"""The sheet that sets all of a game's regrets side by side."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from engine.game import Game
from game.play.model import regret_table
from game.play.model.regret_table import Section
from game.widgets.background import Background
from game.widgets.boxes import column, row
from game.widgets.buttons import Button
from game.widgets.look import Look
from game.widgets.text import plain_label


class RegretSheet(QDialog):
    def __init__(self, look: Look, game: Game, switches: int | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Every regret")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.values: dict[str, str] = {}
        self._look, self._grid = look, QGridLayout()
        self._grid.setHorizontalSpacing(look.px(1.2))
        self._grid.setVerticalSpacing(look.px(0.4))
        self.status = plain_label("Working it out…", "muted", wrap=True)
        close = Button("Close", "Close the sheet", self.accept, primary=True)
        layout = column(look, self._grid, row(look, (self.status, 1), close), margin=(1.2, 0.8))
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.job = Background(self)
        self.job.refused.connect(lambda error: self.status.setText(str(error)))
        self.finished.connect(self.job.cancel)
        played = game.played

        def go_on(section: Section) -> None:
            self._add(section)
            self.job.start(lambda check: regret_table.many_games(game, played, check), self._finish)

        self.job.start(lambda check: regret_table.this_game(game, played, switches, check), go_on)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows as results arrive, and must stay over the window."""
        if parent := self.parentWidget():
            self.move(parent.mapToGlobal(parent.rect().center()) - self.rect().center())

    def _finish(self, section: Section | None) -> None:
        self.status.setText("± is one standard error." if section else "Play a round to see more.")
        if section:
            self._add(section)

    def _add(self, section: Section) -> None:
        grid = self._grid
        grid.setRowMinimumHeight(grid.rowCount(), self._look.px(0.3))
        grid.addWidget(plain_label(section.title, "heading"), grid.rowCount(), 0, 1, 3)
        for name, value, meaning in section.rows:
            line, self.values[name] = grid.rowCount(), value
            grid.addWidget(plain_label(name), line, 0)
            grid.addWidget(plain_label(value, "key"), line, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(plain_label(meaning, "muted"), line, 2)
