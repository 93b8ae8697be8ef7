"""The lobby's standings: of the player's own matches, or of logs that the page sends."""

from hashlib import sha256
from typing import Any

from dealerless.failures import Failure
from dealerless.standings import RATINGS, league_rows, marks_in_words
from dealerless.store.folder import Store
from dealerless.web.actions import Action, Details, taking
from engine.registry import current_games
from p2p.net.driver import Offload
from replays.standings import MISSING_LOGS, standings
from replays.summary import Summary

MAX_SENT = 20_000


class _Which(Details):
    logs: dict[str, str] | None = None
    """What `add-to-standings` gave for each file, by the file's name."""


class StandingsPage:
    def __init__(self, store: Store, offload: Offload) -> None:
        self._store = store
        self._sent: dict[str, Summary] = {}
        self.actions: dict[str, Action] = {
            "add-to-standings": lambda log: offload(lambda: self._add(log)),
            "standings": taking(_Which, lambda it: offload(lambda: self._standings(it.logs))),
        }

    def _add(self, log: bytes) -> str:
        name = sha256(log).hexdigest()[:32]
        if len(self._sent) >= MAX_SENT and name not in self._sent:
            raise Failure(f"The page can count at most {MAX_SENT:,} logs.")
        self._sent[name] = self._store.summaries.of(log)
        return name

    def _standings(self, sent: dict[str, str] | None) -> dict[str, Any]:
        if sent is None:
            logs = {it.short_id: it.summary for it in self._store.saved_matches()}
        elif self._sent.keys() >= set(sent.values()):
            logs = {file: self._sent[name] for file, name in sent.items()}
            self._store.summaries.save()
        else:
            raise Failure("Dealerless has started afresh since then. Choose the folder again.")
        leagues, skipped = standings(logs)
        return {
            "leagues": [
                {
                    "title": current_games()[league.game].title,
                    "rows": [
                        it | {"marks": marks_in_words(it["marks"])} for it in league_rows(league)
                    ],
                }
                for league in leagues
            ],
            "skipped": list(skipped.items()),
            "note": f"{RATINGS} {MISSING_LOGS}",
        }
