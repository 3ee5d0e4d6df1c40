"""Remakes the manual's screenshots from the real window: `make docs`."""

import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from engine.match import set_up
from game.launch import start_application

application = start_application()

from game.widgets.colours import DARK, LIGHT  # noqa: E402
from game.window import Window  # noqa: E402


def settle(window):
    loop = QEventLoop()
    while True:
        QTimer.singleShot(600, loop.quit)
        loop.exec()
        if not (window.play.director.is_preparing or window.play.session.pace.is_running):
            return


def shoot(name, match, keys, theme=LIGHT):
    window = Window(match)
    window.resize(1600, 900)
    window.look.set_theme(theme)
    window.show()
    settle(window)
    QTest.keyClicks(window.play, keys)
    settle(window)
    window.grab().save(str(Path(__file__).with_name("images") / f"{name}.png"))
    window.close()


shoot("play", set_up("exp3", "person", arms=3, seed=4), "23hh12hh23hhhtt ")
shoot("trapdoor", set_up("exp3", "trapdoor", seed=1), "ne", DARK)
