"""Slow work, off the window's thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engine.limits import InputError

Result = TypeVar("Result")
Check = Callable[..., None]
"""Raises inside a job that is no longer wanted."""


class _Superseded(Exception):
    pass


class Background(QObject):
    """Runs one job at a time. Starting another drops the last, so no stale result ever shows."""

    refused = Signal(object)
    """With the InputError that the job raised."""
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticket: object | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._ticket is not None

    def start(self, job: Callable[[Check], Result], then: Callable[[Result], object]) -> None:
        """Run `job` on a thread, and hand its result to `then` on the window's."""
        ticket = self._ticket = object()

        def check(*_: object) -> None:
            if self._ticket is not ticket:
                raise _Superseded

        def work() -> None:
            outcome: Callable[[], object]
            try:
                outcome = partial(then, job(check))
            except Exception as error:
                outcome = partial(self._report, error)
            with suppress(RuntimeError):  # the window has closed meanwhile
                self._finished.emit(ticket, outcome)

        threading.Thread(target=work, daemon=True).start()

    def cancel(self) -> None:
        self._ticket = None

    def _deliver(self, ticket: object, outcome: Callable[[], object]) -> None:
        if ticket is self._ticket:
            self._ticket = None
            outcome()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self.refused.emit(error)
