"""The `playgrade` command. Each subcommand is the function of its name in the module of its name."""

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from playgrade.cli.shared.exit_status import ExitStatus
from playgrade.errors import UsageError
from playgrade.report.terminal import Terminal

COMMANDS = (
    "grade",
    "review",
    "marks",
    "similar",
    "export",
    "check",
    "bundle",
    "replay",
    "new",
    "record",
    "cases",
    "verify",
    "schema",
    "doctor",
    "scratch",
)


class LazyGroup(click.Group):
    """Imports only the command that runs, so that a student's `check` starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"playgrade.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="playgrade", message="playgrade %(version)s")
def playgrade() -> None:
    """Grade interactive console programs by playing them.

    ASSIGNMENT is a name (./specs/NAME, else a built-in one) or the path of a folder with a rubric.toml.

    \b
    Exit status:
      0  done
      1  check or verify found a failure
      2  bad usage, rubric or source
      3  a check ended in an error
    """


def main() -> NoReturn:
    _fill_closed_streams()
    _restart_in_utf8()
    status = _run()
    gc.freeze()  # or Python would look through every object before it ends
    sys.exit(status)


def _fill_closed_streams() -> None:
    """Open the null device in place of any closed standard stream.

    A scheduler may start us with standard input closed. A pipe to a worker must not take its number.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _restart_in_utf8() -> None:
    """Start again in UTF-8 mode where the locale has another encoding, which could not spell every student's files."""
    if sys.getfilesystemencoding() == "utf-8" or sys.flags.utf8_mode:
        return
    environment = {**os.environ, "PYTHONUTF8": "1"}  # for the workers too
    if sys.getfilesystemencoding() != "ascii":  # the terminal does expect that encoding
        environment.setdefault("PYTHONIOENCODING", sys.getfilesystemencoding())
    os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)


def _run() -> int:
    try:
        return playgrade.main(prog_name="playgrade", standalone_mode=False) or ExitStatus.DONE
    except click.ClickException as error:
        error.show()
        return ExitStatus.USAGE
    except UsageError as error:
        _print_error(str(error))
        return ExitStatus.USAGE
    except OSError as error:
        _print_error(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        return ExitStatus.USAGE
    except (click.Abort, KeyboardInterrupt):
        Terminal.for_messages().line("Interrupted.")
        return ExitStatus.INTERRUPTED
    except Exception:
        # Python's own status would be 1, which a CI job takes for a student's failure.
        import traceback

        _print_error(f"playgrade broke, through no fault of the work being graded.\n{traceback.format_exc()}")
        return ExitStatus.ERROR


def _print_error(message: str) -> None:
    terminal = Terminal.for_messages()
    for line in f"Error: {message}".splitlines():
        terminal.line(line)
