"""The `tableside` command. The server and playtests are imported only when they are run."""

import io
import sys

import typer

from tableside.cli.odds import odds
from tableside.cli.playtest import playtest
from tableside.cli.roster import roster
from tableside.cli.rules import rules
from tableside.cli.serve import serve
from tableside.cli.sheet import cards, sheet
from tableside.cli.terminal import printable
from tableside.errors import BadInput

app = typer.Typer(
    help="A referee for tabletop wargames that knows your club's house rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, odds, playtest, rules, roster, sheet, cards):
    app.command()(command)


def main() -> None:
    """Run a command. Bad input is printed, and exits with status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may lack ″ or a player's script.
    try:
        app()
    except BadInput as error:
        print(printable(f"tableside: {error}"), file=sys.stderr)
        sys.exit(2)
