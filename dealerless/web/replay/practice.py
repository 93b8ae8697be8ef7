"""The viewer's way into a practice match."""

from functools import partial

from dealerless.failures import Failure
from dealerless.practice import find_start
from dealerless.rooms.practice import practise
from dealerless.web.actions import Action, Details, taking
from dealerless.web.live.session import PageSession
from dealerless.web.replay.logs import LogName, ReplayLogs


class _From(Details):
    log: LogName
    seat: int
    moment: int


def practice_action(session: PageSession, logs: ReplayLogs) -> Action:
    async def play_on(place: _From) -> None:
        start = await session.player.runtime.offload(
            lambda: find_start(logs.read(place.log), place.seat, moment=place.moment)
        )
        if screen := session.screen:
            if not (screen.view and screen.view.is_local):
                raise Failure("You are in a room with others. Leave it first, to practise.")
            await session.leave()
        session.enter("Practice", partial(practise, start=start, against="normal"))

    return taking(_From, play_on)
