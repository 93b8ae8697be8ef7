"""The checks that end a simulation, which are given the secret of every seat."""

from collections import Counter
from itertools import combinations
from types import SimpleNamespace

from dealerless.store.heroes import HeroStore
from p2p.fair.group import ORDER, secret_times
from p2p.fair.secret import MatchSecret
from p2p.match.entries import Entry, Removal
from p2p.match.referee import Referee
from p2p.match.seat_secrets import SeatSecrets
from p2p.wire import decode
from replays.audit import Verdict
from replays.career import Outcome, check_follows, read_chapter
from tests.engine.cases import CASES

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
        is_unsent = (one in gone and _is_unsent(*chains)) or (
            two in gone and _is_unsent(*reversed(chains))
        )
        require(_agree(*chains) or is_unsent, f"The logs of {one.name} and {two.name} diverge.")
    whole = {each.log(match) for each in people if each.audit(match).verdict is Verdict.COMPLETE}
    require(len(whole) <= 1, "Two complete logs differ.")


def check_resignations(history, gone, require):
    for person in (each for each in history.copies if each in history.resigners - set(gone)):
        table = person.audit(history.agreement.match).referee.table
        stands = table.over or history.agreement.seat_of(person.me.key) in table.gone
        require(stands, f"{person.name} took back a resignation.")


def _agree(one, two):
    """One is the start of the other, unless they part where a seat was removed."""
    at = next((at for at, (a, b) in enumerate(zip(one, two, strict=False)) if a != b), None)
    return at is None or _is_stray(one[at:], two[at]) or _is_stray(two[at:], one[at])


def _is_unsent(chain, rival):
    """A host entered a removal, and died for good before anyone heard of it."""
    branch = [decode(each.body, Entry) for each in chain if each not in rival]
    is_alone = len({entry.seat for entry in branch}) == 1
    return is_alone and isinstance(branch[0].steps[0], Removal)


def _is_stray(branch, rival):
    first = decode(rival.body, Entry).steps[0]
    signers = {decode(each.body, Entry).seat for each in branch}
    return isinstance(first, Removal) and signers <= set(first.seats)


def check_cards(history, require):
    """Each screen knew only its own and public cards, and no card was lost or doubled."""
    agreement, seeds = history.agreement, history.seeds
    entries = max((copy.entries for copy in history.copies.values()), key=len)
    referee = Referee(agreement)
    dealer = referee.dealer
    holders = {n: SeatSecrets(dealer, agreement.match, n, seed, True) for n, seed in seeds.items()}
    knowable = {}
    for length, signed in enumerate(entries, 1):
        referee.receive(signed)
        for seat, holder in holders.items():
            holder.look()
            for handle, face in (holder.known.faces | dealer.face_up).items():
                knowable.setdefault((seat, handle), (face, length))
    for person, copy in history.copies.items():
        seat = agreement.seat_of(person.me.key)
        for handle, (face, length) in copy.faces.items():
            if length <= len(entries) and copy.entries[length - 1] == entries[length - 1]:
                true_face, since = knowable.get((seat, handle), (None, 0))
                require(face == true_face and since <= length, f"{person.name} saw a hidden card.")
    if referee.verified.plays and not dealer.unshared and dealer.due is None:
        _check_census(referee, holders, seeds, require)


def _check_census(referee, holders, seeds, require):
    agreement, table = referee.agreement, referee.table.copy()
    keys = {seat: MatchSecret(seed, agreement.match).deck_key for seat, seed in seeds.items()}
    hidden = {}
    for name, pile in referee.dealer.piles._piles.items():
        key = keys[pile.owner] if pile.owner else sum(keys.values()) % ORDER
        hidden[name] = [pile.names[c2 - secret_times(key, c1)] for c1, c2 in pile.deck]
    known = {seat: holder.known for seat, holder in holders.items()}
    for each in known.values():
        each.faces |= referee.dealer.face_up
    table.news = referee.news
    adapter = _ADAPTERS[agreement.game.name]
    found = Counter(adapter.census(table, SimpleNamespace(_hidden=hidden, known=known)))
    cards = Counter(adapter.all_cards(agreement.setup))
    require(found == cards, f"Cards were lost, {cards - found}, or doubled, {found - cards}.")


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
