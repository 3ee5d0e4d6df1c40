"""Remakes the manual's pictures from the real window: `make docs`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from engine.match import set_up
from game.cli.main import main
from game.lab.model.catalogue import LABS
from game.launch import start_application
from game.widgets.colours import DARK, LIGHT
from game.window import Window

IMAGES = Path(__file__).with_name("images")


def settle(window):
    loop = QEventLoop()
    while True:
        QTimer.singleShot(1000, loop.quit)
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
    window.grab().save(str(IMAGES / f"{name}.png"))
    window.close()


def shoot_disc(t):
    window = Window()
    window.resize(1600, 900)
    window.look.set_theme(LIGHT)
    window.show()
    window.go_to("Lab")
    window.lab.list.setCurrentRow(list(LABS).index("disc"))
    while window.lab.disc.session is None:
        settle(window)
    window.lab.disc.transport.scrubber.setValue(t)
    settle(window)
    window.grab().save(str(IMAGES / "disc.png"))
    window.close()


with tempfile.TemporaryDirectory() as scratch:
    os.environ["RIGGED_DATA"] = scratch
    start_application(headless=True)
    shoot("play", set_up("exp3", "person", arms=3, seed=4), "23hh12hh23hhhtt ")
    shoot("trapdoor", set_up("exp3", "trapdoor", seed=1), "ne", DARK)
    shoot_disc(2600)
    main(["export", "killer", "-o", str(IMAGES / "killer.gif")])
