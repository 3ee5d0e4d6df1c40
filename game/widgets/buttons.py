"""Buttons and pickers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QPushButton


def literal(text: str) -> str:
    """Qt reads & in a button or a menu as marking a shortcut."""
    return text.replace("&", "&&")


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        meaning: str,
        on_click: Callable[[], object] | None = None,
        *,
        primary: bool = False,
        small: bool = False,
    ) -> None:
        super().__init__()
        self.setProperty("primary", primary)
        self.setProperty("small", small)
        # A click leaves the focus alone, so that Space goes on playing rounds.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.relabel(text, meaning)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def relabel(self, text: str, meaning: str) -> None:
        if (literal(text), meaning) != (self.text(), self.accessibleName()):
            self.setText(literal(text))
            self.setAccessibleName(meaning)
            self.setToolTip(meaning)


class Choice(NamedTuple):
    key: str
    title: str
    detail: str = ""


class Picker(Button):
    """A button that opens a menu of choices and shows the one in force."""

    picked = Signal(str)

    def __init__(self, what: str, choices: Sequence[Choice]) -> None:
        super().__init__("", what)
        self._what = what
        menu = QMenu(self)
        menu.setToolTipsVisible(True)
        self._group = QActionGroup(self)
        for choice in choices:
            action = menu.addAction(literal(choice.title))
            action.setData(choice.key)
            action.setToolTip(choice.detail)
            action.setCheckable(True)
            self._group.addAction(action)
        self._group.triggered.connect(lambda action: self.picked.emit(action.data()))
        self.setMenu(menu)

    def show_choice(self, key: str, title: str) -> None:
        self.relabel(f"{title}  ▾", f"{self._what}: {title}")
        for action in self._group.actions():
            action.setChecked(action.data() == key)
