"""The `tabard` command. Each subcommand imports only what it needs."""

import argparse
import gc
import glob
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabard import __version__

if TYPE_CHECKING:
    from tabard.answers import Answer

_BAD_INPUT = 2
_INTERRUPTED = 130


def _print(answer: "Answer", arguments: argparse.Namespace) -> None:
    print(json.dumps(answer.data, indent=2) if arguments.json else answer.text)


def _tell(message: str) -> None:
    print(f"tabard: {message}", file=sys.stderr)


def _warn(message: str) -> None:
    _tell(f"warning: {message}")


def _expanded(paths: Iterable[Path]) -> list[Path]:
    """Windows' shells leave `*.tabard` to the program."""
    files: list[Path] = []
    for path in paths:
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
        files += [Path(match) for match in matches] or [path]
    return files


def _show(arguments: argparse.Namespace) -> None:
    from tabard import answers

    _print(answers.show(arguments.file), arguments)


def _pdf(arguments: argparse.Namespace) -> None:
    from tabard import answers

    answers.pdf(
        _expanded(arguments.files),
        arguments.output,
        paper=arguments.paper,
        layout=arguments.layout,
        blank=arguments.blank,
        sections=dict.fromkeys(arguments.with_, True) | dict.fromkeys(arguments.without, False),
        everything=arguments.everything,
        explain=arguments.explain,
        journal=arguments.journal,
        rested=arguments.rested,
        colour=not arguments.black,
        warn=_warn,
    )


def _odds(arguments: argparse.Namespace) -> None:
    from tabard import answers

    _print(answers.odds(" ".join(arguments.dice), arguments.at_least), arguments)


def _forecast(arguments: argparse.Namespace) -> None:
    from tabard import answers

    answer = answers.forecast(
        arguments.encounter,
        arguments.fights,
        arguments.seed,
        margin=arguments.margin,
        then=arguments.then,
        workers=arguments.workers,
        warn=_tell,
    )
    _print(answer, arguments)


def _balance(arguments: argparse.Namespace) -> None:
    from tabard import answers

    answer = answers.balance(
        arguments.encounter,
        arguments.vary,
        arguments.win,
        arguments.seed,
        workers=arguments.workers,
        warn=_tell,
    )
    _print(answer, arguments)


def _library(arguments: argparse.Namespace) -> None:
    from tabard import answers

    _print(answers.library(arguments.system, arguments.kind, warn=_warn), arguments)


def _import(arguments: argparse.Namespace) -> None:
    from tabard.rules import registry
    from tabard.storage.importing.files import import_file
    from tabard.storage.user_packs import whole_library

    system = registry.system(arguments.system)
    for written in import_file(
        arguments.file,
        system,
        whole_library(system.key, _warn),
        arguments.output,
        kind=arguments.kind,
        encoding=arguments.encoding,
        pages=arguments.pages,
    ):
        print(f"{written.path}: {written.content}")
        for warning in written.warnings:
            _warn(f"{written.path.name}: {warning}")


