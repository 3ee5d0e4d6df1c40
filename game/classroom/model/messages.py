"""The only two things that a phone can say, and how fast it may say them."""

import time
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

LARGEST_MESSAGE = 8192


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Hello(_Message):
    type: Literal["hello"]
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    """The phone's own secret, so that saying hello twice makes one player."""
    code: Annotated[str, Field(max_length=64)] = ""
    name: Annotated[str, Field(max_length=200)] = ""
    id: Annotated[str, Field(max_length=200)] = ""
    signed: bool = False
    """Whether the student has been shown the form that asks for those two."""


class Reply(_Message):
    type: Literal["answer"]
    step: Annotated[int, Field(ge=0, le=10**6)]
    serial: Annotated[int, Field(ge=0, le=10**6)]
    value: JsonValue


class Allowance:
    """So many at once, and so many more each second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left, self._when = burst, time.monotonic()

    @property
    def wait(self) -> float:
        """Seconds until one may be spent."""
        now = time.monotonic()
        self._left, self._when = min(self._left + (now - self._when) * self._rate, self._burst), now
        return max(0.0, (1 - self._left) / self._rate)

    def spend(self) -> None:
        self._left -= 1
