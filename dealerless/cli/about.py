"""Commands that describe the games and the player: `games`, `rules` and `whoami`."""

import click

from dealerless.cli import options
from dealerless.output import emit, say
from dealerless.reports import rules_text
from dealerless.store.home import load_identity, open_store
from engine.options import spelled
from engine.registry import current_games, find_game
from p2p.identity import fingerprint


@click.command()
@options.as_json
def games(as_json: bool) -> None:
    """List the games, with their seats and options."""
    for game in current_games().values():
        if as_json:
            emit(
                name=game.name,
                title=game.title,
                designer=game.designer,
                rules=game.version,
                seats=list(game.seats),
                options={
                    each.name: {
                        "default": each.default,
                        "takes": each.allowed,
                        "help": each.meaning,
                    }
                    for each in game.options
                },
            )
            continue
        say(f"{game.name}: {game.title}, for {game.players}")
        say(f"  By {game.designer}.")
        for option in game.options:
            say(f"  --set {option.name}={spelled(option.default)} ({option.allowed})")
            say(f"      {option.meaning}")


@click.command()
@click.argument("game_name", metavar="GAME")
@options.as_json
def rules(game_name: str, as_json: bool) -> None:
    """Print a game's rules."""
    game = find_game(game_name)
    if as_json:
        emit(game=game.name, text=rules_text(game))
    else:
        print(rules_text(game), end="")


@click.command()
@click.option("--name", metavar="NAME", help="Change your name for good.")
@options.as_json
def whoami(name: str | None, as_json: bool) -> None:
    """Print your name and your key's fingerprint."""
    store = open_store()
    me = load_identity(store, name, keep_name=True)
    if as_json:
        emit(name=me.name, fingerprint=fingerprint(me.key), home=str(store.home))
    else:
        say(f"Name: {me.name}")
        say(f"Key:  {fingerprint(me.key)}")
        say(f"Data: {store.home}")
