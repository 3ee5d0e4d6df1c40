"""Rows, columns and cards whose gaps follow the window's scale."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QVBoxLayout, QWidget

from game.widgets.look import Look

GAP = 0.65
SIDE_EMS = 23.5
Part = QWidget | QLayout | None
"""None is empty space."""


class Box(QBoxLayout):
    def __init__(
        self,
        direction: QBoxLayout.Direction,
        look: Look,
        parts: tuple[Part | tuple[Part, int], ...],
        gap: float,
        margin: tuple[float, float],
    ) -> None:
        super().__init__(direction)
        self._look, self._gap, self._margin = look, gap, margin
        for entry in parts:
            part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
            if part is None:
                self.addStretch(stretch or 1)
            elif isinstance(part, QWidget):
                self.addWidget(part, stretch)
            else:
                self.addLayout(part, stretch)
        self._rescale()
        look.changed.connect(self._rescale)

    def _rescale(self) -> None:
        across, down = map(self._look.px, self._margin)
        self.setSpacing(self._look.px(self._gap))
        self.setContentsMargins(across, down, across, down)


def row(
    look: Look,
    *parts: Part | tuple[Part, int],
    gap: float = GAP,
    margin: tuple[float, float] = (0, 0),
) -> Box:
    """Parts side by side, each with a share of the spare room if paired with a number."""
    return Box(QBoxLayout.Direction.LeftToRight, look, parts, gap, margin)


def column(
    look: Look,
    *parts: Part | tuple[Part, int],
    gap: float = GAP,
    margin: tuple[float, float] = (0, 0),
) -> Box:
    return Box(QBoxLayout.Direction.TopToBottom, look, parts, gap, margin)


class Card(QFrame):
    """A rounded panel; the style sheet finds it by this name."""


def card_with(look: Look, content: QWidget) -> Card:
    card = Card()
    card.setLayout(column(look, content, margin=(0.65, 0.45)))
    return card


class _Side(QWidget):
    def __init__(self, look: Look, ems: float) -> None:
        super().__init__()
        self._look, self._ems = look, ems
        self._rescale()
        look.changed.connect(self._rescale)

    def _rescale(self) -> None:
        self.setFixedWidth(self._look.px(self._ems))


def side_column(look: Look, ems: float, *parts: Part | tuple[Part, int]) -> QWidget:
    """A column of a fixed width."""
    side = _Side(look, ems)
    side.setLayout(column(look, *parts))
    return side


class ScrollArea(QScrollArea):
    """It scrolls only up and down, and leaves the focus to what it holds."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setAccessibleName(name)


def scrolled(layout: QLayout, name: str) -> QScrollArea:
    area, content = ScrollArea(name), QWidget()
    content.setObjectName("scrolled")
    content.setLayout(layout)
    area.setWidget(content)
    return area


class Holder(QWidget):
    """A place for one widget at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.held: QWidget | None = None
        self._box = QVBoxLayout(self)
        self._box.setContentsMargins(0, 0, 0, 0)

    def hold(self, widget: QWidget | None) -> None:
        if self.held:
            self.held.hide()
            self.held.deleteLater()  # one of its own controls may be what set this off
        self.held = widget
        if widget:
            self._box.addWidget(widget)
            widget.show()
