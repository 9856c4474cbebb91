"""Commands that play."""

from pathlib import Path

import click

from tavern.cli import options


@click.command()
@options.story
@options.seed
@click.option("--name", metavar="TEXT", help="The barkeep's name.")
@click.option(
    "--save", type=options.FILE, metavar="FILE", help="Resume FILE, or start it if it is new."
)
@options.packs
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

    options.at_most_one(plain=plain, json=as_json)
    with playing.open_session(save, story, seed, name, packs) as session:
        playing.run(session, "json" if as_json else "plain" if plain else "screen")


COMMANDS = (play,)
