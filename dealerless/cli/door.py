"""How a host's table is reached: its flags, which are None or empty if not given, and `doctor`."""

import click

from dealerless.cli.options import as_json, together

door_options = together(
    click.option("--port", type=click.IntRange(0, 65535), help="7373 by default; 0 picks one."),
    click.option("--listen", metavar="ADDRESS", help="Listen on this address only."),
    click.option(
        "--advertise",
        multiple=True,
        metavar="HOST:PORT",
        help="Put this address in the invite, in place of this machine's own.",
    ),
    click.option(
        "--open",
        "is_open",
        is_flag=True,
        default=None,
        help="Admit joins by address without asking.",
    ),
    click.option("--spectators/--no-spectators", default=None, help="Let people watch, or not."),
    click.option(
        "--announce/--no-announce",
        default=None,
        help="Show the table to others on your network, as by default, or not.",
    ),
    click.option(
        "--map-port/--no-map-port",
        default=None,
        help="Ask your router to let friends in from the internet, or not. It is remembered.",
    ),
    click.option(
        "--relay",
        metavar="HOST:PORT",
        help="A magic-wormhole-transit-relay, for friends who cannot reach you directly.",
    ),
)


@click.command()
@click.argument("target", nargs=-1, metavar="[INVITE]")
@click.option("--relay", metavar="HOST:PORT", help="Test this relay too.")
@as_json
def doctor(target: tuple[str, ...], relay: str | None, as_json: bool) -> None:
    """Say how friends can reach this machine, or try each address of an invite."""
    from dealerless.commands.doctor import diagnose

    diagnose(" ".join(target) if target else None, relay, as_json)


COMMANDS = [doctor]
