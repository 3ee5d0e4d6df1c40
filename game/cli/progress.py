"""A progress bar, for long work on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done."""
    layout = "{percentage:3.0f}% {bar} {remaining} left"
    with tqdm(total=1.0, bar_format=layout, delay=0.5, leave=False, disable=None) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1.0) - bar.n)

        yield show
