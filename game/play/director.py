"""Drives a session in real time, and starts new ones without holding up the window."""

import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.block import kernels_of
from engine.limits import InputError
from engine.match import Match
from game import warmup
from game.play.model import trap
from game.play.model.notices import Offer
from game.play.model.session import Session
from game.play.model.settings import DUEL, Settings
from game.play.model.trap import Selection, TrapRuns
from game.widgets.background import Background, Check

FRAME_MS = 16
LONGEST_FRAME_SECONDS = 0.25  # after a stall, carry on rather than catch up
FASTEST_REVEALED = 10


class Director(QObject):
    opened = Signal()
    changed = Signal()
    ticked = Signal(bool, float)
    """A frame of a running game: whether rounds were played in it, and in how many seconds."""
    pulled = Signal(int)
    refused = Signal(object)

    def __init__(self, settings: Settings, match: Match, parent: QObject) -> None:
        super().__init__(parent)
        self.session = Session(settings, match)
        self._jobs = [Background(self) for _ in range(3)]
        self._setting_up, self._playing, self._searching = self._jobs
        for job in self._jobs:
            job.refused.connect(self.refused)
        self.clock = QTimer(self)
        self.clock.setTimerType(Qt.TimerType.PreciseTimer)
        self.clock.timeout.connect(self._tick)
        self._last_tick = 0.0
        self._shown = 0
        self._last_file = ""

    @property
    def is_preparing(self) -> bool:
        return any(job.is_busy for job in self._jobs)

    def begin(self) -> None:
        self.opened.emit()
        session, kernels = self.session, kernels_of(self.session.match)

        def load(_: Check) -> None:
            warmup.load(kernels)
            session.start()

        if session.match.has_script or not all(kernel.is_loaded for kernel in kernels):
            self._playing.start(load, lambda _: self._started())
            self.changed.emit()
        else:
            session.start()
            self._started()

    def stop(self) -> None:
        self.clock.stop()
        for job in self._jobs:
            job.cancel()
        self.session.close()

    def change(self, settings: Settings) -> None:
        self._revise(lambda _: settings)

    def restart(self) -> None:
        self.change(self.session.settings)

    def choose_learner(self, spec: str) -> None:
        self._revise(lambda settings: settings.with_learner(spec))

    def choose_adversary(self, spec: str) -> None:
        self._last_file = spec
        self._revise(lambda settings: settings.with_adversary(spec))

    def choose_files(self, paths: list[str]) -> None:
        if len(paths) == 1:
            self._last_file = paths[0]
            self._revise(lambda settings: settings.with_file(paths[0]))
        else:
            self.refused.emit(InputError(f"That was {len(paths)} files. Drop one at a time."))

    def _revise(self, revise: Callable[[Settings], Settings]) -> None:
        """Start a new game. If its settings are refused, the old one goes on."""
        current = replace(self.session.settings, arms=self.session.match.arms)

        def set_up(_: Check) -> Session:
            settings = revise(current)
            return Session(settings, settings.set_up())

        self._setting_up.start(set_up, self._open)

    def accept(self, offer: Offer) -> None:
        session = self.session
        match offer:
            case Offer.AGAIN | Offer.RELOAD:
                self.restart()
            case Offer.TRY_EXP3 | Offer.USE_EXP3:
                self.choose_learner("exp3")
            case Offer.WATCH_KILLER:
                self.choose_adversary("killer")
            case Offer.RESCALE:
                self.choose_adversary(f"{self._last_file}:rescale=yes")
            case Offer.DUEL:
                self.change(DUEL)
            case Offer.TYPICAL | Offer.TRAPPED:
                assert session.trap_runs
                selection = Selection(session.trap_runs, offer is Offer.TRAPPED)
                self._open(Session(session.settings, session.match, selection))
                self.toggle_running()

    def play(self, rounds: int) -> None:
        self.session.pace.pause()
        self.session.play(rounds)
        self._tick()

    def play_to_end(self) -> None:
        self._run(sprint=True)

    def toggle_running(self) -> None:
        if self.session.pace.is_running:
            self.session.pause()
            self._tick()
        else:
            self._run(sprint=False)

    def _run(self, sprint: bool) -> None:
        if not self.session.game.is_over:
            self.session.pace.run(sprint)
            self._last_tick = time.perf_counter()
            self._tick()

    def _tick(self) -> None:
        session, pace, now = self.session, self.session.pace, time.perf_counter()
        session.advance(min(now - self._last_tick, LONGEST_FRAME_SECONDS))
        self._last_tick = now
        self._work()
        played = session.game.played
        has_played, self._shown = played > self._shown, played
        if pace.is_running or (session.has_moves and session.game.is_started):
            self.ticked.emit(has_played, time.perf_counter() - now)
            interval = 1 if pace.is_flat_out and not session.match.has_script else FRAME_MS
            if not self.clock.isActive() or interval != self.clock.interval():
                self.clock.start(interval)
        else:
            self.clock.stop()
            self.changed.emit()
        if has_played and (
            not pace.is_running or (pace.speed <= FASTEST_REVEALED and not pace.is_sprinting)
        ):
            self.pulled.emit(int(session.game.record.pulls[played]))

    def _work(self) -> None:
        """Compiled rounds fit in a frame. A script's may never end, so they get a thread."""
        session = self.session
        if self._playing.is_busy or not session.has_moves:
            return
        if session.match.has_script:
            self._playing.start(lambda _: session.work(), lambda _: self._tick())
        else:
            session.work()

    def _open(self, session: Session) -> None:
        if self.session.match.rounds == session.match.rounds:
            session.pace.speed = self.session.pace.speed
        self.stop()
        self.session, self._shown = session, 0
        self.begin()

    def _started(self) -> None:
        session, match = self.session, self.session.match
        self._tick()
        is_open = not (match.is_deterministic or session.trap_runs or session.game.failure)
        if match.adversary.player.is_trap and is_open:
            self._searching.start(lambda check: trap.search(match, check), self._offer_trap)
        warmup.compile_the_rest()

    def _offer_trap(self, found: TrapRuns) -> None:
        self.session.trap_runs = found
        self.changed.emit()
