"""The sentence for each event."""

from engine.cardhack.narration import narrate_common
from engine.cardhack.one import events
from engine.game import Names
from engine.table import Event, Knowledge
from engine.words import counted, listed


def narrate(event: Event, names: Names, known: Knowledge) -> str | None:
    # Many challenges have plural names, so no verb here has one as its subject.
    match event:
        case events.DrewUnseen(seat, handle) if handle in known.faces:
            return f"{names[seat]} draws {known.faces[handle]}."
        case events.Met(foe, number, length, flavour):
            weak, attacks = listed(foe.weaknesses, "or"), listed(foe.attacks, "or")
            intro = f"Challenge {number} of {length}: {foe.card}. {flavour}".strip()
            return f"{intro} ({foe.toughness} wounds, by {weak}. Attacks: {attacks}.)"
        case events.Spent(seat, card, _, how, keyword):
            return f"{names[seat]} {how} {card}{f' for {keyword}' if keyword else ''}."
        case events.Lent(seat, card, _, friend):
            return f"{names[seat]} hands {card} to {names[friend]}."
        case events.Wounded(foe, by, left):
            return f"{counted(by, 'wound')} to {foe}{f', {left} to go' if left else ''}."
        case events.Unharmed(foe):
            return f"It has no effect on {foe}."
        case events.Healed(seat, _, True):
            return f"{names[seat]} is back on their feet, with no hits!"
        case events.Healed(seat, hits):
            return f"{names[seat]} is healed, and now has {counted(hits, 'hit')}."
        case events.Blasted(roll):
            return f"The die shows {roll}.{' It backfires!' if roll == 1 else ''}"
        case events.Exposed(foe, keyword):
            return f"From now on, {keyword} wounds {foe}."
        case events.Stunned(foe, attacks):
            return f"{foe} will miss {counted(attacks, 'attack')}."
        case events.MissedAttack(foe):
            return f"No attack comes from {foe}."
        case events.Enraged(foe):
            return f"Three rounds without a wound enrage {foe}: no blocks or heals until one lands!"
        case events.Attacked(seat, foe, keyword):
            return f"{names[seat]} is attacked with {keyword}."
        case events.Beaten(foe):
            return f"The party beats {foe}!"
        case events.Rewarded(card, flavour):
            return f"{card} joins the rewards. {flavour}".strip()
    return narrate_common(event, names)
