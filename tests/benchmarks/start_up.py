"""From starting the process to the window, and to the first move, in seconds."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROBE = """
import os, sys, time
from game.cli.main import main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def watched_exec(_):
    window = next(w for w in QApplication.topLevelWidgets() if w.isVisible())
    QApplication.processEvents()
    ticks = [time.time()]
    def tick():
        ticks.append(time.time())
        if window.play.session.game.is_started:
            print(ticks[0], ticks[-1], max(b - a for a, b in zip(ticks, ticks[1:])))
            timer.stop()
            window.close()
    timer = QTimer(interval=5)
    timer.timeout.connect(tick)
    timer.start()
    return real_exec()

real_exec, QApplication.exec = QApplication.exec, watched_exec
main([])
"""


def measure():
    with tempfile.TemporaryDirectory() as cache:
        environment = {"QT_QPA_PLATFORM": "xcb" if "DISPLAY" in os.environ else "offscreen"}
        environment |= {**os.environ, "RIGGED_CACHE": cache}
        for name in ("first launch ever", "later launch"):
            started = time.time()
            output = subprocess.check_output(
                [sys.executable, "-c", PROBE], env=environment, cwd=Path(__file__).parents[2]
            )
            shown, playable, stall = map(float, output.split())
            yield (
                f"{name:18} window {shown - started:.2f}  playable {playable - started:.2f}  "
                f"longest pause of the window {stall:.3f}"
            )