def _commands() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="tabard",
        description="A character and encounter editor. `tabard [FILE...]` opens the application.",
    )
    parser.add_argument("--version", action="version", version=f"Tabard {__version__}")
    commands = parser.add_subparsers(title="commands", required=True)

    show = commands.add_parser("show", help="print a sheet's values and problems")
    show.add_argument("file", type=Path)
    show.set_defaults(run=_show)

    pdf = commands.add_parser("pdf", help="print documents to one PDF")
    pdf.add_argument("files", type=Path, nargs="*", metavar="file")
    pdf.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    pdf.add_argument("--paper", choices=("a4", "letter"), type=str.lower, help="default: by locale")
    pdf.add_argument("--layout", choices=("sheet", "cards", "spells", "party"), default="sheet")
    for flag, name, what, text in (
        ("--blank", "blank", "SYSTEM", "print a blank sheet instead of files"),
        ("--with", "with_", "SECTION", "add a section"),
        ("--without", "without", "SECTION", "leave a section out"),
    ):
        pdf.add_argument(flag, dest=name, metavar=what, action="append", default=[], help=text)
    pdf.add_argument("--everything", action="store_true", help="print the bookkeeping too")
    pdf.add_argument("--explain", action="store_true", help="add how each number is made")
    pdf.add_argument("--journal", action="store_true", help="print a character's journal too")
    pdf.add_argument("--rested", action="store_true", help="print unhurt, with all uses back")
    pdf.add_argument("--black", action="store_true", help="use no colour")
    pdf.set_defaults(run=_pdf)

    odds = commands.add_parser("odds", help="print the exact chance of a roll")
    odds.add_argument("dice", nargs="+", help="such as 2d6+4, d10!-d10!, 4d6kh1 or step 12")
    odds.add_argument("--at-least", type=int, required=True, metavar="N")
    odds.set_defaults(run=_odds)

    forecast = commands.add_parser("forecast", help="play an encounter many times")
    forecast.add_argument("encounter", type=Path)
    forecast.add_argument("--fights", type=int, metavar="N", help="default: 10000")
    forecast.add_argument("--margin", type=float, metavar="M", help="stop at it, such as 0.01")
    forecast.add_argument(
        "--then", type=Path, action="append", default=[], metavar="ENCOUNTER", help="go on to this"
    )
    forecast.set_defaults(run=_forecast)

    balance = commands.add_parser("balance", help="find how many of a foe the party can take")
    balance.add_argument("encounter", type=Path)
    balance.add_argument("--vary", required=True, metavar="NAME", help="the member to count")
    balance.add_argument("--win", type=float, required=True, metavar="P", help="such as 0.75")
    balance.set_defaults(run=_balance)

    importing = commands.add_parser("import", help="turn stat blocks, a PDF or a table into files")
    importing.add_argument("file", type=Path)
    importing.add_argument("--system", required=True, help="the game that the file is for")
    importing.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    importing.add_argument("--kind", help="of a table's entries; default: told by its headers")
    importing.add_argument("--encoding", metavar="NAME", help="such as cp1250; default: detected")
    importing.add_argument("--pages", default="", help="of a PDF, such as 12-20,31; default: all")
    importing.set_defaults(run=_import)

    library = commands.add_parser("library", help="list a game's library, with your own packs")
    library.add_argument("--system", required=True, help="the game")
    library.add_argument("--kind", help="such as creature, spell or gear; default: all")
    library.set_defaults(run=_library)

    for command in (forecast, balance):
        command.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
        command.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    for command in (show, odds, forecast, balance, library):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser, list(commands.choices)


def _are_files(words: Sequence[str]) -> bool:
    """A mistyped command must not open a window, for which a script would wait for ever."""
    if not words:
        return True
    first = Path(words[0])
    if any(word.startswith("-") for word in words):
        return False
    if first.suffix or len(first.parts) > 1:
        return True
    _, names = _commands()
    return words[0] not in names and os.path.lexists(first)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if _are_files(words):
        from tabard.storage.handover import Inbox
        from tabard.storage.home import home_folder

        gc.disable()  # Loading makes little garbage, and ui/toolkit/garbage.py takes over.
        files, inbox = _expanded(map(Path, words)), Inbox(home_folder())
        if inbox.hand_over(files):
            return 0
        # Or pydantic would read every installed package's metadata in search of plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
        from tabard.ui.app import run

        return run(files, inbox)

    parser, _ = _commands()
    try:
        return _run(parser.parse_args(words))
    except KeyboardInterrupt:
        _tell("interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: argparse.Namespace) -> int:
    from tabard.rules.errors import TabardError

    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe or a file would get the local code page.
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        arguments.run(arguments)
    except TabardError as error:
        _tell(str(error))
        return _BAD_INPUT
    print(end="", flush=True)
    return 0
