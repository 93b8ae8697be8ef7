"""The 35 cards. Names and numbers are Alistair's; the wording is ours."""

from itertools import filterfalse
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.moves import Card

Kind = Literal["Game Thing", "Mod", "Real World Thing", "Action"]

SHOTGUN = "Shotgun"
CHAIN_GUN = "Chain Gun"
ROCKET_LAUNCHER = "Rocket Launcher"
RAIL_GUN = "Rail Gun"
BATTLE_ARMOUR = "Battle Armour"
COMBAT_ARMOUR = "Combat Armour"
ARMOUR_SHARD = "Armour Shard"
MEDI_KIT = "Medi-Kit"
MEGA_HEALTH = "Mega Health"
INSTA_GIB = "Insta-Gib"
POINT_RELEASE = "Point Release"
SHOTGUNS_SHOOT_FASTER = "Shotguns Shoot Faster"
J_FORCE = "J-Force 8 P6 4.7 Ghz"
CABLE_MODEM = "Cable Modem"
ROGUE_SNIPER = "Rogue Sniper"
SWEET_MOVE = "Sweet Move"
RIGHT_OUT = "Right Out in Front of Me..."
CAREFUL_AIM = "Careful Aim"
LAG = "Lag"
HARD_TO_REACH = "Hard to Reach"
DEFAULT = "default"
"""The weapon that everyone has. It is not a card."""

FULL_HEALTH = 10
HAND_SIZE = 5


class Face(NamedTuple):
    kind: Kind
    av: int
    text: str
    copies: int = 1


