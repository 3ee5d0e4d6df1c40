"""Slow work, off the window's thread."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from engine.limits import InputError
from game.priority import give_way

Result = TypeVar("Result")
STREAM_SECONDS = 0.1
Action = Callable[[], object]
Check = Callable[..., None]
"""Raises inside a job that is no longer wanted."""


class _Superseded(Exception):
    pass


class _Post(QObject):
    """Outlives every job: Qt crashes if an object is deleted while another thread emits from it."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, action: Action) -> None:
        action()


_the_post = cache(_Post)


class Background(QObject):
    """Runs one job at a time. Starting another drops the last, so no stale result ever shows."""

    refused = Signal(object)
    """With the InputError that the job raised."""

    def __init__(self, parent: QObject, writes: bool = False) -> None:
        """The window does not close during a job that `writes` a file for the user."""
        super().__init__(parent)
        self.writes = writes
        self._ticket: object | None = None
        self._post = _the_post()

    @property
    def is_busy(self) -> bool:
        return self._ticket is not None

    def start(
        self,
        job: Callable[[Check], Result],
        then: Callable[[Result], object],
        is_urgent: bool = False,
    ) -> None:
        """Run `job` on a thread, and hand its result to `then` on the window's.

        Unless it is urgent it gives way to the window, as does any thread that it starts.
        """
        self._launch(lambda check, _: partial(then, job(check)), is_urgent)

    def stream(
        self,
        job: Callable[[Check], Iterable[Result]],
        each: Callable[[Result], object],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """As `start`, for a job with ever better results. `each` gets the newest now and then."""

        def work(check: Check, send: Callable[[Action], None]) -> Action:
            last: list[Result] = []
            sent = 0.0
            for result in job(check):
                check()
                last = [result]
                if time.monotonic() - sent > STREAM_SECONDS:
                    sent = time.monotonic()
                    send(partial(each, last.pop()))
            if last:
                send(partial(each, last[0]))
            return then

        self._launch(work)

    def _launch(
        self, work: Callable[[Check, Callable[[Action], None]], Action], is_urgent: bool = False
    ) -> None:
        ticket = self._ticket = object()

        def check(*_: object) -> None:
            if self._ticket is not ticket or not threading.main_thread().is_alive():
                raise _Superseded

        def send(action: Action, is_last: bool = False) -> None:
            with suppress(RuntimeError):  # the window has closed meanwhile
                self._post.sent.emit(partial(self._deliver, ticket, action, is_last))

        def run() -> None:
            if not is_urgent:
                give_way()
            try:
                send(work(check, send), is_last=True)
            except Exception as error:
                send(partial(self._report, error), is_last=True)

        threading.Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        self._ticket = None

    def _deliver(self, ticket: object, action: Action, is_last: bool) -> None:
        if ticket is self._ticket and isValid(self):
            self._ticket = None if is_last else ticket
            action()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self.refused.emit(error)
