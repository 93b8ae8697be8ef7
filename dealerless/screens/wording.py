"""The room, and what holds a match up, in words that suit any screen."""

from collections.abc import Collection, Iterator

from dealerless.games.display import display_for
from dealerless.output import printable
from dealerless.reports import players_of
from dealerless.screens.base import RoomView, Seating
from engine.free.game import deck_of
from engine.options import spelled
from engine.words import counted, listed
from p2p.advice import Abandon, Advice, Notice
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.room.outputs import MatchStatus
from p2p.room.state import MatchTerms, Phase, Presence


def explain_status(status: MatchStatus, seating: Seating) -> Advice:
    """Empty if nothing holds the match up."""
    names, seat, header = seating.names, seating.seat, seating.agreement.header
    parts: list[Notice] = ["You have resigned."] * status.is_resigning
    if status.host_stopped:
        parts.append("The host has stopped this match, with no result.")
    elif status.host_left:
        parts.append("The host has left. Waiting in case they come back…")
    elif status.no_host:
        parts.append("There is no connection to the host. Trying again…")
    if left := [names[each] for each in status.left]:
        parts.append(f"{listed(left)} {'has' if len(left) == 1 else 'have'} left the match.")
    if away := [names[each] for each in status.away]:
        verb = "is" if len(away) == 1 else "are"
        parts.append(f"{listed(away)} {verb} not connected. Waiting for them to come back…")
    if status.is_forked:
        parts.append(
            "Your log and the host's went different ways when a player was removed, so you cannot "
            "play on with them. If they remove you, their log takes the place of yours."
        )
    if status.catching_up and not parts:
        parts.append("Catching up with the other players…")
    if status.overdue:
        whose = "Your" if status.overdue == seat else f"{names[status.overdue]}'s"
        parts.append(f"{whose} time for this move has run out.")
    if status.can_claim:
        parts.append("Your win is already certain, so you need not wait. You can claim it now.")
    if status.unwanted:
        unwanted = listed(names[each] for each in status.unwanted)
        parts.append(f"Your vote is in. If all agree, play goes on without {unwanted}.")
    if voted := [names[each] for each in status.voted if each in names and each != seat]:
        parts.append(f"{listed(voted)} would play on without them.")
    parts.append(status.trouble)
    if status.trouble and status.can_abandon and seating.is_underway and len(header.seats) > 2:
        parts.append(
            Advice(
                "If you were away for long, the others have probably finished without you. To be "
                "done with the match, and free any hero that is in it:",
                Abandon(seating.agreement.match.hex()),
            )
        )
    return Advice(*parts)


def describe_holders(agreement: Agreement) -> list[str]:
    """Which seats of a network match a bot plays, and whose program can read their cards."""
    header, players = agreement.header, players_of(agreement)
    names = {header.host.key: header.host.name} | {seat.key: seat.name for seat in header.seats}
    sentences = []
    for number, seat in enumerate(() if header.local else header.seats, 1):
        if seat.bot:
            sentences.append(f"Seat {number}, {players[number]}, is played by the bot {seat.bot}.")
        if seat.held_by:
            holder = names.get(seat.held_by, fingerprint(seat.held_by))
            sentences.append(f"The program of {holder} holds seat {number}, and so its cards.")
    return sentences


def describe_terms(terms: MatchTerms) -> str:
    """Such as "First-Person Shooter for 2, with frags=3 and 60 seconds a move"."""
    game, _ = terms.set_up()
    usual = game.settle_options(terms.seats, {})  # it can depend on the seats
    details = [
        f"{each.name}={spelled(terms.options[each.name])}"
        for each in game.options
        if each.name in terms.options
        and not terms.options[each.name] == each.default == usual.get(each.name)
    ]
    details += describe_cards(terms)
    details += [f"{counted(terms.clock, 'second')} a move"] if terms.clock else []
    return f"{game.title} for {terms.seats}" + (f", with {listed(details)}" if details else "")


