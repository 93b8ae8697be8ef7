"""The set-up form: which options and seats go together, so that the page needs no rules."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from dealerless.web.actions import Details
from dealerless.web.manual import manual
from engine.game import Game
from engine.options import Setup, SetupError, Value, spelled
from engine.registry import current_games, find_game

MOST_CHOICES = 60
"""That the form lists for one option."""


class FormValues(Details):
    """A form as it stands. Options that the player has not touched are left out."""

    game: str
    hosting: bool = False
    seats: int | None = None
    options: dict[str, Value] = {}
    cards: str | None = None


def games_on_offer() -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "designer": game.designer,
            "players": game.players,
            "takesCards": type(game).check_cards is not Game.check_cards,
            "isFree": game.is_free,
            "manual": manual(game),
        }
        for game in current_games().values()
    ]


def chosen_options(game: Game[Any], setup: Setup) -> dict[str, Value]:
    """Without those that follow from the rest, so that they follow a new deck or seat count too."""
    chosen = dict(setup.options)
    for name in setup.options:
        others = {each: value for each, value in chosen.items() if each != name}
        with suppress(SetupError):
            if game.set_up(setup.seats, others, cards=setup.cards).options == setup.options:
                chosen = others
    return chosen


class GameForm:
    """The set-up that a form's values give. An option gives way to those before it."""

    def __init__(self, wanted: FormValues) -> None:
        self.game = game = find_game(wanted.game)
        self._wanted = wanted
        self._allowed: dict[str, list[Value]] = {}
        if wanted.cards is not None:
            game.check_cards(wanted.cards)
        given: dict[str, Value] = {}
        for option in game.options:
            values = option.values[:MOST_CHOICES]
            if option.name == "deck" and game.is_free and wanted.cards is not None:
                values = values[:1]
            allowed = [each for each in values if self._seats(given | {option.name: each})]
            self._allowed[option.name] = allowed
            if option.name in wanted.options:
                value = option.read(wanted.options[option.name])
                given |= {option.name: value} if value in allowed else {}
        self._choices = self._seats(given) or [max(game.seats[0], 1 + wanted.hosting)]
        most = wanted.seats or game.usual_seats(given)
        seats = max((each for each in self._choices if each <= most), default=self._choices[0])
        self.setup: Setup = game.set_up(seats, given, cards=wanted.cards)

    def as_data(self) -> dict[str, Any]:
        options = [
            {
                "name": option.name,
                "meaning": option.meaning,
                "value": self.setup.options.get(option.name, option.default),
                "values": [(each, option.labels.get(each, spelled(each))) for each in values],
            }
            for option in self.game.options
            if len(values := self._allowed[option.name]) > 1
        ]
        seats = {"seats": self.setup.seats, "seatChoices": self._choices}
        return seats | {"options": options, "presets": self._presets(), "reason": self._reason()}

    def _reason(self) -> str | None:
        """Why the card set has changed what the form would otherwise give, if it has."""
        wanted = self._wanted
        if wanted.cards is not None and not self.game.is_free:
            usual = GameForm(replace(wanted, cards=None)).setup
            try:
                self.game.set_up(usual.seats, usual.options, cards=wanted.cards)
            except SetupError as error:
                return f"{error} So the choices above were changed to fit."
        return None

    def _presets(self) -> dict[str, dict[str, Value]]:
        """Each sets only the options in which the two differ."""
        game, setup = self.game, self.setup
        balanced = game.balanced(setup)
        others = {name: value for name, value in setup.options.items() if name not in balanced}
        usual = {option.name: option.default for option in game.options}
        usual |= game.settle_options(setup.seats, others)
        designed = {name: usual[name] for name in balanced}
        return {"As designed": designed, "Balanced": balanced} if balanced else {}

    def _seats(self, options: Mapping[str, Value]) -> list[int]:
        def fits(seats: int) -> bool:
            try:
                self.game.set_up(seats, options, cards=self._wanted.cards)
            except SetupError:
                return False
            return True

        seats = self.game.seats if self.game.has_bots or self._wanted.hosting else [1]
        return [each for each in seats if each > self._wanted.hosting and fits(each)]
