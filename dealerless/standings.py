"""A league as plain data, the same for the command line and the page."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from p2p.identity import fingerprint
from replays.standings import Entrant, League

RATINGS = (
    "A rating starts at 0 and is cautious, so it rises with play as well as with skill. "
    "Only a match with both winners and losers moves it."
)
_MARKS = {"bot": "a bot", "held": "a held seat", "removal": "a removal"}


def league_rows(league: League) -> list[dict[str, Any]]:
    """A row for each player, best first."""
    ranked = league.ranked()
    who = {each.key: {"name": each.name, "fingerprint": fingerprint(each.key)} for each in ranked}

    def row(entrant: Entrant) -> dict[str, Any]:
        return who[entrant.key] | {
            "played": entrant.played,
            "won": entrant.won,
            "rating": entrant.rating,
            "marks": dict.fromkeys(_MARKS, 0) | entrant.marks,
            "head_to_head": [who[key] | asdict(each) for key, each in entrant.met.items()],
            "yet_to_play": [who[each.key] for each in league.yet_to_play(entrant)],
        }

    return [row(each) for each in ranked]


def marks_in_words(marks: Mapping[str, int]) -> list[str]:
    return [f"{count} with {_MARKS[mark]}" for mark, count in marks.items() if count]