def describe_cards(terms: MatchTerms) -> list[str]:
    """The host's own cards, if there are any."""
    game, setup = terms.set_up()
    if terms.cards is None or not game.is_free:
        return ["the host's own card set"] * (terms.cards is not None)
    deck = deck_of(setup)
    return [f"{printable(deck.title[:40]) or 'a deck'} ({counted(deck.total, 'card')})"]


def describe_score(view: RoomView) -> str:
    """Such as "Ann won 2 of 3; Bob won 1 of 3", best first."""
    scores = sorted(view.state.scores, key=lambda each: (-each.won, each.played))
    return "; ".join(f"{view.name_of(it.key)} won {it.won} of {it.played}" for it in scores)


class StatusNews:
    """What holds a match up, for a screen that is told in lines. Each change is told once."""

    def __init__(self) -> None:
        self._told = ""
        self._missed: set[int | None] = set()
        """The seats that have been missing since play last went on. The host is None."""

    def take(self, status: MatchStatus, text: str, gone: Collection[int]) -> str:
        """What to say, if anything. `gone` has the seats that are out of the game."""
        told, self._told = self._told, text
        self._missed |= {*status.away, *status.left, *[None] * status.no_host}
        if text:
            return text * (text != told)
        missed, self._missed = self._missed, set()
        return "Everyone is here." * (bool(missed) and missed.isdisjoint(gone))


def room_news(old: RoomView | None, new: RoomView) -> Iterator[str]:
    """What has changed, for a screen that is told in lines and cannot redraw the room."""
    if new.is_local:
        return
    state, was = new.state, old.state if old else None
    if was is None and new.me is None:
        yield "You are a spectator."
    if old and old.is_connected != new.is_connected and not state.attendance:
        yield "You are back in the room." if new.is_connected else "The host is out of reach…"
    is_changed = state.terms != was.terms if was else state.phase is not Phase.PLAYING
    if is_changed:
        yield f"Next: {describe_terms(state.terms)}."
    if old:
        yield from news_of_people(old, new)
    seated = [each.key for each in state.seated]
    is_reseated = was is None or seated != [each.key for each in was.seated]
    if (is_reseated or is_changed) and state.phase is not Phase.PLAYING:
        free = state.terms.seats - len(seated)
        waiting = (
            f" Waiting for {free} more." if free > 0 and state.phase is Phase.GATHERING else ""
        )
        game, setup = state.terms.set_up()
        roles = {each.key: display_for(game).role(setup, each.seat or 0) for each in state.seated}
        names = [new.name_of(key) + (role and f" ({role})") for key, role in roles.items()]
        yield f"At the table: {listed(names or ['nobody'])}.{waiting}"
    if new.is_host and state.spectators != (was.spectators if was else ()):
        watching = [f"{each.name} ({fingerprint(each.key)})" for each in state.spectators]
        yield f"Watching: {listed(watching or ['nobody'])}."


def news_of_people(old: RoomView, new: RoomView) -> Iterator[str]:
    """A match's own status tells of its players."""
    is_playing = new.state.phase is Phase.PLAYING
    for was in old.state.people:
        if not new.state.person(was.key) and was.presence is not Presence.LEFT:
            gone = "has left" if was.presence is Presence.HERE else "has not come back"
            yield f"{old.name_of(was.key)} {gone}."
    for person in new.state.people:
        before, name = old.state.person(person.key), new.name_of(person.key)
        if before is None and person.held_by and not person.bot:
            holder = new.name_of(person.held_by)
            yield f"{name} has joined from a browser. {holder}'s program holds their cards."
        elif before is None:
            yield f"{name} has joined."
        elif before.is_muted != person.is_muted:
            yield f"The host has {'muted' if person.is_muted else 'unmuted'} {name}."
        elif before.presence != person.presence and not is_playing:
            yield f"{name} {'is back' if person.presence is Presence.HERE else 'is cut off'}."
        elif person.is_ready > before.is_ready and new.state.phase is Phase.BETWEEN:
            yield from [f"{name} is ready."] * (not person.bot and person.key != new.key)
