"""The entry point, which answers --version before the slow import of numba."""

import sys

from game import VERSION


def start() -> int:
    if sys.argv[1:] == ["--version"]:
        print(f"Rigged Casino {VERSION}")
        return 0
    from game.cli.main import main

    return main()
