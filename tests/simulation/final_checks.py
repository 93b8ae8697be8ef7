"""The checks that end a simulation, which are given the secret of every seat."""

from collections import Counter
from itertools import combinations
from types import SimpleNamespace

from dealerless.store.heroes import HeroStore
from p2p.fair.elgamal import decrypt
from p2p.fair.group import ORDER, secret_times
from p2p.fair.secret import MatchSecret
from p2p.match.entries import Entry, Removal
from p2p.match.free_secrets import FreeSecrets
from p2p.match.referee import Referee
from p2p.match.seat_secrets import SeatSecrets
from p2p.wire import decode
from replays.audit import Verdict, compare
from replays.career import Outcome, check_follows, read_chapter
from tests.engine.cases import CASES
from tests.simulation.monitor import fork_of

_ADAPTERS = {case.name: case.adapter for case in CASES}


def check_agreement(history, gone, require):
    match = history.agreement.match
    people = [person for person in history.copies if person.log(match)]
    for person in people:
        found = person.audit(match)
        is_sound = found.verdict not in (Verdict.CHEATING, Verdict.CORRUPT)
        require(is_sound, f"{person.name}'s log is {found.verdict}. {found.reason}")
    for one, two in combinations(people, 2):
        chains = history.copies[one].entries, history.copies[two].entries
        if (at := fork_of(*chains)) is not None:
            logs = f"The logs of {one.name} and {two.name}"
            steps = (decode(chain[at].body, Entry).steps[0] for chain in chains)
            require(any(isinstance(it, Removal) for it in steps), f"{logs} fork at no removal.")
            blame = compare([each.audit(match).referee.chain for each in (one, two)])
            require(blame.culprit is None, f"{logs} blame an honest seat. {blame.reason}")
            is_gone = any(why_gone(history, each, gone) for each in (one, two))
            require(is_gone, f"{logs} differ, though both players came back.")
    whole = {each.log(match) for each in people if each.audit(match).verdict is Verdict.COMPLETE}
    require(len(whole) <= 1, "Two complete logs differ.")


def check_resignations(history, gone, require):
    for person in (each for each in history.copies if each in history.resigners - set(gone)):
        table = person.audit(history.agreement.match).referee.table
        stands = table.over or history.agreement.seat_of(person.me.key) in table.gone
        require(stands, f"{person.name} took back a resignation.")


def why_gone(history, person, gone):
    """Why this copy can never be brought into line, if it cannot."""
    match, seat = history.agreement.match, history.agreement.seat_of(person.me.key)
    found = person.audit(match)
    has_resigned = seat in found.referee.dealer.resigned
    reasons = {
        "its machine never came back": person in gone or person.is_replaced,
        "it only watched": not seat,
        "its player closed it": found.ending,
        "its player had left": has_resigned and not person.has_resume_state(match),
        "its hero played on": person in history.outgrown,
    }
    return next(filter(reasons.get, reasons), None)


def check_cards(history, require):
    """Each screen knew only its own and public cards, and no card was lost or doubled."""
    agreement, seeds = history.agreement, history.seeds
    entries = max((copy.entries for copy in history.copies.values()), key=len)
    referee = Referee(agreement)
    dealer = referee.dealer
    is_free = agreement.game.is_free
    holders = {
        n: FreeSecrets(dealer, n, seed)
        if is_free
        else SeatSecrets(dealer, agreement.match, n, seed, True)
        for n, seed in seeds.items()
    }
    knowable = {}

    def take_and_look(signer, step):
        """A seat may be dealt its cards and give them up within one entry."""
        Referee.take(referee, signer, step)
        table = dealer.match.table
        for seat, holder in holders.items():
            holder.look()
            faces = holder.known.faces | dealer.face_up
            for handle in faces.keys() & {*table.hand(seat), *dealer.seals} if is_free else faces:
                knowable.setdefault((seat, handle), (faces[handle], referee.position + 1))

    referee.take = take_and_look
    for signed in entries:
        referee.receive(signed)
    for person, copy in history.copies.items():
        seat = agreement.seat_of(person.me.key)
        for handle, (face, length) in copy.faces.items():
            if length <= len(entries) and copy.entries[length - 1] == entries[length - 1]:
                true_face, since = knowable.get((seat, handle), (None, 0))
                require(
                    face == true_face and since <= length,
                    f"{person.name} saw {face}, hidden as card {handle}, at entry {length}.",
                )
    if referee.verified.plays and not dealer.unshared and dealer.due is None:
        keys = {seat: MatchSecret(seed, agreement.match).deck_key for seat, seed in seeds.items()}
        found, cards = _free_census(referee, keys) if is_free else _census(referee, holders, keys)
        require(found == cards, f"Cards were lost, {cards - found}, or doubled, {found - cards}.")


def _free_census(referee, keys):
    """The cards that are on the table, and those that should be."""
    table, hidden = referee.table, referee.dealer.cards
    key = sum(keys[seat] for seat in hidden.keys) % ORDER
    faces = {handle: hidden.names.get(decrypt(key, card)) for handle, card in hidden.joint.items()}
    return Counter(faces.get(it.card, it.card) for _, it in table.layout.pieces()), Counter(
        [*table.faces()]
    )


def _census(referee, holders, keys):
    agreement, table = referee.agreement, referee.table.copy()
    hidden = {}
    for name, pile in referee.dealer.piles._piles.items():
        key = sum(keys[seat] for seat in pile.seats) % ORDER
        hidden[name] = [pile.names[c2 - secret_times(key, c1)] for c1, c2 in pile.deck]
    known = {seat: holder.known for seat, holder in holders.items()}
    for each in known.values():
        each.faces |= referee.dealer.face_up
    table.news = referee.news
    adapter = _ADAPTERS[agreement.game.name]
    found = Counter(adapter.census(table, SimpleNamespace(_hidden=hidden, known=known)))
    return found, Counter(adapter.all_cards(agreement.setup))


def check_heroes(person, histories, require):
    """Each hero is free, and its sheet took the outcome of each of its matches once."""
    heroes = HeroStore(person.store)
    saved, faults = heroes.survey()
    require(not faults, f"A hero of {person.name}'s is damaged: {faults}")
    for found in saved:
        with heroes.hold(found) as hero:
            require(hero.pending is None, f"{hero.name} is still locked in a match.")
        key, chapters = hero.identity.key, []
        for history in histories:
            agreement = history.agreement
            claims = (seat.hero for seat in agreement.header.seats if seat.hero)
            if person.log(agreement.match) and any(claim.key == key for claim in claims):
                chapter = read_chapter(person.audit(agreement.match), key)
                if chapters:
                    check_follows(chapter.claim, chapter.kind, chapters)
                require(chapter.outcome is not Outcome.OPEN, f"{hero.name} left a match open.")
                chapters.append(chapter)
        played = [chapter.agreement.match.hex() for chapter in chapters]
        known = {history.agreement.match.hex() for history in histories}
        listed = [match for match in hero.matches if match in known]
        require(listed == played, f"{hero.name} lists {listed}, but played {played}.")
        is_right = not chapters or hero.sheet == chapters[-1].sheet
        require(is_right, f"{hero.name}'s sheet is not what the logs give.")
