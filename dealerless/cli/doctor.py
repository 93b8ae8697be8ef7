"""The `doctor` command, which tests the routes to this machine or to a friend's table."""

import textwrap

import click
from twisted.internet import reactor

from dealerless.cli import options
from dealerless.doctor import Report, check_machine, check_table
from dealerless.failures import BadUsage, Failure
from dealerless.output import emit, say
from dealerless.runtime import Runtime
from dealerless.store.home import open_store
from dealerless.store.preferences import load_preferences
from p2p.advice import for_command_line
from p2p.routes.invite import parse_target
from p2p.routes.iroh import parse_relay_urls
from p2p.routes.relay import parse_relay

_WIDTH = 79


@click.command()
@click.argument("words", nargs=-1, metavar="[INVITE]")
@click.option(
    "--internet/--no-internet",
    default=None,
    help="Contact iroh's public relays too, or not. By default, do as you last hosted.",
)
@options.internet_relays
@click.option("--relay", "typed_relay", metavar="HOST:PORT", help="Test this relay too.")
@options.as_json
def doctor(
    words: tuple[str, ...],
    internet: bool | None,
    internet_relays: tuple[str, ...],
    typed_relay: str | None,
    as_json: bool,
) -> None:
    """Say how friends can reach this machine, or try each address of an invite."""
    target = parse_target(" ".join(words)) if words else None
    relay = None if typed_relay is None else parse_relay(typed_relay)
    if target and (relay or internet_relays or internet is not None):
        raise BadUsage("Give a table or relays to test, not both. An invite names its own.")
    if internet_relays and internet is False:
        raise BadUsage("--internet-relay cannot go with --no-internet.")
    if not target and internet is None and not internet_relays:
        last = load_preferences(open_store())
        internet, internet_relays = last.internet, last.internet_relays if last.internet else ()
    iroh_relays = parse_relay_urls(internet_relays) if internet or internet_relays else None
    runtime = Runtime(reactor)

    async def command() -> None:
        if not as_json:
            say("Checking, which takes a few seconds…")
        report = await (
            check_table(runtime, target) if target else check_machine(runtime, relay, iroh_relays)
        )
        _show(report, as_json)
        if report.problem:
            raise Failure(report.problem)

    runtime.run(command)


def _show(report: Report, as_json: bool) -> None:
    steps = list(map(for_command_line, report.steps))
    if as_json:
        for name, title, found, detail in report.routes:
            emit(
                type="route", route=name, title=title, found=found, detail=for_command_line(detail)
            )
        for step in steps:
            emit(type="advice", text=step)
        return
    say()
    column = max(len(route.title) for route in report.routes)
    for _, title, found, detail in report.routes:
        _wrap(f"{title:{column}}  {'yes' if found else 'no':3}  ", for_command_line(detail))
    say()
    if steps:
        say("What to try next")
    for step in steps:
        _wrap("- ", step)


def _wrap(start: str, text: str) -> None:
    width = max(_WIDTH, len(start) + 40)
    for line in textwrap.wrap(
        text,
        width,
        break_on_hyphens=False,
        initial_indent=start,
        subsequent_indent=" " * len(start),
    ):
        say(line)