FACES: dict[Card, Face] = {
    SHOTGUN: Face("Game Thing", 0, "damage 2"),
    CHAIN_GUN: Face("Game Thing", 0, "damage 3, many attacks a turn"),
    ROCKET_LAUNCHER: Face("Game Thing", 0, "damage 10, attack card is shown"),
    RAIL_GUN: Face("Game Thing", 0, "damage 10, attack card −2"),
    BATTLE_ARMOUR: Face("Game Thing", 0, "10 armour"),
    COMBAT_ARMOUR: Face("Game Thing", 0, "5 armour"),
    ARMOUR_SHARD: Face("Game Thing", 0, "+2 armour"),
    MEDI_KIT: Face("Game Thing", 0, "heals 3, up to 10", copies=2),
    MEGA_HEALTH: Face("Game Thing", 0, "+10 health, fades 1 a turn"),
    INSTA_GIB: Face("Mod", 2, "Armour goes; all fire Rail Guns"),
    POINT_RELEASE: Face("Mod", 3, "Only displaces the last Mod"),
    SHOTGUNS_SHOOT_FASTER: Face("Mod", 1, "The Shotgun attacks many times a turn"),
    J_FORCE: Face("Real World Thing", 4, "Your attack and defence cards +1"),
    CABLE_MODEM: Face("Real World Thing", 8, "Lag cannot target your cards"),
    "Smooth Move": Face("Action", 8, ""),
    "Good Show": Face("Action", 10, ""),
    ROGUE_SNIPER: Face("Action", 6, "Extra attack at 8, damage 10, no frag"),
    SWEET_MOVE: Face("Action", 5, "As your defence: the attack misses"),
    RIGHT_OUT: Face("Action", 6, "After any dodge: hit them at once"),
    CAREFUL_AIM: Face("Action", 4, "Extra attack at +2"),
    LAG: Face("Action", 7, "Response: their card counts 1 less", copies=2),
    HARD_TO_REACH: Face("Action", 5, "A Thing in the centre costs 2 cards"),
    "Playing the Game 5": Face("Action", 5, ""),
    **{f"Playing the Game {av}": Face("Action", av, "", copies=2) for av in range(6, 11)},
}
RULES: dict[Card, str] = {
    SHOTGUN: "A weapon, damage 2.",
    CHAIN_GUN: "A weapon, damage 3, with Following Fire.",
    ROCKET_LAUNCHER: "A weapon, damage 10. The defender gets to see your attack card before "
    "choosing a defence.",
    RAIL_GUN: "A weapon, damage 10. Take 2 off your attack card.",
    BATTLE_ARMOUR: "Armour, 10 points.",
    COMBAT_ARMOUR: "Armour, 5 points.",
    ARMOUR_SHARD: "Adds 2 points to the armour that you have on, with no upper limit. It is then "
    "discarded. If you have none on, you wear the Shard itself as 2 points.",
    MEDI_KIT: "Gives back 3 health, up to 10, and is discarded. If you are above 10, it leaves you "
    "there.",
    MEGA_HEALTH: "Adds 10 health. It takes 1 back as each of your turns begins, and armour is no "
    "help. It is discarded once anything brings you to 10 or below.",
    INSTA_GIB: "Playing it discards all armour, in the centre as well as on the players, though "
    "any that turns up afterwards can be taken. While it lasts you all shoot with a Rail Gun, and "
    "nobody switches weapon or picks one up. You keep your own weapons, unused, for when it is "
    "gone.",
    POINT_RELEASE: "Does nothing but get rid of the Mod before it.",
    SHOTGUNS_SHOOT_FASTER: "Gives Following Fire to the Shotgun, in anyone's hands.",
    J_FORCE: "Add 1 to each card that you attack or defend with.",
    CABLE_MODEM: "Your cards are safe from Lag.",
    ROGUE_SNIPER: "A stranger shoots at an opponent with a Rail Gun, for damage 10, and they "
    "defend in the normal way. The shot has a value of 10, less 2 for the Rail Gun. Your J-Force "
    "adds nothing to it, but Lag works on it unless you have the Cable Modem. If it kills, nobody "
    "gets a frag.",
    SWEET_MOVE: "Defend with it, and the attack misses, whatever the values and whatever Lag does. "
    "It goes down hidden, as other defences do.",
    RIGHT_OUT: "After a dodge, by you or against you, your active weapon hits an opponent. No "
    "cards are put down and there is no defending. Their armour works, and a kill earns a frag.",
    CAREFUL_AIM: "Attack with 2 added. This comes on top of your usual attack, and takes an attack "
    "card of its own, or is worth just 2 without one.",
    LAG: "Once an attack's cards are turned over, take 1 off your opponent's card. Several can "
    "be played on one card.",
    HARD_TO_REACH: "Place it on a Game Thing that lies in the centre. That Thing's price is now "
    "two cards. When the Thing leaves the centre, this card is discarded. If it is on one of two "
    "copies, pay two cards for that one or one card for the other.",
}
"""The whole rule of each card that has an effect. A face's text is the short form."""

DECK = tuple(card for card, face in FACES.items() for _ in range(face.copies))
GAME_THINGS = frozenset(card for card, face in FACES.items() if face.kind == "Game Thing")
HOLDABLE = tuple(card for card in DECK if card not in GAME_THINGS)


class Weapon(Struct, frozen=True):
    damage: int
    following_fire: bool = False
    shows_card: bool = False
    aim: int = 0


WEAPONS = {
    DEFAULT: Weapon(1),
    SHOTGUN: Weapon(2),
    CHAIN_GUN: Weapon(3, following_fire=True),
    ROCKET_LAUNCHER: Weapon(10, shows_card=True),
    RAIL_GUN: Weapon(10, aim=-2),
}
ARMOUR = {BATTLE_ARMOUR: 10, COMBAT_ARMOUR: 5, ARMOUR_SHARD: 2}
HEALING = {MEDI_KIT: 3, MEGA_HEALTH: 10}


def split_things(cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The Game Things among some cards, and the rest, which can be held in a hand."""
    is_thing = GAME_THINGS.__contains__
    return tuple(filter(is_thing, cards)), tuple(filterfalse(is_thing, cards))
