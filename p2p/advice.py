"""What happened and what to do about it, kept as a value so that each screen can word it.

A remedy that reads the same on every screen is an ordinary sentence. One that needs a flag or a
command in a terminal, and a button or a field in the page, is a `Remedy`.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, assert_never


class _Wording(NamedTuple):
    command_line: str
    page: str


@dataclass(frozen=True)
class Resume:
    """Go on with a saved match, given by its id in hex if that is known."""

    match: str = ""


@dataclass(frozen=True)
class Abandon:
    """Close a saved match for good, given by its id in hex."""

    match: str


class Fix(Enum):
    """The remedies that are the same whatever the match."""

    WATCH = _Wording(
        '"dealerless watch" takes the same invite.',
        "The lobby's Watch button takes the same invite.",
    )
    SECOND_DATA_FOLDER = _Wording(
        "To play from two windows on one machine, set DEALERLESS_HOME to another folder in one "
        "of them.",
        "To play from two windows on one machine, start a second Dealerless with DEALERLESS_HOME "
        "set to another folder.",
    )
    TAKE_OVER_HOSTING = _Wording(
        'To go on without the host, all quit: one runs "dealerless resume --host", and the rest '
        '"dealerless resume --join INVITE".',
        'To go on without the host, one of you chooses "Host it myself" under "More…" in the '
        "lobby, and sends the others the new invite.",
    )
    HOST_NEW_ROOM = _Wording(
        'To play on, one of you runs "dealerless host GAME" and sends the others the new invite.',
        'To play on, one of you picks a game in the lobby, chooses "Host for friends", and sends '
        "the others the new invite.",
    )
    RESUME_AS_HOST = _Wording(
        "Add --host to take over hosting.", 'Choose "Host it myself" instead.'
    )
    WATCH_ONLY = _Wording('Use it with "dealerless watch".', "Use the lobby's Watch button.")
    PLAY_ALONE = _Wording('Alone, use "dealerless play".', 'Alone, choose "Play now".')
    REPAIR_HERO = _Wording(
        '"dealerless heroes repair NAME" puts it back.',
        '"Repair", under Heroes in the lobby, puts it back.',
    )
    RESTORE = _Wording(
        '"dealerless restore FILE" brings one back from a backup.',
        '"Restore a backup", under Heroes in the lobby, can bring one back.',
    )
    UNRETIRE_HERO = _Wording(
        '"dealerless heroes retire NAME --undo" reverses that.',
        '"Bring back", under Heroes in the lobby, reverses that.',
    )
    USE_RESTORE = _Wording(
        'For a backup, use "dealerless restore".', 'For a backup, choose "Restore a backup".'
    )
    USE_IMPORT = _Wording(
        'For one hero, use "dealerless heroes import".', 'For one hero, choose "Import a hero".'
    )
    RENAME_IMPORT = _Wording("Add --name.", "Give this one another name.")
    ALLOW_DAMAGED = _Wording(
        "Add --allow-damaged to restore the backup as it is.",
        'Tick "Allow damaged logs" to restore the backup as it is.',
    )
    REPLACE_IDENTITY = _Wording(
        "Add --replace-identity to use the backup's key.",
        'Tick "Use the backup\'s key" to do so all the same.',
    )
    ANY_PORT = _Wording("Try --port 0, which picks one.", 'Try 0 as the "Port", which picks one.')
    LISTEN_EVERYWHERE = _Wording(
        "Leave out --listen to use all of this machine's addresses.",
        'Leave "Listen on" empty to use all of this machine\'s addresses.',
    )
    USE_INTERNET = _Wording(
        "For them, host again with --internet.",
        'For them, host again with "Friends are on other networks" ticked.',
    )
    STOP_USING_INTERNET = _Wording(
        "This is remembered until you host with --no-internet.",
        'This is remembered until you untick "Friends are on other networks".',
    )
    TEST_INTERNET = _Wording(
        '"dealerless doctor --internet" tries them.', 'Tick "Try the relays too" to do so.'
    )
    MAP_PORT = _Wording(
        'For them, host again with --map-port, or run "dealerless doctor" to see what else would '
        "work.",
        'For them, host again with "Ask my router" ticked, or both join one VPN, such as '
        "Tailscale.",
    )
    CHOOSE_NAME_COLUMN = _Wording("Say which with --column name=HEADER.", 'Choose one for "Name".')
    CHOOSE_COPIES_COLUMN = _Wording(
        "Say which with --column copies=HEADER, or --column copies= for none.",
        'Choose one for "Copies", or none.',
    )
    # These end a sentence.
    HOST_NEARBY = _Wording(
        'run "dealerless host fps", and have them run "dealerless join".',
        'choose "Host for friends", and have them choose "Look for tables nearby".',
    )
    HOST_ON_INTERNET = _Wording(
        'run "dealerless host fps --internet" and send them the invite.',
        'host with "Friends are on other networks" ticked, and send them the invite.',
    )
    HOST_WITH_MAPPED_PORT = _Wording(
        'run "dealerless host fps --map-port" and send them the invite.',
        'host with "Ask my router" ticked, and send them the invite.',
    )
    FRIEND_USES_INTERNET = _Wording(
        "ask them to host again with --internet.",
        'ask them to host again with "Friends are on other networks" ticked.',
    )
    FRIEND_MAPS_PORT = _Wording(
        "ask them to host again with --map-port, which opens a way through their router.",
        'ask them to host again with "Ask my router" ticked, which opens a way through it.',
    )
    FRIEND_LISTENS_EVERYWHERE = _Wording(
        "a friend on another must host without --listen.",
        'a friend on another must host with "Listen on" left empty.',
    )


Remedy = Resume | Abandon | Fix


@dataclass(frozen=True, init=False)
class Advice:
    """Sentences and remedies, in the order in which to say them."""

    parts: tuple[str | Remedy, ...]

    def __init__(self, *parts: "str | Remedy | Advice") -> None:
        flat = (part.parts if isinstance(part, Advice) else (part,) for part in parts)
        object.__setattr__(self, "parts", tuple(each for part in flat for each in part if each))

    @property
    def sentences(self) -> str:
        """What happened, without the remedies, for telling someone who cannot apply them."""
        return " ".join(part for part in self.parts if isinstance(part, str))


Notice = str | Advice
"""What a screen can be told."""


class Problem(Exception):
    """An error that a player is meant to read. `str` words it for the command line."""

    def __init__(self, *parts: str | Remedy | Advice) -> None:
        super().__init__(*parts)
        self.advice = Advice(*parts)

    def __str__(self) -> str:
        return for_command_line(self.advice)


def for_command_line(notice: Notice) -> str:
    """The text for a terminal or a script, which names flags and commands."""
    return " ".join(_word(part).command_line for part in Advice(notice).parts)


def for_page(notice: Notice) -> str:
    """The text for the browser, which names buttons and fields."""
    return " ".join(_word(part).page for part in Advice(notice).parts)


def _word(part: str | Remedy) -> _Wording:
    match part:
        case str():
            return _Wording(part, part)
        case Fix():
            return part.value
        case Resume(match):
            command = f"dealerless resume {match[:8]}".strip()
            return _Wording(f'"{command}" goes on with it.', "Its Resume button goes on with it.")
        case Abandon(match):
            return _Wording(
                f'"dealerless resume {match[:8]} --abandon" closes it.',
                '"More…" beside it in the lobby closes it.',
            )
        case _:
            assert_never(part)
