"""The `taintguard` command. Each module in `commands` is a subcommand, loaded when called."""

import importlib
import pkgutil

import click

from taintguard.cli import commands
from taintguard.core.errors import TaintGuardError

EXIT_FOUND = 1
"""The command worked, and found a mismatch, a problem or a stop."""
EXIT_ERROR = 2
"""The command could not do its work."""
EXIT_CANCELLED = 130
"""A person pressed Ctrl-C, or said no to a question."""

_LONGEST_SUMMARY = 200


class _Failure(click.ClickException):
    exit_code = EXIT_ERROR


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name.replace("_", "-") for m in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        # Click would cut the summary short, in place of wrapping it.
        command.short_help = command.get_short_help_str(limit=_LONGEST_SUMMARY)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TaintGuardError as error:
            raise _Failure(str(error)) from error
        except BrokenPipeError:
            raise  # Click ends quietly on this one.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise _Failure(f"{where}{error.strerror or error}.") from error
        except KeyboardInterrupt, click.Abort:
            click.echo("Cancelled.", err=True)
            ctx.exit(EXIT_CANCELLED)


@click.group("taintguard", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="taintguard")
def cli() -> None:
    """Stop a hijacked AI agent's tool calls, and leave its real work alone."""
