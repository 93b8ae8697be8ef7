"""The sentence for each event."""

from engine.fps import events
from engine.fps.cards import CAREFUL_AIM, DEFAULT, FACES, MEDI_KIT, ROGUE_SNIPER, SWEET_MOVE
from engine.fps.table import Attack, Side
from engine.game import Names
from engine.table import Event, Knowledge
from engine.words import counted, listed


def narrate(event: Event, names: Names, known: Knowledge) -> str | None:
    text = _cards(event, names, known) or _things(event, names) or _combat(event, names, known)
    # One card's name ends in dots of its own.
    return text and text.replace("....", "...")


def weapon_name(weapon: str) -> str:
    return "default weapon" if weapon == DEFAULT else weapon


def arithmetic(side: Side) -> str:
    """Such as "9 − 2 Rail Gun"."""
    base = "no card" if side.av is None else str(side.av)
    changes = (f"{'+' if by > 0 else '−'} {abs(by)} {source}" for by, source in side.modifiers)
    return " ".join((base, *changes))


def _cards(event: Event, names: Names, known: Knowledge) -> str | None:
    match event:
        case events.Shuffled(size, opening):
            cards = f"deck of {size} cards is" if opening else f"discards ({size}) are"
            return f"The {cards} shuffled{'' if opening else ' into a new pile'}."
        case events.Rebuilt(returned):
            cards = f", with the {counted(returned, 'card')} left behind" if returned else ""
            return f"The pile is shuffled afresh{cards}."
        case events.GoesFirst(seat):
            return f"{names[seat]} goes first."
        case events.TurnBegan(seat, number):
            return f"Turn {number}: {names[seat]}."
        case events.TurnedUp(thing):
            return f"{thing} turns up in the centre."
        case events.Drew(seat, handles):
            seen = [known.faces[handle] for handle in handles if handle in known.faces]
            unseen = len(handles) - len(seen)
            rest = [counted(unseen, "unseen card" if seen else "card")] if unseen else []
            return f"{names[seat]} draws {listed(seen + rest)}."
        case events.NothingToDraw(seat):
            return f"There is nothing left for {names[seat]} to draw."
        case events.Spent(seat, cards, _, "played"):
            return f"{names[seat]} plays {cards[0]}."
        case events.Spent(seat, cards, _, "discarded"):
            return f"{names[seat]} discards {listed(cards)}."
        case events.ModPlayed(seat, card, _, displaced):
            instead = f" in place of {displaced}" if displaced else ""
            effect = FACES[card].text.replace(" all ", " all " if len(names) > 2 else " both ")
            return f"{names[seat]} plays the Mod {card}{instead}. {effect}."
        case events.Installed(seat, card):
            return f"{names[seat]} installs {card}."
        case events.MadeHardToReach(seat, thing):
            return f"{names[seat]} plays Hard to Reach: {thing} now costs 2 cards."
    return None


def _things(event: Event, names: Names) -> str | None:
    match event:
        case events.PickedUp(seat, thing, paid):
            return f"{names[seat]} picks up {thing}, paying {listed(paid)}."
        case events.Wielded(seat, weapon):
            return f"{names[seat]} wields the {weapon_name(weapon)}."
        case events.Armoured(seat, points):
            return f"{names[seat]} now has {points} armour."
        case events.HealthChanged(seat, source, before, after):
            if after == before:
                return f"The {MEDI_KIT} does nothing: {names[seat]} already has {after} health."
            verb = "lifts" if after > before else "fades, taking"
            return f"{source} {verb} {names[seat]} from {before} to {after} health."
        case events.Swept(thing):
            return f"Insta-Gib sweeps {thing} from the centre."
        case events.Lost(seat, thing, "worn out"):
            return f"{names[seat]}'s {thing} is used up."
        case events.Lost(seat, thing, "replaced" | "Insta-Gib" | "death" | "left"):
            return f"{names[seat]}'s {thing} is discarded."
        case events.Dropped(seat, weapon):
            return f"{names[seat]}'s {weapon} falls to the centre."
    return None


def _combat(event: Event, names: Names, known: Knowledge) -> str | None:
    match event:
        case events.Attacked(attack):
            return _attacked(attack, names, known)
        case events.Defended(seat, seal):
            return f"{names[seat]} defends with {_laid(seal, known)}."
        case events.Revealed(seat, card, _, av):
            value = "" if card.endswith(f" {av}") else f" ({av})"
            return f"{names[seat]} reveals {card}{value}."
        case events.Lagged(seat):
            return f"{names[seat]}'s card counts 1 less."
        case events.Judged(attack, hit):
            return _judged(attack, hit)
        case events.Damaged(seat, weapon, damage, absorbed, health, armour):
            soaked = f", {absorbed} of it to armour ({armour} left)" if absorbed else ""
            return (
                f"{names[seat]} takes {damage} from the {weapon_name(weapon)}{soaked}: "
                f"health {health + damage - absorbed} to {max(health, 0)}."
            )
        case events.Died(seat, scored, frags, killer):
            if not scored:
                return f"{names[seat]} dies. A kill by the sniper scores no frag."
            return f"{names[seat]} dies. {names[killer]} has {counted(frags, 'frag')}."
        case events.Respawned(seat):
            return f"{names[seat]} respawns."
        case events.Left(seat, removed):
            return f"{names[seat]} {'is removed' if removed else 'resigns'}. The others play on."
        case events.Lapsed(seat):
            return f"{names[seat]}'s attack lapses."
        case events.Won(seat, by_resignation, loser):
            resigned = f"{names[loser]} resigns. " if by_resignation else ""
            return f"{resigned}{names[seat]} wins the match."
    return None


def _attacked(attack: Attack, names: Names, known: Knowledge) -> str:
    if attack.source == ROGUE_SNIPER:
        return f"The sniper fires a Rail Gun at {names[attack.defender]}."
    aim = " at +2" if attack.source == CAREFUL_AIM else ""
    if len(names) > 2:
        aim = f" at {names[attack.defender]}{aim and f',{aim}'}"
    return (
        f"{names[attack.attacker]} fires the {weapon_name(attack.weapon)}{aim}, "
        f"laying {_laid(attack.strike.seal, known)}."
    )


def _laid(seal: int | None, known: Knowledge) -> str:
    return "no card" if seal is None else f"{known.under(seal) or 'a card'} face down"


def _judged(attack: Attack, hit: bool) -> str:
    strike = arithmetic(attack.strike)
    strike = strike[0].upper() + strike[1:]
    if attack.guard.card == SWEET_MOVE:
        return f"{strike} against Sweet Move: miss."
    tie = " (a tie misses)" if attack.strike.value == attack.guard.value else ""
    return f"{strike} against {arithmetic(attack.guard)}: {'hit' if hit else 'miss'}{tie}."
