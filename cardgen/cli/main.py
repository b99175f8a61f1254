"""The `cardgen` command: find the subcommand, run it, print its outcome and choose the exit status."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from cardgen import __version__
from cardgen.cli.command import Outcome, tell
from cardgen.errors import InputError, Problem
from cardgen.yamlfile.words import quoted, suggestion
from engine import SetupError

COMMANDS = {
    "init": "write the standard deck as a start",
    "build": "make the cards, the sheets, the rulebook and the report",
    "check": "find what is wrong with a deck, exactly and at once",
    "verify": "test the rules against their cases and invariants",
    "simulate": "let bots play, and measure how fair the game is",
    "replay": "referee recorded games again, and draw them",
    "compare": "show what changed between two decks, on paper and in play",
    "balance": "search for a fairer deck",
    "export": "write files for print shops and Tabletop Simulator",
    "studio": "edit and play the deck in your browser",
}
_OK, _FAILED, _BAD_INPUT, _INTERRUPTED = 0, 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        ending = "" if message.endswith((".", "?")) else "."
        raise InputError(f"{self.prog}: {message}{ending} See `{self.prog} --help`.")


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardgen",
        description="Turn one YAML file into a pipe-laying card game that you can print.",
        epilog="Start with `cardgen init`, then `cardgen build`. Exit status: 0 all is well, "
        "1 a check or a case failed, 2 the input or the call is wrong.",
    )
    parser.add_argument("--version", action="version", version=f"cardgen {__version__}")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    chosen = next((word for word in arguments if not word.startswith("-")), None)
    if chosen is not None and chosen not in COMMANDS:
        parser.error(f"{quoted(chosen)} is not a command. {suggestion(chosen, COMMANDS)}")
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, formatter_class=argparse.RawDescriptionHelpFormatter)
        if name == chosen:  # importing the others would slow every start
            module = import_module(f"cardgen.cli.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.add_argument(
                "--json", action="store_true", default=argparse.SUPPRESS, help="print the result as one JSON object"
            )
            command.set_defaults(run=module.run)
    return parser


def _joined_to_their_flags(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--offset -1,2` for a flag."""
    joined: list[str] = []
    for word in arguments:
        if joined and re.fullmatch(r"--[a-z-]+", joined[-1]) and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _run(arguments: Sequence[str]) -> int:
    parser = _parser(arguments)
    args = parser.parse_args(_joined_to_their_flags(arguments))
    if not args.command:
        parser.print_help()
        return _OK
    outcome: Outcome = args.run(args)
    if printed := json.dumps(outcome.data, indent=1, default=str, allow_nan=False) if args.json else outcome.text:
        print(printed, flush=True)
    return _INTERRUPTED if outcome.stopped else _OK if outcome.ok else _FAILED


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name in any script must not crash a narrow console
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        tell("Stopped.")
        return _INTERRUPTED
    except BrokenPipeError:  # as in `cardgen check | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _OK
    except InputError as error:
        problems = error.problems
    except SetupError as error:
        problems = (Problem(str(error)),)
    except OSError as error:
        problems = (Problem(f"{error.strerror or error}.", error.filename),)
    for problem in problems:
        tell(problem)
    if "--json" in arguments:
        errors = [{"file": problem.path, "line": problem.line, "message": problem.message} for problem in problems]
        print(json.dumps({"ok": False, "errors": errors}, indent=1, default=str))
    return _BAD_INPUT
