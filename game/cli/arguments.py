"""The commands and their options."""

import argparse
from typing import NoReturn

from engine.limits import InputError
from engine.match import Match, set_up
from game.numbers import read_count

SPEC_HELP = "name or name:key=value,key=value; 'rigged list' shows them all"
DEFAULT_RUNS = 1000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.rstrip('.')}. See '{self.prog} --help'.")


def _count(text: str) -> int:
    try:
        return read_count(text, "it")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parser() -> argparse.ArgumentParser:
    rigged = _Parser(
        prog="rigged",
        description="Rigged Casino: set the payouts, and watch a bandit learner cope. "
        "With no command, it opens the window on a duel.",
    )
    commands = rigged.add_subparsers(dest="command", metavar="COMMAND")

    play = commands.add_parser("play", help="open the window on a match")
    play.add_argument("--adversary", metavar="SPEC", default="person", help="default: you")
    _add_match(play)

    simulate = commands.add_parser("simulate", help="play many runs of a match, with no window")
    simulate.add_argument("--adversary", metavar="SPEC", required=True, help="such as killer")
    _add_match(simulate)
    simulate.add_argument(
        "--runs", metavar="R", type=_count, default=DEFAULT_RUNS, help="default: 1000"
    )
    simulate.add_argument("--threads", metavar="T", type=_count, help="default: all cores")
    simulate.add_argument("--json", action="store_true", help="print one JSON object")
    simulate.add_argument("--per-run", metavar="OUT.csv", help="write each run's regrets")

    listing = commands.add_parser("list", help="list the learners and adversaries")
    listing.add_argument("--json", action="store_true", help="print one JSON object")
    return rigged


def _add_match(command: argparse.ArgumentParser) -> None:
    command.epilog = f"A SPEC is {SPEC_HELP}."
    command.add_argument("--learner", metavar="SPEC", default="exp3", help="default: exp3")
    implied = "default: what the adversary implies"
    command.add_argument("--arms", metavar="K", type=_count, help=implied)
    command.add_argument("--rounds", metavar="N", type=_count, help=implied)
    command.add_argument("--seed", metavar="S", type=_count, help="default: a fresh one")


def match_from(arguments: argparse.Namespace) -> Match:
    return set_up(
        arguments.learner,
        arguments.adversary,
        arms=arguments.arms,
        rounds=arguments.rounds,
        seed=arguments.seed,
    )
