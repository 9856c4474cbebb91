"""The command line: its flags, and how errors reach the user."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from tavern import __version__

_FILE = click.Path(path_type=Path, readable=False)

_story = click.option("--story", metavar="ID", help="The story to play.  [default: sandbox]")
_seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same town.")
_packs = click.option(
    "--pack",
    "packs",
    type=_FILE,
    metavar="DIR",
    multiple=True,
    help="A folder with content/, grammars/ or both, to lay over the built-in ones.",
)


class _Tavern(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input ends with a message and status 1, never a traceback."""
        if sys.stdout is None:
            raise click.ClickException(
                "Standard output is closed. Send it to a terminal or a file."
            )
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            result = super().invoke(ctx)
            # Left until Python exits, a failure to write would be beyond catching.
            sys.stdout.flush()
            return result
        except BrokenPipeError:
            raise  # The reader has had enough, and click ends quietly.
        except OSError as error:
            sys.stdout = None  # Or Python would try what is unwritten again as it exits.
            raise click.ClickException(
                f"Cannot read or write: {error}. Check where input and output are sent."
            ) from error
        except Exception as error:
            from tavern.game.setup import SetupError
            from tavern.packs.errors import PackError
            from tavern.saves.errors import SaveError

            if isinstance(error, PackError | SaveError | SetupError):
                raise click.ClickException(str(error)) from error
            raise


def _at_most_one(**flags: bool) -> None:
    given = [f"--{name}" for name, on in flags.items() if on]
    if len(given) > 1:
        raise click.UsageError(f"{' and '.join(given)} cannot be used together. Choose one.")


@click.group(
    cls=_Tavern,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Hearsay")
@click.pass_context
def tavern(ctx: click.Context) -> None:
    """Hearsay: keep a tavern, listen to the town, and change tomorrow by talking.

    With no command, opens the title screen.
    """
    if ctx.invoked_subcommand is None:
        from tavern.cli.playing import title

        title()


@tavern.command()
@_story
@_seed
@click.option("--name", metavar="TEXT", help="The barkeep's name.")
@click.option("--save", type=_FILE, metavar="FILE", help="Resume FILE, or start it if it is new.")
@_packs
@click.option("--plain", is_flag=True, help="Numbered menus, for screen readers and pipes.")
@click.option("--json", "as_json", is_flag=True, help="One JSON frame a line, for programs.")
def play(
    story: str | None,
    seed: int | None,
    name: str | None,
    save: Path | None,
    packs: tuple[Path, ...],
    plain: bool,
    as_json: bool,
) -> None:
    """Start or resume a game. Every move is saved as it is made."""
    from tavern.cli import playing

    _at_most_one(plain=plain, json=as_json)
    with playing.open_session(save, story, seed, name, packs) as session:
        playing.run(session, "json" if as_json else "plain" if plain else "screen")


@tavern.command()
def saves() -> None:
    """List saved games."""
    from tavern.cli.reading import list_saves

    list_saves()


@tavern.command()
@click.argument("file", type=_FILE)
@click.option("--plain", is_flag=True, help="What was said, as text.  [default]")
@click.option("--json", "as_json", is_flag=True, help="What was said, one turn a line.")
@click.option("--events", is_flag=True, help="What really happened and why, as JSON. Spoilers.")
def replay(file: Path, plain: bool, as_json: bool, events: bool) -> None:
    """Read a saved game back."""
    from tavern.cli import reading

    _at_most_one(plain=plain, json=as_json, events=events)
    reading.replay(file, "events" if events else "json" if as_json else "plain")


@tavern.command()
@_story
@_seed
@_packs
@click.option("--days", type=click.IntRange(min=1), metavar="N", required=True, help="How long.")
@click.option("--json", "as_json", is_flag=True, help="Every event as JSON, one a line.")
@click.option("--quiet", is_flag=True, help="Only the closing summary.")
def sim(
    story: str | None,
    seed: int | None,
    packs: tuple[Path, ...],
    days: int,
    as_json: bool,
    quiet: bool,
) -> None:
    """Run the town with no player."""
    from tavern.cli.playing import new_setup
    from tavern.cli.simulating import simulate

    setup = new_setup(story, seed, None, packs)
    if seed is None and not quiet:
        click.echo(f"Seed {setup.seed}.", err=True)
    simulate(setup, days, "quiet" if quiet else "json" if as_json else "plain")


@tavern.command()
@click.option("--graph", type=_FILE, metavar="FILE", help="An edge list or GraphML, undirected.")
@click.option("--story", metavar="ID", help="A story's town, linked where routines meet.")
@click.option("--start", metavar="NODE", required=True, help="Who knows first.")
@click.option(
    "--p",
    "odds",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="The chance that a telling passes.  [default: 1, or in a town each pair's rapport]",
)
@click.option("--runs", type=click.IntRange(min=1), metavar="N", required=True, help="How often.")
@click.option("--seed", type=int, metavar="N", default=0, help="The same seed gives the same runs.")
@_packs
@click.option("--json", "as_json", is_flag=True, help="The figures as one line of JSON.")
def spread(
    graph: Path | None,
    story: str | None,
    start: str,
    odds: float | None,
    runs: int,
    seed: int,
    packs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Count the rounds of gossip until everyone knows."""
    from tavern.cli.playing import new_setup
    from tavern.cli.spreading import measure

    if graph is None and story is None:
        raise click.UsageError("Say where the news is to spread, with --graph or --story.")
    _at_most_one(graph=graph is not None, story=story is not None)
    _at_most_one(graph=graph is not None, pack=bool(packs))
    measure(graph or new_setup(story, seed, None, packs), start, odds, runs, seed, as_json)
