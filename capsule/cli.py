"""The cardcapsule command."""

import gc
import sys

from capsule.hangups import note_hangups

# Ahead of the imports, which take a good part of the first second.
if sys.argv[1:2] == ["serve"]:
    note_hangups()
    gc.disable()  # until the server has started, since a start makes next to no garbage

import os
from importlib import import_module
from typing import Any

import click

from capsule.commands.terminal import Fault
from capsule.files.problems import BadFile
from capsule.prerequisites import MissingPrerequisite, missing_module
from capsule.store.errors import BackupError, FolderError

DEBUG_VARIABLE = "CARDCAPSULE_DEBUG"

# Each is the click command of that name in the module of that name, imported only when it is used.
_SUBCOMMANDS = (
    "init",
    "check",
    "serve",
    "status",
    "moderator",
    "backup",
    "restore",
    "verify",
    "reindex",
    "replay",
    "export-archive",
    "arena",
)


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"capsule.commands.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever goes wrong, the operator gets a sentence."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except (BadFile, FolderError, BackupError, MissingPrerequisite) as error:
            raise Fault(error) from None
        except Exception as error:
            if os.environ.get(DEBUG_VARIABLE):
                raise
            if isinstance(error, ModuleNotFoundError):
                raise Fault(missing_module(error)) from None
            if isinstance(error, OSError) and error.strerror:
                raise Fault(f"{error.filename or 'The system refused'}: {error.strerror}.") from None
            raise Fault(
                f"Unexpected {type(error).__name__}: {error}. Set {DEBUG_VARIABLE}=1 to see where."
            ) from None


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardcapsule")
def main() -> None:
    """Card Capsule: a Gemini capsule of card games, to read about and to play.

    Commands exit 0 on success, 1 on a fault that they name, and 2 on wrong usage.
    """
