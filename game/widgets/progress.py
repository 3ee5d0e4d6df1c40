"""A progress bar. Qt's own repaints the window at once, in the middle of a frame's changes."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from game.widgets.look import Look


class Progress(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.share = 0.0

    def show_share(self, share: float) -> None:
        if share != self.share:
            self.share = share
            self.setAccessibleDescription(f"{share:.0%}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, thickness = self._look.theme, self._look.em * 0.45
        top = (self.height() - thickness) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, colour in ((1.0, theme.track), (self.share, theme.accent)):
                painter.setBrush(QColor(colour))
                bar = QRectF(0, top, share * self.width(), thickness)
                painter.drawRoundedRect(bar, thickness / 2, thickness / 2)
