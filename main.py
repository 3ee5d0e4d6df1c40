"""Runs Rigged Casino from a checkout, exactly as the `rigged` command does."""

import sys

from game.cli.start import start

if __name__ == "__main__":
    sys.exit(start())
