"""The main window: the top bar, the theme and the scale."""

from importlib import resources

from PySide6.QtCore import QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QWidget

from engine.match import Match
from game.play.help_sheet import HelpSheet
from game.play.model.settings import DUEL, Settings
from game.play.screen import PlayScreen
from game.widgets.boxes import column, row
from game.widgets.buttons import Button
from game.widgets.colours import DARK, LIGHT, Theme
from game.widgets.look import Look
from game.widgets.text import plain_label

TITLE = "Rigged Casino"
SMALLEST = QSize(1000, 680)  # what a 1024×768 screen leaves beside its frame and task bar
SHARE_OF_SCREEN = 0.85
RESCALE_DELAY_MS = 60


class Window(QMainWindow):
    def __init__(self, match: Match | None = None, keep_seed: bool = False) -> None:
        super().__init__()
        QApplication.setStyle("Fusion")
        self.setWindowTitle(TITLE)
        self.setWindowIcon(QIcon(str(resources.files("assets") / "icon.svg")))
        self.setMinimumSize(SMALLEST)
        self.resize((self.screen().availableSize() * SHARE_OF_SCREEN).expandedTo(SMALLEST))
        self.look = look = Look(_remembered_theme(), self)
        look.fit(self.size())
        settings = Settings.of(match, keep_seed) if match else DUEL
        self.play = PlayScreen(look, settings, match or settings.set_up())
        self.help_sheet: HelpSheet | None = None
        self.theme_button = Button("", "Theme", self._switch_theme, small=True)
        self.help_button = Button(
            "Help  (F1)", "List the keys and terms", self._show_help, small=True
        )
        top_bar = QFrame()
        top_bar.setObjectName("topBar")
        brand = plain_label(TITLE, "brand")
        top_bar.setLayout(
            row(look, brand, None, self.theme_button, self.help_button, margin=(1, 0.5))
        )
        page = QWidget()
        page.setLayout(column(look, top_bar, (self.play, 1), gap=0))
        self.setCentralWidget(page)
        self.play.help_wanted.connect(self._show_help)
        self.play.other_theme_wanted.connect(self._switch_theme)
        # Restyling is slow, so it waits for a drag of the window's edge to rest.
        self._rescale = QTimer(self, singleShot=True, interval=RESCALE_DELAY_MS)
        self._rescale.timeout.connect(lambda: look.fit(self.size()))
        look.changed.connect(self._restyle)
        self._restyle()
        self.play.setFocus()

    def _restyle(self) -> None:
        self.setStyleSheet(self.look.style_sheet())
        other = self._other_theme.name
        self.theme_button.relabel(other.capitalize(), f"Switch to the {other} theme (M)")

    @property
    def _other_theme(self) -> Theme:
        return DARK if self.look.theme is LIGHT else LIGHT

    def _switch_theme(self) -> None:
        self.look.set_theme(self._other_theme)
        QSettings().setValue("theme", self.look.theme.name)

    def _show_help(self) -> None:
        self.help_sheet = self.help_sheet or HelpSheet(self.look, self)
        self.help_sheet.show()
        self.help_sheet.activateWindow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.play.director.stop()
        self.play.board.switches.job.cancel()


def _remembered_theme() -> Theme:
    is_dark_desktop = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    name = QSettings().value("theme", DARK.name if is_dark_desktop else LIGHT.name)
    return DARK if name == DARK.name else LIGHT
