"""Run with `make bench`, or `python -m tests.benchmarks [PART ...]` for some parts only."""

import importlib
import os
import platform
import sys
import tempfile

from llvmlite import binding

from engine.ensemble import usable_cores

PARTS = [
    "many_runs",
    "every_player",
    "odd_sizes",
    "one_game",
    "own_files",
    "frames",
    "many_games",
    "exploring",
    "keeping",
    "disc",
    "campaign",
    "classroom",
    "start_up",
]

print(f"{binding.get_host_cpu_name()}, {usable_cores()} cores, Python {platform.python_version()}")
scratch = tempfile.TemporaryDirectory()
os.environ["RIGGED_DATA"] = scratch.name
for part in sys.argv[1:] or PARTS:
    module = importlib.import_module(f"tests.benchmarks.{part}")
    print(f"\n{module.__doc__}\n")
    for line in module.measure():
        print(line, flush=True)
