"""Drives a session in real time, and starts new ones without holding up the window."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.block import kernels_of
from engine.match import Match
from game import warmup
from game.play.model import trap
from game.play.model.notices import Offer
from game.play.model.session import Session
from game.play.model.settings import DUEL, Settings
from game.play.model.trap import Selection, TrapRuns
from game.widgets.background import Background

FRAME_MS = 16
LONGEST_FRAME_SECONDS = 0.25  # after a stall, carry on rather than catch up
FASTEST_REVEALED = 10


class Director(QObject):
    opened = Signal()
    changed = Signal()
    ticked = Signal(bool, float)
    """A frame of a running game: whether rounds were played in it, and in how many seconds."""
    pulled = Signal(int)
    refused = Signal(str)

    def __init__(self, settings: Settings, match: Match, parent: QObject) -> None:
        super().__init__(parent)
        self.session = Session(settings, match)
        self._setting_up, self._loading, self._searching = self._jobs = [
            Background(self) for _ in range(3)
        ]
        self._setting_up.refused.connect(self.refused)
        self.clock = QTimer(self)
        self.clock.setTimerType(Qt.TimerType.PreciseTimer)
        self.clock.setInterval(FRAME_MS)
        self.clock.timeout.connect(self._tick)
        self._last_tick = 0.0

    @property
    def is_preparing(self) -> bool:
        return any(job.is_busy for job in self._jobs)

    def begin(self) -> None:
        self._open(self.session)

    def stop(self) -> None:
        self.clock.stop()
        for job in self._jobs:
            job.cancel()

    def change(self, settings: Settings) -> None:
        """Start a new game. If the settings are refused, the old one goes on."""
        self._setting_up.start(
            lambda _: settings.set_up(), lambda match: self._open(Session(settings, match))
        )

    def restart(self) -> None:
        self.change(self.session.settings)

    def accept(self, offer: Offer) -> None:
        session = self.session
        match offer:
            case Offer.AGAIN:
                self.restart()
            case Offer.TRY_EXP3 | Offer.USE_EXP3:
                self.change(session.settings.with_learner("exp3"))
            case Offer.WATCH_KILLER:
                self.change(session.settings.with_adversary("killer"))
            case Offer.DUEL:
                self.change(DUEL)
            case Offer.TYPICAL | Offer.TRAPPED:
                assert session.trap_runs
                selection = Selection(session.trap_runs, offer is Offer.TRAPPED)
                self._open(Session(session.settings, session.match, selection))
                self.toggle_running()

    def play(self, rounds: int) -> None:
        before = self.session.game.played
        self.session.pace.pause()
        self.session.play(rounds)
        self.clock.stop()
        self.changed.emit()
        self._reveal(before)

    def play_to_end(self) -> None:
        self._run(sprint=True)

    def toggle_running(self) -> None:
        if self.session.pace.is_running:
            self.session.pace.pause()
            self.changed.emit()
        else:
            self._run(sprint=False)

    def _run(self, sprint: bool) -> None:
        if not self.session.game.is_over:
            self.session.pace.run(sprint)
            self._last_tick = time.perf_counter()
            self.clock.start()
            self._tick()
            self.changed.emit()

    def _tick(self) -> None:
        session, now = self.session, time.perf_counter()
        before = session.game.played
        session.advance(min(now - self._last_tick, LONGEST_FRAME_SECONDS))
        self._last_tick = now
        if session.pace.is_running:
            self.ticked.emit(session.game.played > before, time.perf_counter() - now)
            self.clock.setInterval(1 if session.pace.is_flat_out else FRAME_MS)
        else:
            self.clock.stop()
            self.changed.emit()
        if session.pace.speed <= FASTEST_REVEALED and not session.pace.is_sprinting:
            self._reveal(before)

    def _reveal(self, played_before: int) -> None:
        game = self.session.game
        if game.played > played_before:
            self.pulled.emit(int(game.pulls[-1]))

    def _open(self, session: Session) -> None:
        old, self.session = self.session, session
        if old.match.rounds == session.match.rounds:
            session.pace.speed = old.pace.speed
        self.stop()
        self.opened.emit()
        kernels = kernels_of(session.match)
        if all(kernel.is_loaded for kernel in kernels):
            self._start()
        else:
            self.changed.emit()
            self._loading.start(lambda _: warmup.load(kernels), lambda _: self._start())

    def _start(self) -> None:
        session, match = self.session, self.session.match
        session.start()
        self.changed.emit()
        self._reveal(0)
        if match.adversary.player.is_trap and not (match.is_deterministic or session.trap_runs):
            self._searching.start(lambda check: trap.search(match, check), self._offer_trap)
        warmup.compile_the_rest()

    def _offer_trap(self, found: TrapRuns) -> None:
        self.session.trap_runs = found
        self.changed.emit()
