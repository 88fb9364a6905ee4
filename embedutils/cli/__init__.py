"""The `embedutils` command. Each subcommand imports the library only when it runs."""

from typing import Any

import click

from embedutils import __version__
from embedutils.cli import course


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # The library words its errors for users, so a traceback would only hide the message.
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (ValueError, LookupError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, commands=[course.init, course.release])
@click.version_option(__version__, prog_name="embedutils")
def main() -> None:
    """Set up and run the word embeddings course."""
